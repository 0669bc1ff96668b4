// Which rows are points, and what a reader is told about the others.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pairs, read, told } from './helpers.js';

const yOf = (cells, name = 'y') =>
  `x,${name}\n${cells
    .split(' ')
    .map((cell, i) => `${2001 + i},${cell}`)
    .join('\n')}`;

describe('stand-ins for a missing value', () => {
  const CO2 = '2001,370\n2002,372\n2003,-99.99\n2004,376';

  it('are left out and named, and can be put back', async () => {
    const result = await read(CO2);
    expect(result).toMatchObject({
      pairs: pairs('2001,370 2002,372 2004,376'),
      skippedRows: [3],
      skippedReasons: ['stand-in'],
    });
    expect(result.notes[0].message).toMatch(/line 3.*-99\.99/);
    expect((await read(CO2, result.notes[0].choices[0].options)).y[2]).toBe(-99.99);
  });

  it.each([
    ['21 35 999 80', 1],
    ['1 2 99 3 -999 -99 2', 3],
    ['0 310 -99.9 42', 1],
    ['-20 35 -999.0 10', 1],
    ['12 25 99.9 10 99.9', 2],
    ['3.1e9 3.2e9 -9999 5e9', 1],
    ['450 700 999 1200', 0],
    ['120 250 180 999', 0],
    ['19.99 24.99 29.99 999.99', 0],
    ['$10 $12 $15 $999', 0],
    ['70 71 72 99', 0],
    ['1010 1012 999.9 1015', 0],
    ['-90 -92 -99 -91', 0],
    ['2 5 -9 8', 0],
    ['99 999', 0],
    ['3 -9 5 4 6', 1],
    ['45.2 -999.25 50.1', 1],
    ['-999 -999 5', 2],
  ])('in %s there are %i', async (cells, skipped) => {
    expect((await read(yOf(cells))).skipped).toBe(skipped);
  });

  it('are no prices', async () => {
    expect((await read(yOf('100 120 150 999', 'Price'))).skipped).toBe(0);
  });

  it.each([
    ['" Missing values are denoted by -1 "', [4]],
    ['# missing_value = 0', [5]],
    ['# -1 means missing; 0 = no data', [4, 5]],
    ['NODATA_value -1', [4]],
    ['# Missing values have been filled with values from Column 7.', []],
    ['# Missing values: 0', []],
    ['# The missing months of 2001 were interpolated', []],
  ])('follow the preamble %j', async (preamble, skippedRows) => {
    expect((await read(`${preamble}\n${yOf('5 -1.0 0 7 6')}`)).skippedRows).toEqual(skippedRows);
  });

  it.each([
    ['370 376', [1, 4]],
    [[372], [2]],
    ['-99,99', [3]],
    ['-1,-99.99', [3]],
    ['', []],
  ])('follow missing: %j instead', async (missing, skippedRows) => {
    expect((await read(`${CO2}`, { missing })).skippedRows).toEqual(skippedRows);
  });

  it('may be text, and need no unit', async () => {
    expect((await read(yOf('5kg <0.5 -999 7kg'), { missing: '<0.5 -999' })).y).toEqual(
      new Float64Array([5, 7]),
    );
  });
});

describe('summaries', () => {
  const CLASS = 'name,hours,mark\nAda,2,52\nBo,4,61\nCy,5,58\nDi,9,77\n';
  const POINTS = pairs('2,52 4,61 5,58 9,77');

  it.each([
    'Mean,5,62\nStd Dev,2.94,10.68',
    'Mittelwert,5,62',
    'Keskiarvo,5.0,62.0',
    '\nOrtalama,5,62\nSapma,2.5495,9.2466',
    'Σ,20,248',
    'Total,5,248',
    'n,4,4\nسط,5,62\nVar,8.67,114\nSE,1.47,5.34',
    'Min,2,52\nMax,9,77',
    'Pienin,2,52\nSuurin,9,77\nKeskiarvo,5,62\nVinous,0.94,1.2',
    'Mean,5,62\nMode,3,3\nMedian,4.5,59.5',
    'Sum,,248',
    'Mediaani,4.5,59.5',
  ])('are told by their arithmetic: %j', async (rows) => {
    const result = await read(CLASS + rows);
    expect(result.pairs).toEqual(POINTS);
    expect(result.skippedReasons).toEqual(
      rows
        .trim()
        .split('\n')
        .map(() => 'summary'),
    );
  });

  it.each(['Max,7,70', 'Max,9,70', 'SD,3,55', 'Mean,8,70', 'Ed,9,77', 'Ed,5,70'])(
    'are not told by their name: %s',
    async (row) => expect(await read(CLASS + row)).toMatchObject({ skipped: 0, notes: [] }),
  );

  it('keeps a total that does not add up, and says so', async () => {
    expect(told(await read(`${CLASS}Total,30,300`))).toEqual(['named-total']);
  });

  it.each([1e-9, 1, 1e12])('are found in units of %d, far from zero', async (unit) => {
    const rows = [1, 2, 4, 9].map((v, i) => `${'abcd'[i]},${1e6 + v}e0,${v * v * unit}`);
    const text = `n,x,y\n${rows.join('\n')}\nμ,1000004,${25.5 * unit}\nσ,3.559,${Math.sqrt(1411) * unit}`;
    expect((await read(text)).skippedRows).toEqual([6, 7]);
  });

  it('are found under each group, and over rows that lack a value', async () => {
    const text =
      'n,x,y\na,11,25\nb,32,41\nc,20,\nd,15,70\nYht,78,136\ne,5,9\nf,8,2\ng,4,7\nYht,17,18\nKaikki,95,154';
    expect(await read(text)).toMatchObject({
      skippedRows: [4, 6, 10, 11],
      skippedReasons: ['missing', 'summary', 'summary', 'summary'],
    });
  });

  it.each(['Total,59', 'Yhteensä:,59', '\nMittel,19.7', 'Sum of 3,59'])(
    'are not reported as a missing value: %j',
    async (row) => {
      expect(told(await read(`x,y\n1,20\n3,45\n7,-6\n${row}`))).toEqual(['because-summary']);
    },
  );

  it.each(['A,100,2\nB,300,6\nC,200,4', 'Ann,2,60\nBob,4,70\nCy,6,80\nDi,8,90\nEve,5,75'])(
    'are not points on a line that happen to lie at its middle: %j',
    async (rows) => {
      expect((await read(`n,x,y\n${rows}`)).skipped).toBe(0);
    },
  );

  it('do not take the next group’s first row along', async () => {
    const text =
      'g,x,y\nA,1,2.1\nA,2,4.3\nA,3,6.0\nSubtotal,6,12.4\nB,1,3.0\nB,2,5.2\nB,3,7.7\nSubtotal,6,15.9\nTotal,12,28.3';
    expect((await read(text)).skippedRows).toEqual([5, 9, 10]);
  });

  it.each([
    [5, 5, 5],
    [8, 10, 50],
    [30, 5, 2],
  ])(
    'are seldom seen in %i named rows of whole numbers up to %i and %i',
    async (length, ...most) => {
      const row = fc.tuple(...most.map((max) => fc.noBias(fc.integer({ min: 1, max }))));
      const tables = fc.sample(fc.array(row, { minLength: length, maxLength: length }), {
        seed: 3,
        numRuns: 300,
      });
      let wrong = 0;
      for (const rows of tables)
        wrong += +!!(await read(rows.map((cells, i) => `Pupil ${i},${cells}`).join('\n'))).skipped;
      expect(wrong).toBeLessThanOrEqual(3);
    },
  );

  it('are found with their label on the right', async () => {
    expect((await read('x,y\n1,52\n2,61\n3,70\n4,66\n2.5,62.25,← mean')).skippedRows).toEqual([6]);
  });

  it('can be put back one by one', async () => {
    const text = `${CLASS}Mean,5,62\nMax,9,77`;
    const [, { message, options }] = (await read(text)).notes[0].choices;
    expect(message).toBe('Put line 7 back (Max, 9, 77)');
    expect(await read(text, options)).toMatchObject({
      pairs: [...POINTS, [9, 77]],
      skippedRows: [6],
    });
  });
});

describe('rows with no result', () => {
  it.each([
    ['x,y\nabsent,absent\n1,2\n3,5\nDNF,DNF', [2, 5]],
    ['x,y\nDNF\n1,2\n3,5\nabsent', [2, 5]],
    ['x,y\npoissa,poissa\n1,2\n3,5\npoissa,poissa', [2, 5]],
    ['n,x,y\nAda,absent,DNF\nBo,1,2\nCy,3,5\nDi,sick,DNS', [2, 5]],
    ['absent,absent\n1,2\n3,5\n4,DNF', [1, 4]],
    ['Ada,absent,absent\nBo,1,2\nCy,3,5', [1]],
    ['7,poissa\n1,2\n3,5', [1]],
    ['NA,NA\n1,2\n3,5', [1]],
  ])('are counted first and last in %j', async (text, skippedRows) => {
    const result = await read(text);
    expect(result).toMatchObject({ pairs: pairs('1,2 3,5'), skippedRows });
    expect(told(result)).toEqual(['because-missing']);
    expect(result.xLabel).toBe(/x/.test(text) ? 'x' : '');
  });

  it('include those that start like a comment', async () => {
    expect((await read('x,y\n1,98\n2,95\n#3,91\n4,88')).skippedReasons).toEqual(['comment']);
    const text = 'n,x,y\n#1,2,5\nA3,4,9\nA4,5,12';
    const { options } = (await read(text)).notes[0].choices[0];
    expect((await read(text, options)).pairs).toEqual(pairs('2,5 4,9 5,12'));
  });

  it('are counted without limit', async () => {
    expect((await read(`x,y\n1,2\n3,5\n${'1,\n'.repeat(120_000)}4,4`)).skipped).toBe(120_000);
  });
});

describe('the table’s top and end', () => {
  it('takes numbers that look like years for a point, where they fit the rest', async () => {
    const text = '1850,2000\n1200,1500\n900,1100';
    const result = await read(text);
    expect(result).toMatchObject({ pairs: pairs('1850,2000 1200,1500 900,1100'), xLabel: '' });
    expect((await read(text, result.notes[0].choices[0].options)).xLabel).toBe('1850');
  });

  it('says when it takes them for names, and asks where no one can tell', async () => {
    expect(told(await read('2000,2010\n1.5,2\n3,4'))).toEqual(['row-of-names']);
    const text = 'Land,2000,2010\nA,1500,2100\nB,900,1300';
    expect((await read(text)).code).toBe('ambiguous-header');
    expect((await read(text, { firstRow: 'data' })).x).toHaveLength(3);
    expect((await read(text, { firstRow: 'names' })).yLabel).toBe('2010');
  });

  it.each([
    ['Messreihe;Gruppe B;Raum 12\nZeit;Weg\n1;2\n3;5', 'Zeit Weg'],
    ['Messreihe;Gruppe B;Raum 12\nZeit;Weg;\n1;2;\n3;5;', 'Zeit Weg'],
    [
      'Year  Rain  Sun\n2001  10  50\n2002  11  60\n2003  12  70  Provisional\n2004  9  80  Provisional',
      'Year Rain Sun',
    ],
    [
      'Year Rain Sun\n2002 11 60\n2003 12 70 Provisional\n2004 9 80 Not yet checked',
      'Year Rain Sun',
    ],
    ['Year Rain Sun\n2002 11 60 Provisional\n2003 12 70 Provisional', 'Year Rain Sun 4'],
    [
      'yyyy  rain   sun\n        mm hours\n2002  11.0  60.1\n2003  12.5* 70.2# Provisional',
      'yyyy rain sun',
    ],
    ['Land,2019,2020 p\nA,1.5,2\nB,3,4', 'Land 2019 2020 p'],
  ])('finds the header of %j', async (text, names) => {
    const { columns, skipped } = await read(text);
    expect([columns.join(' '), skipped]).toEqual([names, 0]);
  });

  it.each(['A,A,B,B', 'A,,B,'])('joins %s to the names below it', async (groups) => {
    const result = await read(`${groups}\nx,y,x,y\n1,2,3,4\n5,6,7,9`, { x: 'B x', y: 'b y' });
    expect(result).toMatchObject({
      columns: ['A x', 'A y', 'B x', 'B y'],
      pairs: pairs('3,4 7,9'),
    });
  });

  it('reads on past a group’s title, and reports it', async () => {
    const result = await read('x,y\n1,2\n3,5\n\nGroup B\n4,6\n5,9');
    expect(result).toMatchObject({
      pairs: pairs('1,2 3,5 4,6 5,9'),
      skippedRows: [5],
      skippedReasons: ['text'],
    });
  });

  it.each(['Group B', 'Group 2', 'The second class'])(
    'reads on past %s between spaces',
    async (title) => {
      expect((await read(`x y\n1 2\n3 5\n\n${title}\n4 6\n5 9`)).pairs).toEqual(
        pairs('1,2 3,5 4,6 5,9'),
      );
    },
  );

  it('finds the blanks in a table that is lined up', async () => {
    const text =
      'Year  Rain   Sun\n2001    10\n2002          55\n2003    11    60\n2004     9    70';
    expect((await read(text)).pairs).toEqual(pairs('2001,10 2003,11 2004,9'));
    expect((await read(text, { y: 'Sun' })).pairs).toEqual(pairs('2002,55 2003,60 2004,70'));
  });

  it('reads on into a second table when asked to', async () => {
    const text = 'x,y\n1,2\n3,5\n\nTrial 2\nx,y\n4,6';
    const { options } = (await read(text)).notes.at(-1).choices[0];
    expect((await read(text, options)).pairs).toEqual(pairs('1,2 3,5 4,6'));
  });

  it('reports the notes below it', async () => {
    const { notes } = await read('x,y\n1,2\n3,5\n\nslope,1.7\nSource: us');
    expect(notes.map(({ message }) => message)).toEqual([
      'Lines 5, 6 were taken for titles or notes.',
    ]);
  });

  it.each([
    ['1,2\n3,4,5', 2],
    ['x;y\n1;2;3\n4;5', 2],
    ['x;y\n1;2\n3;4;5', 3],
  ])('blames the long row of %j', async (text, line) => {
    expect(await read(text)).toMatchObject({ code: 'uneven-row', values: { line } });
  });

  it.each([
    'x,y,z\n1,2,<0.5\n3,5,1.2k\n4,6,01/02/2024',
    'x,y,note\n1,2,ok\n3,5,see pages 3, 4\n4,6,ok',
    'x y sun\n1 2 60*\n3 5 about 70\n4 6 80# Provisional',
    'x,y,tags\n1,2,3;4\n3,5,6;7\n4,6,8;9',
    'x;y;z\n1;2;7\n3;5;broken;ask Bo\n4;6;9',
  ])('is not refused for a column that is not read: %j', async (text) => {
    expect((await read(text, { x: 'x', y: 'y' })).pairs).toEqual(pairs('1,2 3,5 4,6'));
  });

  it.each([
    'n,x,y\na,1,2\nb,3,5\nc,4-6,7',
    'x,y\nMar 2010,1\nMay 2010,2\nJun 2010,2\nHaz 2010,3\nTem 2010,4',
  ])('takes no unreadable last rows for notes: %j', async (text) =>
    expect((await read(text)).code).toBe('unreadable-cell'),
  );

  it('tells a position from a name that is a number', async () => {
    expect((await read(',0,1\n0,5,6\n1,7,9', { x: { position: 1 }, y: 1 })).pairs).toEqual(
      pairs('0,6 1,9'),
    );
  });
});

import { describe, expect, it } from 'vitest';
import { pairs, read } from './helpers.js';

const CLEAN = { pairs: pairs('1.5,20 3,45 7,-6'), xLabel: 'x', yLabel: 'y', skipped: 0 };
const ROWS = '1.5,20\n3,45\n7,-6\n';
const TABLE = `x,y\n${ROWS}`;
const NAMED = 'name,x,y\nA,1.5,20\nB,3,45\nC,7,-6\n';

describe('reads as the clean file does', () => {
  it.each(
    Object.entries({
      semicolons: 'x;y\n1,5;20\n3;45\n7;-6',
      tabs: TABLE.replaceAll(',', '\t'),
      'tabs that align': 'name\t\tx\ty\nA\t\t1.5\t20\nLongname\t3\t45\nC\t\t7\t-6',
      'aligned spaces': '    x    y\n  1.5   20\n    3   45\n    7   -6\n',
      'aligned spaces and decimal commas': 'x y\n1,5 20,0\n3,0 45,0\n7,0 -6,0',
      'aligned names with spaces':
        'home town  x    y\nNew York   1.5  20\nUlm  3  45\nLa Paz  7  -6',
      'an optional remark after spaces': 'x y note\n1.5 20 late\n3 45\n7 -6 early',
      'a Markdown table': '```\n| x | y |\n|---|--:|\n| 1.5 | 20 |\n| 3 | 45 |\n| 7 | -6 |\n```',
      CRLF: TABLE.replaceAll('\n', '\r\n'),
      'bare CR': TABLE.replaceAll('\n', '\r'),
      'doubled CR': TABLE.replaceAll('\n', '\r\r\n'),
      'quoted cells': '"x","y"\n"1.5","20"\n"3","45"\n"7","-6"',
      'spaces around quotes': 'n, "x" , y\n"a, b" , 1.5, 20\n "c, d", 3, "45" \ne, 7, -6',
      'line breaks in cells': 'n,x,y\n"a\nb",1.5,20\n"Main St, 12\r\nUlm",3,45\nc,7,-6',
      'inch marks': 'n,x,y\n5" nail,1.5,20\nb,3,45\n2" pin,7,-6',
      'a trailing separator': TABLE.replaceAll('\n', ',\n'),
      'a trailing separator below the header only': `x,y\n${ROWS.replaceAll('\n', ',\n')}`,
      'a sep= line': 'sep=;\nx;y\n1,5;20\n3;45\n7;-6',
      'a BOM in text': `\ufeff${TABLE}`,
      'a title': `Results\n\n${TABLE}`,
      'a title with a comma': `Results, revised\n${TABLE}`,
      'a padded title': `Results,\n,\n${TABLE}`,
      'export details': `Exported,2024-01-05\nRows,3\nRange,1,100\nBy,me\n\n${TABLE}`,
      'export details with no gap': `Title,Trial\nRange,1,100\n${TABLE}`,
      'a one-row table of settings': `lat,lon\n52.5,13.4\n\n${TABLE}`,
      comments: `# made 2024, run 3, 4\n# a, b\nx,y\n1.5,20\n# 2,30\n3,45\n7,-6\n# end`,
      'a long preamble': `${'# run 1, of 2\n'.repeat(600)}${TABLE}`,
      'a header in a comment': `# Some data\n# x,y\n${ROWS}`,
      'a header in a comment, with spaces': '# Some more data\n# x y\n1.5 20\n3 45\n7 -6',
      'a row of units': `x,y\nkg,m/s\n${ROWS}`,
      'a row of one unit': `x,y\n,(kg)\n${ROWS}`,
      'a row of group names': `Size,\n${TABLE}`,
      'a rule under the header': `x    y\n---  ---\n1.5  20\n3    45\n7    -6`,
      'blank rows between': 'x,y\n1.5,20\n\n3,45\n,\n  \n7,-6\n,\n\n',
      'a repeated header': 'x,y\n1.5,20\nx,y\n3,45\n7,-6',
      'section names': 'x,y\nSpring\n1.5,20\n\nSummer\n3,45\n\nAutumn\n7,-6',
      'notes below': `${TABLE}\nSource: a survey, 2020\nn = 3\nMeasured twice, then averaged`,
      'notes right below': `${TABLE}Source: a survey, 2020\nSee page 3`,
      'statistics below': `${TABLE}\nslope,2.5\nR2,0.98`,
      'notes beside': 'x,y\n1.5,20,,mean,3.8\n3,45,check this\n7,-6',
      'a longer table beside': 'x,y,,a,b\n1.5,20,,1,2\n3,45,,3,4\n7,-6,,5,6\n,,,7,8\n,,,9,10',
      'an empty margin': ',,\n,x,y\n,1.5,20\n,3,45\n,7,-6',
      'row numbers': 'no,x,y\n1,1.5,20\n2,3,45\n3,7,-6',
      'an index written as floats': 'index,x,y\n1.0,1.5,20\n2.0,3,45\n3E+00,7,-6',
      'an index with gaps': ',x,y\n0,1.5,20\n4,3,45\n9,7,-6',
      'x and y in rows': 'x,1.5,3,7\ny,20,45,-6',
      'row names': NAMED,
      'names that look like comments': 'colour,x,y\n#f00,1.5,20\n#0f0,3,45\n#00f,7,-6',
      'a column named #': '# x y\n1 1.5 20\n2 3 45\n3 7 -6',
      "R's short header": '"x" "y"\n"1" 1.5 20\n"2" 3 45\n"3" 7 -6',
      "R's short header, with commas": '"x","y"\n"4",1.5,20\n"6",3,45\n"9",7,-6',
      "R's short header, with names": 'x\ty\nA\t1.5\t20\nB\t3\t45\nC\t7\t-6',
      "R's console": '    x  y\n1 1.5 20\n2 3.0 45\n3 7.0 -6',
    }),
  )('%s', async (_, text) => {
    const result = await read(text);
    expect(result).toMatchObject(CLEAN);
    expect(result.nextTable).toBeUndefined();
  });

  it.each(
    Object.entries({
      'other names': [`${TABLE}\na,b\n100,200\n300,400`, 6],
      'the same names': [`${TABLE}\nx,y\n100,200`, 6],
      'a title': [`${TABLE},\nSecond trial,\nx,y\n100,200`, 6],
      'many more rows': [`${TABLE}\na,b\n${'100,200\n'.repeat(50)}`, 6],
      'a title and no header': [`${NAMED}\nFit\nslope,0.5,0.1`, 6],
      'a year in its header': [`${TABLE}\nAge,2020\n100,200`, 6],
      'years for a header': [`${NAMED}\nname,2020,2021\nA,100,200`, 6],
    }),
  )('a second table below, with %s', async (_, [text, nextTable]) => {
    expect(await read(text)).toMatchObject({ ...CLEAN, nextTable });
  });
});

describe('headers', () => {
  it.each([
    [ROWS, '1.5,20 3,45 7,-6'],
    [`My data\n${ROWS}`, '1.5,20 3,45 7,-6'],
    ['0,1\n1,3\n2,5', '0,1 1,3 2,5'],
    ['1990,2000\n1991,350\n1992,120', '1990,2000 1991,350 1992,120'],
    ['1850,1900\n1920,2010\n1400,1999', '1850,1900 1920,2010 1400,1999'],
    ['A,1,2\nB,5,4', '1,2 5,4'],
    ['4,5', '4,5'],
  ])('finds none in %j', async (text, points) => {
    expect(await read(text)).toMatchObject({ pairs: pairs(points), xLabel: '', yLabel: '' });
  });

  it.each([
    ['Country,2000,2010\nA,1.5,2\nB,3,4', '2000', '2010'],
    ['2000,2010\n1.5,2\n3,4', '2000', '2010'],
    ['Title\n,Births,Births\nCountry,2000,2010\nA,1.5,2\nB,3,4', '2000', '2010'],
    ['Country,2020-01-31,2020-02-29\nA,1.5,2\nB,3,4', '2020-01-31', '2020-02-29'],
    ['2020 GDP,2021 GDP\n1.5,2\n3,4', '2020 GDP', '2021 GDP'],
    ['Age,2020\n1.5,2\n3,4', 'Age', '2020'],
    [',0,1\n0,1.5,2\n1,3,4', '0', '1'],
    ['Dose,10,20,30\nA,1.5,2,0\nB,3,4,0.5', '10', '20'],
    ['yes,no\n1.5,2\n3,4', 'yes', 'no'],
    ['t,N\n1.5,2\n3,4', 't', 'N'],
    ['Na,K\n1.5,2\n3,4', 'Na', 'K'],
    ['# of rooms,% sold\n1.5,2\n3,4', '# of rooms', '% sold'],
    ['% sold,cost\n1.5,2\n3,4', '% sold', 'cost'],
    ['"mass\n(kg)",<b>y</b>\n1.5,2\n3,4', 'mass (kg)', '<b>y</b>'],
    ['Mass, kg;Length, m\n1,5;2\n3;4', 'Mass, kg', 'Length, m'],
  ])('finds the one in %j', async (text, xLabel, yLabel) => {
    expect(await read(text)).toMatchObject({ pairs: pairs('1.5,2 3,4'), xLabel, yLabel });
  });
});

describe('rows that are left out', () => {
  it.each(['', 'NA', 'N/A', 'n/a', '.', '***', '#N/A', '#DIV/0!', '-', 'NaN', 'inf', 'absent'])(
    'counts %j as missing, wherever it is',
    async (mark) => {
      const text = `x,y\n${mark},1\n1.5,20\n2,${mark}\n3,45\n\n${mark},5\n7,-6\n8,${mark}`;
      expect(await read(text)).toMatchObject({ ...CLEAN, skipped: 4, skippedRows: [2, 4, 7, 9] });
    },
  );

  it('keeps a row that lacks only a value that was not chosen', async () => {
    expect(await read('x,y,z\n1.5,20,NA\n3,45\n7,-6,1')).toMatchObject(CLEAN);
  });

  it('counts missing values in the first rows of a file with no header', async () => {
    expect(await read(`NA,1\n2,\n${ROWS}`)).toMatchObject({ skippedRows: [1, 2], xLabel: '' });
  });

  it('counts a line of text between points', async () => {
    const text = 'name,x,y\nA,1.5,20\nZ;4;5\nB,3,45\nNote: new scales\nC,7,-6';
    expect(await read(text)).toMatchObject({ pairs: CLEAN.pairs, skippedRows: [3, 5] });
  });

  it('numbers lines as an editor does', async () => {
    const text = 'Title\n\nn,x,y\n"a\nb\nc",1,2\nd,,3\ne,4,5';
    expect((await read(text)).skippedRows).toEqual([7]);
  });

  it('lists the first hundred', async () => {
    const { skipped, skippedRows } = await read(`x,y\n${'1,\n'.repeat(250)}${ROWS}`);
    expect([skipped, skippedRows.length, skippedRows[99]]).toEqual([250, 100, 101]);
  });

  it.each([
    [`${TABLE}Total,59`, [5]],
    [`${NAMED}Total,11.5,59`, [5]],
    [`${NAMED}\nMean,3.83,19.7\nMax,7,45`, [6, 7]],
    [`${NAMED},11.5,59`, [5]],
    [`${NAMED}Yhteensä,11.5,59`, [5]],
    ['name,x,y\nTotal,11.5,59\nA,1.5,20\nB,3,45\nC,7,-6', [2]],
    ['name,x,y\nA,1.5,20\nB,3,45\nSubtotal,4.5,65\nC,7,-6', [4]],
    ['no,name,x,y\n1,A,1.5,20\n2,B,3,45\n3,C,7,-6\n,Total,11.5,59', [5]],
  ])('leaves out the totals of %j', async (text, skippedRows) => {
    expect(await read(text)).toMatchObject({ pairs: CLEAN.pairs, skippedRows });
  });

  it.each([
    ['firm,x,y\nShell,1,2\nTotal,3,4\nEni,5,7', 3],
    ['grade,x,y\naverage,1,2\ngood,3,4\naverage,5,7', 3],
    ['x,y\n0,0\n1,2\n2,4\n3,6', 4],
    ['n,x,y\na,0,0\nb,1,2\nc,2,4\nd,3,6', 4],
  ])('keeps every row of %j', async (text, count) => {
    expect((await read(text)).pairs).toHaveLength(count);
  });
});

describe('refuses to guess', () => {
  it.each([
    ['x,y\n1,5,2,3\n2,5,4,1', 'uneven-row', 2],
    ['x,y\n1,2,5\n2,3,7\n3,4,1', 'uneven-row', 2],
    ['x,y\n1,2\n2,3,5\n3,4', 'uneven-row', 3],
    ['x,y\n1,1,200\n2,950.5\n3,1,400', 'uneven-row', 2],
    ['x,y\n1,12,5%\n2,13,5%', 'uneven-row', 2],
    ['x,y,note\n1,2,a\n2,3,5,b\n3,4,c', 'uneven-row', 3],
    ['1,5,2,3\n2,4,5\n3,5,6,1', 'uneven-row', 2],
    ['n,x,y\na,1,2\nb, c,3,4\nd,5,6', 'uneven-row', 3],
    ['a b c\n1 2 3\n4   6\n7 8 9', 'uneven-row', 3],
    ['x,y\n1,2\nabout 3,4\n5,6', 'unreadable-cell', 3],
    ['x,y\n1,2\n3,<0.5\n5,6', 'unreadable-cell', 3],
    ['x,y\n1,2\n3,4\n5,6.7.8', 'unreadable-cell', 4],
    ['x,y\n1,2\n3,1e999\n5,6', 'unreadable-cell', 3],
    ['x,y\n1,2\n3;4\n5,6', 'unreadable-cell', 3],
    ['x,y\n1,2\n\n3;4\n5,6', 'unreadable-cell', 4],
    ['about 1.5,2\n3,4\n5,6', 'unreadable-cell', 1],
    ['x,y\n1,2\na,b\n3,4\n5,6', 'unreadable-cell', 3],
    ['x,y\n5%,3%\n0.1,0.2\n0.3,0.4', 'mixed-column', 3],
    ['n,x,y\na,1,2\n"b,3,4\nc,5,6', 'open-quote', 3],
    ['n,x,y\na,1,2\n"b,3,4\nc,5,6\n"d,7,8\ne,9,1', 'open-quote', 3],
    ['n,x,y\na,1,2\n",3,4\n",5,6\nb,7,8\n', 'open-quote', 3],
  ])('%j', async (text, code, line) => {
    expect(await read(text)).toMatchObject({ code, values: { line } });
  });
});

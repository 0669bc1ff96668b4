import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { day, pairs, read } from './helpers.js';

/** Reads these cells as the x column of a file. */
async function column(cells, options, separator = ';') {
  const text = ['x', ...cells].map((cell, i) => `"${cell}"${separator}${i ? 7 : 'y'}`).join('\n');
  const result = await read(text, { x: 1, y: 2, ...options });
  return result.code ? result : [...result.x];
}

describe('numbers', () => {
  it.each([
    ['-.17|+3|5.|007|1e3|2.5E-2|-0', '-0.17 3 5 7 1000 0.025 -0'],
    ['1,5|2|-,25|1,5e2|1,234', '1.5 2 -0.25 150 1.234'],
    ['1,234|1,234.5|12,345,678|1,23,456', '1234 1234.5 12345678 123456'],
    ['1.234|1.234,5|12.345.678', '1234 1234.5 12345678'],
    ['1 234,5|2\u00a0000|3\u202f000,25', '1234.5 2000 3000.25'],
    ["1'234.5|2’000", '1234.5 2000'],
    ['1,234|0,567', '1.234 0.567'],
    ['1.234|1234.567', '1.234 1234.567'],
    ['$54,500.00 |-$3|$-4|($1,200.50)|$ 5|6', '54500 -3 -4 -1200.5 5 6'],
    ['$1,200|$950', '1200 950'],
    ['1.200,50 €|3 €', '1200.5 3'],
    ['R$ 2,50|R$ 3', '2.5 3'],
    ['12.5%|7 %|0', '12.5 7 0'],
    ['−3|–4|5-|(6)|1e−2', '-3 -4 -5 -6 0.01'],
    ['12 kg|3.5kg', '12 3.5'],
    ['1 hour|2 hours', '1 2'],
    ['１２．５|3', '12.5 3'],
    ['0.1234567890123456789|9007199254740993', '0.1234567890123456789 9007199254740993'],
  ])('%s', async (cells, values) => {
    expect(await column(cells.split('|'))).toEqual(values.split(' ').map(Number));
  });

  it.each([
    ['1,234|2,500', ','],
    ['1,234|2,500', ';'],
    ['950|1.200', ';'],
    ['950|1.200', '\t'],
  ])('asks about %s between %j', async (cells, separator) => {
    const { code, message } = await column(cells.split('|'), {}, separator);
    expect(code).toBe('ambiguous-number');
    expect(message).toMatch(/“(1,234” on line 2|1\.200” on line 3).*decimal/);
  });

  it('takes the answer from the option', async () => {
    expect(await column(['1,234', '5'], { decimal: ',' })).toEqual([1.234, 5]);
    expect(await column(['1,234', '5'], { decimal: '.' })).toEqual([1234, 5]);
    expect(await column(['1.234', '5'], { decimal: ',' }, ',')).toEqual([1234, 5]);
  });

  it('lets no option overrule what a column shows', async () => {
    expect(await column(['1.234', '2.5'], { decimal: ',' })).toEqual([1.234, 2.5]);
  });

  it.each([
    ['x,y\n1.234,2.345', '1.234,2.345'],
    ['x y\n1.234 2.345', '1.234,2.345'],
    ['x;y\n1.234;2,5', '1234,2.5'],
    ['x;y;z\n1,234;2;0,5', '1.234,2'],
    ['x,y\n"1,234",2.5', '1234,2.5'],
    ['x\ty\n1.5\t2,5', '1.5,2.5'],
  ])('goes by the rest of %j', async (text, points) => {
    expect((await read(text)).pairs).toEqual(pairs(points));
  });

  it('goes by a cell that comes only after many slices', async () => {
    const many = Array(30_000).fill('1,250');
    expect(new Set(await column([...many, '2,5']))).toEqual(new Set([1.25, 2.5]));
    expect(new Set(await column([...many, '2.5']))).toEqual(new Set([1250, 2.5]));
    expect((await read(`x;y\n${'1,250;3\n'.repeat(30_000)}4;2,5`)).x[0]).toBe(1.25);
  });

  it.each(['1.5|2,5', '50%|0.5', '900|1.2k', '$5|€5', '3 kg|400 g'])(
    'refuses %s in one column',
    async (cells) => {
      const [other, cell] = cells.split('|');
      expect(await column([other, cell])).toMatchObject({
        code: 'mixed-column',
        values: { other, otherLine: 2, cell, line: 3 },
      });
    },
  );

  it.each(['0x1F', '10²', '1-2', '--3', '(4', '1,23,4', '12 34', '1/2', '10:30', '2024-01-05'])(
    'makes no number of %s',
    async (cell) => {
      expect((await column(['1', '2', cell, '3'])).code).toMatch(/unreadable-cell|mixed-column/);
    },
  );
});

describe('yes and no', () => {
  it.each(['no yes', 'FALSE True', 'N Y', 'F T', 'nein ja'])('reads %s as y', async (words) => {
    const [no, yes] = words.split(' ');
    expect(await read(`id,hours,passed\n1,2.5,${no}\n2,4,NA\n3,6,${yes}`)).toMatchObject({
      pairs: pairs('2.5,0 6,1'),
      yLabel: 'passed',
      skippedRows: [3],
    });
  });

  it('does not read a word among numbers as 0', async () => {
    expect((await read('x,y\n1,5\n2,no\n3,7')).pairs).toEqual(pairs('1,5 3,7'));
  });

  it('does not take F and M for false and missing', async () => {
    expect((await read('x,sex\n1,F\n2,F\n3,M\n4,F', { y: 'sex' })).code).toBe('text-column');
  });
});

describe('dates', () => {
  const WRITTEN = [
    ['2024-01-31', '2024-01-31'],
    ['2024/1/31', '2024-01-31'],
    ['31/01/2024', '2024-01-31'],
    ['1/31/24', '2024-01-31'],
    ['1/31/69', '1969-01-31'],
    ['01.02.2024', '2024-02-01'],
    ['31 Jan 2024', '2024-01-31'],
    ['31-Jan-24', '2024-01-31'],
    ['September 3, 2024', '2024-09-03'],
    ['Feb 2024', '2024-02-01'],
    ['2024-02', '2024-02-01'],
    ['2024-02-29', '2024-02-29'],
    ['1880-03-10', '1880-03-10'],
    ['2024-03-10 02:15', '2024-03-10T02:15Z'],
    ['2024-03-10T12:00:00.000Z', '2024-03-10T12:00Z'],
    ['2024-03-10T01:30:00+05:30', '2024-03-09T20:00Z'],
    ['3/13/2024 12:30:00 AM', '2024-03-13T00:30Z'],
    ['3/13/2024 6:00 pm', '2024-03-13T18:00Z'],
  ];

  it.each(WRITTEN)('%s', async (cell, iso) => {
    const { x, xIsDate } = await read(`when;y\n${cell};1`);
    expect(xIsDate).toBe(true);
    expect(x[0]).toBeCloseTo(day(iso), 9);
  });

  it('reads the same in any time zone', () => {
    const contents = `import { readPoints } from '../../../components/data/index.ts';
      const read = async ([cell]) => (await readPoints('when;y\\n' + cell + ';1')).x[0];
      Promise.all(${JSON.stringify(WRITTEN)}.map(read)).then((x) => console.log(JSON.stringify(x)));`;
    const stdin = { contents, resolveDir: import.meta.dirname };
    const input = buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text;
    for (const TZ of ['America/New_York', 'Asia/Kathmandu', 'Pacific/Kiritimati']) {
      // The flag also shows that the parser needs no eval.
      const flags = ['--disallow-code-generation-from-strings'];
      const days = JSON.parse(execFileSync(process.execPath, flags, { input, env: { TZ } }));
      WRITTEN.forEach(([, iso], i) => expect(days[i]).toBeCloseTo(day(iso), 9));
    }
  });

  it('reads eight digits as a date only in a column that is named so', async () => {
    expect((await read('DATE,y\n20240131,1\n20240201,2')).x[1]).toBe(day('2024-02-01'));
    expect((await read('people,y\n20240131,1\n20240201,2')).x[1]).toBe(20240201);
    expect((await read('updates,y\n20240131,1\n17,2')).x[1]).toBe(17);
  });

  it('asks which is the day', async () => {
    const cells = ['01/01/2024', '01/02/2024'];
    const { code, message } = await column(cells);
    expect(code).toBe('ambiguous-date');
    expect(message).toMatch(/“01\/02\/2024” on line 3.*2024-02-01 or 2024-01-02.*date-order/);
    expect((await column(cells, { dateOrder: 'dmy' }))[1]).toBe(day('2024-02-01'));
    expect((await column(cells, { dateOrder: 'mdy' }))[1]).toBe(day('2024-01-02'));
  });

  it('goes by a later date, and refuses two orders', async () => {
    expect((await column(['01/02/2024', '01/13/2024']))[0]).toBe(day('2024-01-02'));
    expect((await column(['13/01/2024', '01/13/2024'])).code).toBe('mixed-column');
  });

  it.each(['2023-02-29', '2024-13-01', '24-01-31', '2024-01-05 25:00', '45000'])(
    'makes no date of %s',
    async (cell) => {
      const { code } = await column(['2024-01-01', '2024-01-02', cell, '2024-01-03']);
      expect(code).toBe('unreadable-cell');
    },
  );
});

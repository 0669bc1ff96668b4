import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellsOf, readInline } from '../../../components/data/inline.ts';
import { DescentError } from '../../../components/text/error.ts';
import { day, read } from './helpers.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 8, numRuns });

function columnsOf(data) {
  const { features, y } = readInline(data, 100).points;
  return [...features, y].map((column) => [...column]);
}

it('reads rows of any width, with y last, however they are given', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const table = fc
    .integer({ min: 2, max: 6 })
    .chain((width) =>
      fc.array(fc.array(number, { minLength: width, maxLength: width }), { minLength: 2 }),
    );
  check(200, table, (rows) => {
    const columns = rows[0].map((_, j) => rows.map((row) => row[j]));
    const written = (between, end) => rows.map((row) => row.join(between)).join(end);
    for (const data of [
      written(',', ' '),
      written(', ', '; '),
      `\n  ${written(' ', '\r\n  ')}\n`,
      JSON.stringify(rows),
      rows,
      rows.map((row) => Float64Array.from(row)),
      { x: columns.slice(0, -1), y: columns.at(-1) },
    ])
      expect(columnsOf(data)).toEqual(columns);
  });
});

it.each(['1,2,3,4', '1 2 3 4', '1\n2\n3\n4'])('reads one run, %j, in pairs', (text) =>
  expect(columnsOf(text)).toEqual([
    [1, 3],
    [2, 4],
  ]),
);

it.each([
  ['1,2 3,4,5', '3,4,5'],
  ['1,2,3 4,x,6', 'x'],
  [[[1, 2], { x: 3, y: 4 }], '{"x":3,"y":4}'],
  [[{ x: 1, y: 2 }, { x: 3 }], '{"x":3}'],
  [{ x: [[1], 2], y: [1] }, '2'],
])('names what is wrong in %j', (data, value) =>
  expect(() => readInline(data, 100)).toThrow(`at "${value}"`),
);

it('copies what it is given', () => {
  const [x, row] = [Float64Array.of(1), { size: 1, price: 2 }];
  const [{ points }, { rows }] = [{ x: [x], y: [2] }, [row]].map((data) => readInline(data, 9));
  x[0] = row.size = 5;
  expect([points.features[0][0], rows[0].size]).toEqual([1, 1]);
});

it('hands rows with other keys to the parser, with their gaps and dates', async () => {
  const { rows } = readInline(
    [
      { town: 'Ulm', sold: new Date('2024-01-05'), price: 1.234 },
      { town: 'Hof', sold: null, price: 2 },
      { price: 3, sold: '2024-03-01' },
    ],
    9,
  );
  expect(await read(cellsOf(rows), { x: 'sold', y: 'price', decimal: '.' })).toMatchObject({
    pairs: [
      [day('2024-01-05'), 1.234],
      [day('2024-03-01'), 3],
    ],
    skipped: 1,
  });
});

it('takes a key called length for a column’s name', () => {
  const { rows } = readInline(
    [
      { length: 2, weight: 3 },
      { length: 0, weight: 5 },
    ],
    9,
  );
  expect(cellsOf(rows).join(' ')).toBe('length,weight 2,3 0,5');
});

it('gives finite columns of one length or an error with a code, whatever it is fed', () => {
  const cycle = {};
  cycle.x = cycle;
  const text = fc.string({ unit: fc.constantFrom(...'12,, ;\n.-e[]{}"x:'), size: 'medium' });
  const anything = fc.anything({
    key: fc.constantFrom('x', 'y', 'length', 'xLabels', 'yLabel', 'a', '0'),
    values: [
      fc.integer({ min: -2, max: 3 }),
      fc.constantFrom(1.5, NaN, 1n, null, undefined, '', '4', true, cycle),
    ],
    withTypedArray: true,
    withSparseArray: true,
    maxDepth: 3,
  });
  const columns = fc.record({ x: anything, y: anything });
  check(10_000, fc.oneof(text, anything, columns, fc.array(anything)), (data) => {
    let table;
    try {
      table = readInline(data, 100);
    } catch (error) {
      if (error instanceof DescentError) return;
      throw error;
    }
    if (!table.points) return Array.isArray(cellsOf(table.rows));
    const { features, y } = table.points;
    return [...features, y].every((c) => c.length === y.length && c.every(Number.isFinite));
  });
});

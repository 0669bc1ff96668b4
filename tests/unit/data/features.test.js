import fc from 'fast-check';
import { expect, it } from 'vitest';
import { previewTable, readPoints } from '../../../components/data/index.ts';
import { day, read, told } from './helpers.js';

const lines = (...rows) => rows.join('\n');
const columnsOf = ({ x, y }) => [...x, y].map((column) => [...column]);
const houses = lines(
  'town,size,bedrooms,sold,price',
  'Ulm,2104,3,2024-01-05,400',
  'Bonn,1600,2,2024-02-11,330',
  'Kiel,2400,,2024-03-02,369',
  'Jena,1416,2,,232',
  ',3000,4,2024-05-30,540',
);

it('gives a list of columns for a list, in its order, and leaves out only gaps in them', async () => {
  const dataset = await readPoints(houses, { x: ['bedrooms', 2], y: 'price' });
  expect(columnsOf(dataset)).toEqual([
    [3, 2, 2, 4],
    [2104, 1600, 1416, 3000],
    [400, 330, 232, 540],
  ]);
  expect(dataset).toMatchObject({
    xLabels: ['bedrooms', 'size'],
    xColumns: [3, 2],
    xLabel: 'bedrooms',
    xColumn: 3,
    skippedRows: [4],
  });
  const dated = await readPoints(houses, { x: ['size', 'sold'], y: 'price' });
  expect(dated).toMatchObject({ xAreDates: [false, true], xIsDate: false, skippedRows: [5] });
  expect(dated.x[1][0]).toBe(day('2024-01-05'));
});

it('reads a list of one as it reads that column alone', async () => {
  const alone = await readPoints(houses, { x: 'size', y: 'price' });
  expect(alone).toMatchObject({ xLabels: ['size'], xColumns: [2], xAreDates: [false] });
  for (const x of [['size'], ['size', ' '], []])
    expect(await readPoints(houses, { x, y: 'price' })).toEqual({ ...alone, x: [alone.x] });
});

it.each([
  [['size', 'town'], 'price', 'text-column', 'town'],
  [['size', 2], 'price', 'column-twice', 'size'],
  [['size', 'price'], 5, 'column-as-both', 'price'],
  ['size', 'size', 'column-as-both', 'size'],
  [['size', 'rooms'], 'price', 'unknown-column', 'rooms'],
  [[2, 3, 4, 5], undefined, 'no-y-column', 'bedrooms'],
  [Array.from({ length: 64 }, (_, i) => i + 1), 65, 'too-many-columns', '63'],
])('refuses x = %j with y = %s', async (x, y, code, named) => {
  expect(await read(houses, { x, y })).toMatchObject({
    code,
    message: expect.stringContaining(named),
  });
});

it('says so when no row is full', async () => {
  const { code } = await read('a,b,c\n1,,3\n,5,6\n7,8,', { x: ['a', 'b'], y: 'c' });
  expect(code).toBe('no-full-row');
});

it('finds summaries, stand-ins and flags in any column', async () => {
  const text = lines(
    'plot,rain,sun,crop',
    'A,12.5,210,31.2',
    'B,14.1,190 p,35.9',
    'C,9.8,-999,28.4',
    'D,16.2,240,41.3',
    'E,11.4,205,30.7',
    'Mittelwert,12.8,211.25,33.5',
  );
  const dataset = await readPoints(text, { x: ['rain', 'sun'], y: 'crop' });
  expect([...dataset.x[1]]).toEqual([210, 190, 240, 205]);
  expect(told(dataset)).toEqual(['suffixes', 'because-stand-in', 'because-summary']);
});

it('asks about a later feature', async () => {
  const text = 'a;b;c\n1;1,200;3\n2;1,350;5';
  const options = { x: ['a', 'b'], y: 'c' };
  expect(await read(text, options)).toMatchObject({ values: { column: 'b' } });
  expect([...(await readPoints(text, { ...options, decimal: ',' })).x[1]]).toEqual([1.2, 1.35]);
});

it('reads any choice of a table’s columns', () => {
  const cell = fc.integer({ min: -99_999, max: 99_999 }).map((n) => n / 100);
  const table = fc.integer({ min: 2, max: 64 }).chain((width) => {
    const row = (item) => fc.array(item, { minLength: width, maxLength: width });
    return fc.tuple(
      fc.array(row(cell), { minLength: 3, maxLength: 3 }),
      fc.array(row(fc.option(cell, { freq: 40 })), { maxLength: 12 }),
      fc.shuffledSubarray([...Array(width).keys()], { minLength: 2 }),
    );
  });
  const property = fc.asyncProperty(table, async ([top, rest, chosen]) => {
    const rows = [...top, ...rest];
    const text = lines(
      top[0].map((_, i) => `c${i}`),
      ...rows,
    );
    const names = chosen.map((i) => `c${i}`);
    const dataset = await readPoints(text, { x: names.slice(0, -1), y: names.at(-1), missing: '' });
    const full = rows.filter((row) => chosen.every((i) => row[i] !== null));
    expect(columnsOf(dataset)).toEqual(chosen.map((i) => full.map((row) => row[i])));
  });
  return fc.assert(property, { seed: 3, numRuns: 100 });
});

it('says what to do about a name with a comma and a column of text, and how it counts a yes', async () => {
  const file = lines('town,"lot, acres",garage,price', 'Ulm,0.4,yes,400', 'Bonn,0.2,no,330');
  const reading = (...x) => readPoints(file, { x, y: 'price' });
  await expect(reading('lot', 'acres')).rejects.toThrow(
    /“town”, “lot, acres”, “garage”.*needs quotes, as in x-columns='"lot, acres"'/,
  );
  await expect(reading('town')).rejects.toThrow(/Choose another column/);
  expect((await reading('garage')).notes.map(({ message }) => message)).toEqual([
    'In column “garage”, yes counts as 1 and no as 0.',
  ]);
  expect((await previewTable(file)).textColumns).toEqual([1]);
});

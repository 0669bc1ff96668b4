// Long files are read where they lie, a piece at a time. That must change no result.
import { dsvFormat } from 'd3-dsv';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CellValue, readNumber } from '../../../components/data/cells/number.ts';
import { CodedText } from '../../../components/data/cells/coded-text.ts';
import { Batch } from '../../../components/data/rows/batch.ts';
import { cellLocator } from '../../../components/data/rows/locate.ts';
import { read, told } from './helpers.js';

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 11, numRuns });
const textOf = (units, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength, size: 'max' });

function readsAsNumberDoes(cell) {
  const parsed = new CellValue();
  return Object.is(readNumber(cell, parsed) && parsed.first, Number.isFinite(+cell) && +cell);
}

it('rounds digits of any length, with any exponent, as Number does', () => {
  const exponent = fc.oneof(
    fc.constant(''),
    fc.integer({ min: -30, max: 30 }).map((n) => `e${n}`),
  );
  const parts = [fc.constantFrom('', '-'), textOf('0123456789', 1, 34), fc.nat(33), exponent];
  check(20_000, ...parts, (sign, digits, at, power) => {
    const point = at % digits.length;
    return readsAsNumberDoes(`${sign}${digits.slice(0, point)}.${digits.slice(point)}${power}`);
  });
});

it('rounds digits at and beside the middle of two doubles as Number does', () => {
  const mantissa = fc.bigInt({ min: 2n ** 52n, max: 2n ** 53n - 1n });
  check(10_000, mantissa, fc.nat(22), fc.bigInt({ min: -1n, max: 1n }), (m, decimals, nudge) => {
    const digits = `${(2n * m + 1n) * 5n ** BigInt(decimals) + nudge}`;
    return readsAsNumberDoes(`${digits}e-${decimals}`);
  });
});

it('takes no broken number for a whole one', () =>
  check(10_000, textOf('0159.eE+-', 1, 6), (cell) => {
    const parsed = new CellValue();
    if (!Number.isNaN(+cell)) return readsAsNumberDoes(cell);
    // What is left are a flag, a unit, a trailing sign, grouping, and a dash for the cents.
    return !readNumber(cell, parsed) || /[eE+-]$|[eE]\.$|\..*\.|\.-/.test(cell);
  }));

it('finds the cells that d3-dsv does, or leaves the text to it', () => {
  const units = [
    '1',
    'a',
    ' ',
    'é',
    '身',
    '"a,b"',
    '"a""b"',
    '""',
    '"',
    ...',,,,;\t\n\n\r',
    '\r\n',
  ];
  let found = 0;
  check(10_000, textOf(units, 1, 14), fc.constantFrom(',', ';', '\t'), (text, separator) => {
    const source = new CodedText().fill(text);
    const places = cellLocator(separator)(source);
    if (!places) return text.includes('"');
    found++;
    const rows = [];
    for (const batch = new Batch(source, places, 1, 1); batch.next();) rows.push(batch.cells());
    expect(rows).toEqual(dsvFormat(separator).parseRows(/[\r\n]$/.test(text) ? text : `${text}\n`));
  });
  expect(found).toBeGreaterThan(3000);
});

const long = (row, end = '\n') => Array.from({ length: 12_000 }, (_, i) => row(i) + end).join('');

it.each([
  ['utf8', '\n'],
  ['utf8', '\r\n'],
  ['utf8', '\r'],
  ['utf16le', '\r\n'],
])('reads a long file in %s with %j', async (encoding, end) => {
  // In UTF-16, 上 has the byte of a line feed.
  const text = `\ufeff城市,x,y${end}${long((i) => `上海,${i},${i / 8}`, end)}北京,,1`;
  const { x, y, columns, skippedRows } = await read(Buffer.from(text, encoding));
  expect([columns[0], x.length, skippedRows]).toEqual(['城市', 12_000, [12_002]]);
  expect(x.every((value, i) => value === i && y[i] === i / 8)).toBe(true);
});

it('tells of an assumed encoding that shows only far down', async () => {
  const text = `town,x,y\n${long((i) => `Ulm,${i},1`)}Köln,1,1`;
  expect(told(await read(Buffer.from(text, 'latin1')))).toEqual(['assumed-encoding']);
  expect(told(await read(Buffer.from(text)))).toEqual([]);
});

it.each([
  ['1,5', 'mixed-column'],
  ['50%', 'mixed-column'],
  ['1e999', 'unreadable-cell'],
])('still looks at %s after many plain numbers', async (cell, code) => {
  const text = `x;y\n${long((i) => `${i};0.5`)}1;${cell}\n2;0.5`;
  expect(await read(text)).toMatchObject({ code, values: { line: 12_002 } });
});

it('makes room for rows that are much shorter than the first', async () => {
  const text = `n,x,y\n${`${'a'.repeat(900)},1,2\n`.repeat(80)}${long((i) => `b,${i},2`)}`;
  const { x } = await read(text);
  expect([x.length, x[0], x.at(-1)]).toEqual([12_080, 1, 11_999]);
});

it('refuses too many numbers without reading on', async () => {
  const x = Array.from({ length: 63 }, (_, i) => i + 1);
  const text = `${'1,'.repeat(63)}2\n`.repeat(312_501);
  const { code, message } = await read(`${text}"`, { x, y: 64 });
  expect(code).toBe('file-too-many-numbers');
  expect(message).toContain('312,500 rows of 64 columns');
});

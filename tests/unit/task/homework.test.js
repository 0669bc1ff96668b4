import { csvParseRows } from 'd3-dsv';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readoutsHiddenBy } from '../../../components/descent-task/schema.ts';
import { csvOf } from '../../../demo/products/builder/homework/csv.js';
import { variantOf } from '../../../demo/products/embed/variant.js';

test.each([
  ['  Ben   LEE\t', 'ben lee'],
  ['Ｓ０１２', 's012'],
  ['Jose\u0301\u200e', 'josé'],
  ['王\u3000芳', '王 芳'],
  ['007', '007'],
])('the variant of %j is always %j', (typed, variant) => expect(variantOf(typed)).toBe(variant));

const cells = (...row) => csvParseRows(csvOf([row]).slice(1))[0];

test('a key’s text stays text, and its numbers numbers', () => {
  const risky = [
    '=1+1',
    '+44 20',
    '-x',
    '@ann',
    '007',
    '1e5',
    '3/4',
    '123456789012345678',
    'mar12',
    'TRUE',
  ];
  expect(cells(...risky)).toEqual(risky.map((text) => `'${text}`));
  const plain = ['20231234', 'Lee, "Ben"', '2·(w·x + b − y)', 'w:1 b:2'];
  expect(cells(...plain)).toEqual(plain);
  expect(csvOf([[-1.2000000000000002, 1e-9]])).toBe('\ufeff-1.2,1e-9\r\n');
});

test('any text keeps its cell, and starts no formula', () => {
  const property = fc.property(
    fc.string({ unit: fc.constantFrom(...'=+-@"\', \t\r\n1a') }),
    (text) => {
      const [cell, next] = cells(text, 'next');
      expect([text, `'${text}`]).toContain(cell);
      expect([/^\s*[=+\-@]/.test(cell), next]).toEqual([false, 'next']);
    },
  );
  fc.assert(property, { seed: 3 });
});

test.each(['loss', 'gradient-w'])('an open formula for %s hides no number and no run', (ask) =>
  expect(readoutsHiddenBy('formula', { ask })).toEqual([`${ask.split('-')[0]}-formula`]),
);

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { roundTicks } from '../../../components/plot/axes.ts';
import { Numbers } from '../../../components/text/numbers.ts';

const english = new Numbers('en', 'undefined');
const labelsOf = (range) => roundTicks(range, 5, english).map(({ label }) => label);

test.each([
  [1, 0.001, '1'],
  [1.23456, 0.001, '1.235'],
  [-0.0004, 0.001, '0'],
  [0.0007, 0.001, '0.001'],
  [-8738.019, 100, '−8738'],
  [1.26e-7, 1e-8, '1.3×10⁻⁷'],
])('%d to the nearest %d is %s', (value, step, text) =>
  expect(english.rounded(value, step)).toBe(text),
);

test('the page’s digits round results, but not what must stay precise', () => {
  const two = english.withDigits(2);
  expect([two.short(2.375, 6), two.rounded(2.375, 0.001), two.precise(2.375, 6)]).toEqual([
    '2.4',
    '2.4',
    '2.375',
  ]);
  expect(english.withDigits(2)).toBe(two);
});

test('the ticks of an axis are written alike', () => {
  expect(labelsOf([5e8, 1.2e9]).slice(-4, -1)).toEqual(['0.9×10⁹', '1.0×10⁹', '1.1×10⁹']);
  expect(labelsOf([0, 1e4]).slice(-2)).toEqual(['8,000', '10,000']);
  fc.assert(
    fc.property(
      fc.integer({ min: -30, max: 30 }),
      fc.integer({ min: -9999, max: 9999 }),
      fc.integer({ min: 1, max: 9999 }),
      (power, from, length) => {
        const labels = labelsOf([from, from + length].map((end) => end * 10 ** power));
        expect(new Set(labels).size).toBe(labels.length);
        const exponents = labels
          .filter((label) => label !== '0')
          .map((label) => label.split('×')[1]);
        expect(new Set(exponents).size).toBe(1);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

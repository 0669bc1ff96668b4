import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Numbers } from '../../../components/text/numbers.ts';
import { numberReadings, parseNumber } from '../../../components/text/parse-number.ts';

const seeded = { seed: 1, numRuns: 2000 };

test.each([
  ['2.5×10⁻⁷', 2.5e-7],
  ['2,5×10⁻⁷', 2.5e-7],
  ['−4.56×10¹⁹', -4.56e19],
  ['10⁻⁵', 1e-5],
  ['2.5 x 10^-7', 2.5e-7],
  ['2.5E-7', 2.5e-7],
  ['－０．７５', -0.75],
  ['０。５', 0.5],
  ['0,75', 0.75],
  [' - .5 ', -0.5],
  ['3/4', 0.75],
  ['¾', 0.75],
  ['1.200', 1.2],
  ['0,125', 0.125],
  ['123,457', 123457],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['12 345', 12345],
])('%s is %d', (text, value) => expect(parseNumber(text, '.')).toBe(value));

test.each(['', '.', '-', 'e5', '1e', '1/0', '1/2/3', '1½', '1 2', '1 1/2', '0x10', '2³', '1e999'])(
  '"%s" is no number',
  (text) => expect(numberReadings(text, '.')).toEqual([]),
);

test('a thousand that may be a decimal has two readings, and so is no one number', () => {
  expect(numberReadings('1,200', '.')).toEqual([1200, 1.2]);
  expect(numberReadings('1.200', ',')).toEqual([1200, 1.2]);
  expect(parseNumber('1,200', '.')).toBeNaN();
  expect(parseNumber('1,200', ',')).toBe(1.2);
});

test('whatever a figure writes, in any language, reads back as that number', () => {
  const languages = ['en', 'de', 'fr', 'de-CH', 'sv', 'hi', 'ar-EG', 'fa', 'he', 'bn', 'zh'];
  const writers = languages.map((lang) => new Numbers(lang, ''));
  const values = fc
    .tuple(fc.integer({ min: -99999, max: 99999 }), fc.integer({ min: -30, max: 30 }))
    .map(([digits, power]) => Number(`${digits}e${power}`));
  fc.assert(
    fc.property(fc.constantFrom(...writers), values, (numbers, value) => {
      expect(parseNumber(numbers.short(value), numbers.mark)).toBe(value);
    }),
    seeded,
  );
});

test('any text gives finite numbers or none', () => {
  const unit = fc.constantFrom(...'0123456789.,-+e/×^⁻⁷１ ½٣x');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(numberReadings(text, '.').filter((value) => !Number.isFinite(value))).toEqual([]);
    }),
    seeded,
  );
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rounding } from '../../../components/scene/variants.js';

it('a rounded value is the very number that its digits spell, at any size', () => {
  const units = fc.oneof(fc.double({ min: -1e18, max: 1e18, noNaN: true }), fc.maxSafeInteger());
  const spells = (count, exponent) => {
    const unit = Number(`1e${exponent}`);
    const digits = Math.round((count * unit) / unit);
    expect(rounding(exponent)(count * unit)).toBe(Number(`${digits}e${exponent}`));
  };
  fc.assert(fc.property(units, fc.integer({ min: -30, max: 30 }), spells), {
    seed: 1,
    numRuns: 20_000,
  });
});

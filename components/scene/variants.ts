// All that a `variant` decides. Homework depends on it, so the numbers here must never change.
import { randomLcg, randomNormal } from 'd3-random';
import type { Engine, Range } from '../engine/types.js';
import type { Columns } from './dataset.js';
import { settingError } from './failure.js';

/** Each use has a stream of its own, so that adding noise does not change which points are held out. */
function randomFor(variant: string, use: 'generate' | 'noise' | 'test'): () => number {
  // FNV-1a, then MurmurHash3's finish: the generator would give like seeds like first draws.
  let hash = 0x811c9dc5;
  for (const sign of `${use}:${variant}`) hash = Math.imul(hash ^ sign.codePointAt(0)!, 0x01000193);
  for (const factor of [0x85ebca6b, 0xc2b2ae35]) hash = Math.imul(hash ^ (hash >>> 16), factor);
  return randomLcg((hash >>> 0) / 2 ** 32);
}

/** From the written number, since browsers' logarithms differ in the last place. */
const exponentOf = (value: number): number => +value.toExponential().split('e')[1];

/** Rounds to a whole multiple of 10 to the power of `exponent`, as that would be written. */
export function rounding(exponent: number): (value: number) => number {
  const [unit, power] = [+`1e${exponent}`, +`1e${Math.abs(exponent)}`];
  return (value) => {
    // Adding 0 turns −0 into 0.
    const units = Math.round(value / unit) + 0;
    // Both numbers are exact, so one operation rounds just as reading the text does, and far sooner.
    if (power <= 1e22 && Number.isSafeInteger(units))
      return exponent < 0 ? units / power : units * power;
    const rounded = +`${units}e${exponent}`;
    // Past 10²¹ steps there is nothing left to round.
    return Number.isNaN(rounded) ? value : rounded;
  };
}

/** The power of ten of the last decimal that any value has; 0 for whole numbers. */
function lastDecimalOf(values: Float64Array): number {
  let exponent = 0;
  // A thousand values show how a column is written.
  for (const value of values.subarray(0, 1000)) {
    // Fifteen digits leave out the rounding of a sum such as 0.1 + 0.2.
    const [digits, power] = (+value.toPrecision(15)).toExponential().split('e');
    exponent = Math.min(exponent, +power - (digits.split('.')[1]?.length ?? 0));
  }
  return exponent;
}

/**
 * Adds normal noise to y, and rounds to the decimals that y has. Values that are `computed` have
 * none of their own, and keep three digits of the noise.
 */
export function noisy(y: Float64Array, noise: number, variant: string, computed = false) {
  const draw = randomNormal.source(randomFor(variant, 'noise'))(0, noise);
  // Seven digits of the noise at most, which no browser's own rounding can reach.
  const exponent = computed
    ? exponentOf(noise) - 2
    : Math.max(lastDecimalOf(y), Math.min(exponentOf(noise) - 6, 0));
  const round = rounding(exponent);
  return y.map((value) => round(value + draw()));
}

export interface Recipe {
  formula: string;
  count: number;
  range: Range;
  variant: string;
  /** Whether the formula is the chance that y is 1. */
  binary: boolean;
}

/** Points on a curve, one at random in each of `count` even stretches of x. */
export function generated(engine: Engine, recipe: Recipe): Columns {
  const { formula, count, range, variant, binary } = recipe;
  const random = randomFor(variant, 'generate');
  const stretch = (range[1] - range[0]) / count;
  const round = rounding(exponentOf(stretch) - 1);
  const x = Float64Array.from({ length: count }, (_, i) => {
    const value = round(range[0] + (i + random()) * stretch);
    return Math.min(Math.max(value, range[0]), range[1]);
  });
  const y = engine.evaluate(formula, { x }).map((value, i) => {
    if (!Number.isFinite(value)) throw settingError('generate-undefined', { formula, x: x[i] });
    if (binary && !(value >= 0 && value <= 1))
      throw settingError('generate-not-chance', { formula, x: x[i] });
    // Twelve digits do not depend on how a function is worked out.
    return binary ? +(random() < value) : +value.toPrecision(12);
  });
  return { features: [x], y };
}

/** Marks a share of `count` rows, at least one, with 1. A larger share holds out the same and more. */
export function heldOutRows(count: number, share: number, variant: string): Uint8Array {
  const wanted = Math.min(Math.max(Math.round(share * count), 1), count);
  if (count && wanted === count) throw settingError('test-takes-all', { count });
  const random = randomFor(variant, 'test');
  const order = new Int32Array(count).map((_, row) => row);
  const isHeldOut = new Uint8Array(count);
  for (let i = 0; i < wanted; i++) {
    const pick = i + Math.floor(random() * (count - i));
    isHeldOut[order[pick]] = 1;
    order[pick] = order[i];
  }
  return isHeldOut;
}

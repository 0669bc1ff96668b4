// How every header, caption and live value writes a parameter, so that they all show the same text.
import { termOf } from '../scene/parameters.js';
import type { Ready } from '../scene/snapshot.js';
import type { Numbers } from '../text/numbers.js';
import { clamp } from './plane.js';

/** A term below this share of y's spread is only the rounding of a fit, as in a cubic through points on a line. */
const noiseShare = 1e-11;
/** All that a double holds. */
const doubleDigits = 17;

/**
 * The page's `digits`, or else five, and at `least` as many as are asked. Data far from zero make a
 * line's terms cancel, which takes digits from a reader who checks them, so they get more.
 */
export function parameterDigits({ problem, model, settings }: Ready, least = 0): number {
  const { meanX, meanY, deviationX, deviationY } = problem.summary;
  const offset = (mean: number, deviation: number) => (deviation ? Math.abs(mean) / deviation : 0);
  const ofX = offset(meanX, deviationX) ** (model.powers ? settings.degree : 1);
  const usual = 3 + Math.ceil(Math.log10(Math.max(ofX, offset(meanY, deviationY), 1)));
  return settings.digits ?? Math.max(clamp(usual, 5, 15), Math.min(least, doubleDigits) || 0);
}

function isNoise(snapshot: Ready, name: string, value: number): boolean {
  const { problem, model, training } = snapshot;
  if (model.formula || !value) return false;
  const { meanY, deviationY } = problem.summary;
  const noise = noiseShare * (deviationY || Math.abs(meanY));
  const { feature, power } = termOf(snapshot, name);
  const column = training.features[feature];
  // A column of zeros hides any weight.
  return (
    column.every((x) => Math.abs(value * x ** power) < noise) && column.some((x) => x ** power)
  );
}

export const parameterText = (
  snapshot: Ready,
  numbers: Numbers,
  name: string,
  value: number,
  leastDigits?: number,
): string =>
  numbers.short(isNoise(snapshot, name, value) ? 0 : value, parameterDigits(snapshot, leastDigits));

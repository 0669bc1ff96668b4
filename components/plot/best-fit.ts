// How every plot names the best fit and writes its numbers.
import type { Best } from '../engine/types.js';
import type { Ready } from '../scene/snapshot.js';
import type { Numbers } from '../text/numbers.js';
import { clamp } from './plane.js';

/** Where the search cannot be sure, its result is only the lowest that it found. */
export const bestKey = (best: Best): 'best' | 'best-found' =>
  best.certain ? 'best' : 'best-found';

/** A caption has room for this many parameters. More belong in a table. */
const mostListed = 4;

/** Data far from zero make a line's terms cancel, which takes digits from a reader who checks them. */
function digitsFor({ problem, model, settings }: Ready): number {
  const { meanX, meanY, deviationX, deviationY } = problem.summary;
  const offset = (mean: number, deviation: number) => (deviation ? Math.abs(mean) / deviation : 0);
  const ofX = offset(meanX, deviationX) ** (model.powers ? settings.degree : 1);
  return clamp(3 + Math.ceil(Math.log10(Math.max(ofX, offset(meanY, deviationY), 1))), 5, 15);
}

/** Such as "w = 1.2", "b = 0.5" and "L = 0.2", in the data's units. Of many `names`, none is listed. */
export function bestValues(
  snapshot: Ready,
  best: Best,
  numbers: Numbers,
  loss?: number,
  names = snapshot.symbols.order,
): string[] {
  const { symbols } = snapshot;
  const digits = digitsFor(snapshot);
  return [
    ...(names.length > mostListed ? [] : names).map(
      (name) => `${symbols.of[name]} = ${numbers.short(best.parameters[name], digits)}`,
    ),
    ...(loss === undefined ? [] : [`${symbols.loss} = ${numbers.short(loss)}`]),
  ];
}

/** A name and its values, as a plot's caption. */
export const bestCaption = (name: string, values: string[]) => ({
  className: 'best-values',
  phrases: [`${name}:`, ...values.map((value, i) => (i < values.length - 1 ? `${value},` : value))],
});

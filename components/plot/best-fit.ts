// How every plot names the best fit and writes its numbers.
import type { Best } from '../engine/types.js';
import type { Ready } from '../scene/snapshot.js';
import { denoise, type Numbers } from '../text/numbers.js';
import { parameterText } from './parameter-text.js';

/** Where the search cannot be sure, its result is only the lowest that it found. */
export const bestKey = (best: Best): 'best' | 'best-found' =>
  best.certain ? 'best' : 'best-found';

/** A caption has room for this many parameters. More belong in a table. */
const mostListed = 4;

/** Such as "w = 1.2", "b = 0.5" and "L = 0.2". Of many `names`, none is listed. */
export function bestValues(
  snapshot: Ready,
  best: Best,
  numbers: Numbers,
  loss?: number,
  names = snapshot.symbols.order,
  isScaled = false,
): string[] {
  const { symbols, problem } = snapshot;
  const scaled = isScaled && problem.toScaled(best.parameters);
  const write = (name: string) =>
    scaled
      ? `′ = ${numbers.short(denoise(scaled[name], Math.max(...Object.values(scaled).map(Math.abs))))}`
      : ` = ${parameterText(snapshot, numbers, name, best.parameters[name])}`;
  return [
    ...(names.length > mostListed ? [] : names).map((name) => symbols.of[name] + write(name)),
    ...(loss === undefined ? [] : [`${symbols.loss} = ${numbers.short(loss)}`]),
  ];
}

/** A name and its values, as a plot's caption. */
export const bestCaption = (name: string, values: string[]) => ({
  className: 'best-values',
  phrases: [`${name}:`, ...values.map((value, i) => (i < values.length - 1 ? `${value},` : value))],
});

// How every plot names the best fit and writes its numbers.
import type { Best, Line } from '../engine/types.js';
import type { Scene } from '../scene/scene.js';
import type { Numbers } from '../text/numbers.js';
import { clamp } from './plane.js';

/** Where the search cannot be sure, its result is only the lowest that it found. */
export const bestKey = (best: Best): 'best' | 'best-found' =>
  best.certain ? 'best' : 'best-found';

/** Data far from zero make w·x and b cancel, which takes digits from a reader who checks them. */
function digitsFor({ problem }: Scene): number {
  const { meanX, meanY, deviationX, deviationY } = problem.summary;
  const offset = (mean: number, deviation: number) => (deviation ? Math.abs(mean) / deviation : 0);
  const lost = Math.log10(Math.max(offset(meanX, deviationX), offset(meanY, deviationY), 1));
  return clamp(3 + Math.ceil(lost), 5, 15);
}

/** A parameter is rounding noise if 0 fits as well. A small value alone says nothing: units differ. */
function isNoise(scene: Scene, best: Best, name: keyof Line): boolean {
  // Spares the pass over the points wherever the value would be written with no exponent.
  if (!scene.problem.quadratic && !(Math.abs(best[name]) < 1e-4)) return false;
  const { w, b }: Line = { ...best, [name]: 0 };
  return scene.tidyLoss(scene.problem.loss(w, b)) <= best.loss + 1e-14 * Math.abs(best.loss);
}

/** Such as "w = 1.2", "b = 0.5" and "L = 0.2", in the data's units. */
export function bestValues(scene: Scene, best: Best, numbers: Numbers, loss?: number): string[] {
  const { symbols } = scene;
  const write = (name: keyof Line) =>
    numbers.short(isNoise(scene, best, name) ? 0 : best[name], digitsFor(scene));
  return [
    ...symbols.order.map((name) => `${symbols[name]} = ${write(name)}`),
    ...(loss === undefined ? [] : [`${symbols.loss} = ${numbers.short(loss)}`]),
  ];
}

/** A name and its values, as a plot's caption. */
export const bestCaption = (name: string, values: string[]) => ({
  className: 'best-values',
  phrases: [`${name}:`, ...values.map((value, i) => (i < values.length - 1 ? `${value},` : value))],
});

// Reads a path, in scaled units, to tell what became of it.
import { extent } from '../objective/points.js';
import type { Best, Line } from '../types.js';

export type Path = readonly [w: Float64Array, b: Float64Array, loss: Float64Array];

export const pointOf = ([w, b]: Path, step: number): Line => ({ w: w.at(step)!, b: b.at(step)! });

export const distance = (one: Line, other: Line = { w: 0, b: 0 }): number =>
  Math.hypot(one.w - other.w, one.b - other.b);

/** The step from which the path stays within 1e-4 of the start's distance to `target`; or its length. */
export function arrival(path: Path, target: Line): number {
  const [w, b] = path;
  const radius = 1e-4 * distance(pointOf(path, 0), target) + 1e-13 * distance(target);
  const isNear = (step: number) =>
    (w[step] - target.w) ** 2 + (b[step] - target.b) ** 2 <= radius * radius;
  let step = w.length;
  while (step > 0 && isNear(step - 1)) step--;
  return step;
}

/** The loss ends above its start, and no earlier swing was as high as its latest ones. */
export function isGrowing([, , loss]: Path): boolean {
  const last = loss.length - 1,
    recent = Math.ceil(0.75 * last);
  if (!(loss[last] > loss[0] + 1e-9 * Math.abs(loss[0]))) return false;
  const peak = (from: number, to: number) => extent(loss.subarray(from, to))[1];
  const earlier = peak(0, recent),
    lately = peak(recent, last);
  return (
    loss[last] > Math.max(earlier, lately) * (1 + 1e-9) ||
    lately - loss[0] > 4 * (earlier - loss[0]) + Math.abs(loss[0])
  );
}

/** The last two steps, one for each parameter, went nowhere. */
export function isStalled(path: Path): boolean {
  const end = pointOf(path, -1);
  const noise = 1e-12 * (distance(end) + distance(pointOf(path, 0)));
  return (
    path[0].length > 2 && [-2, -3].every((step) => distance(pointOf(path, step), end) <= noise)
  );
}

/** It keeps turning back, and its last quarter is no closer than the one before, beyond its noise. */
export function isJittering(path: Path, target: Best): boolean {
  const last = path[0].length - 1,
    quarter = last >> 2;
  if (quarter < 2) return false;
  const stride = (quarter >> 5) | 1,
    samples = Math.floor(quarter / stride);
  const mean = (of: (step: number) => number, end = last) => {
    let sum = 0;
    for (let i = 0; i < samples; i++) sum += of(end - i * stride);
    return sum / samples;
  };
  const [w, b] = path;
  const away = (step: number) => Math.sqrt((w[step] - target.w) ** 2 + (b[step] - target.b) ** 2);
  const apart = (one: number, other: number) =>
    Math.sqrt((w[one] - w[other]) ** 2 + (b[one] - b[other]) ** 2);
  const travelled = 2 * quarter * mean((step) => apart(step, step - 1));
  if (!(travelled > 3 * apart(last, last - 2 * quarter))) return false;
  const lately = mean(away);
  // Swings that are dying down, as momentum's do, are not jitter.
  const excess = (step: number) => path[2][step] - target.loss;
  if (mean(excess) < 0.25 * mean(excess, 2 * quarter)) return false;
  return (
    mean(away, last - quarter) - lately <=
    2 * mean((step) => Math.abs(away(step) - lately)) + 1e-9 * lately
  );
}

/** One of the first steps undoes part of the one before it. */
export function turnsBack([w, b]: Path): boolean {
  for (let k = 2; k < Math.min(w.length, 12); k++) {
    if ((w[k] - w[k - 1]) * (w[k - 1] - w[k - 2]) + (b[k] - b[k - 1]) * (b[k - 1] - b[k - 2]) < 0)
      return true;
  }
  return false;
}

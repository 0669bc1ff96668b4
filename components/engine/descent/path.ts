// Reads a path, in scaled units, to tell what became of it.
import { extent } from '../objective/points.js';
import type { Best, Line } from '../types.js';

export type Path = readonly [w: Float64Array, b: Float64Array, loss: Float64Array];

export const pointOf = ([w, b]: Path, step: number): Line => ({ w: w.at(step)!, b: b.at(step)! });

export const distance = (one: Line, other: Line = { w: 0, b: 0 }): number =>
  Math.hypot(one.w - other.w, one.b - other.b);

/**
 * The step from which the path stays within 1e-4 of the start's distance to `target`, with a loss of
 * at most `bar`; or its length.
 */
export function arrival(path: Path, target: Line, bar: number): number {
  const [w, b, loss] = path;
  const radius = 1e-4 * distance(pointOf(path, 0), target) + 1e-13 * distance(target);
  const isNear = (step: number) =>
    (w[step] - target.w) ** 2 + (b[step] - target.b) ** 2 <= radius * radius && loss[step] <= bar;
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
  // In a long run, a record that barely beats the last is only the luck of a bounded bounce.
  const margin = last < 100 ? 1 + 1e-9 : 1.5;
  return (
    (loss[last] > lately && loss[last] > earlier * margin) ||
    lately - loss[0] > 4 * (earlier - loss[0]) + Math.abs(loss[0])
  );
}

/** The last two steps, one for each parameter, moved neither by more than its rounding. */
export function isStalled([w, b]: Path): boolean {
  const isStill = (values: Float64Array) => {
    const end = values.at(-1)!;
    const noise = 1e-14 * (Math.abs(end) + Math.abs(values[0]));
    return [-2, -3].every((step) => Math.abs(values.at(step)! - end) <= noise);
  };
  return w.length > 2 && isStill(w) && isStill(b);
}

/** The mean of something over the quarter of the path that ends at a step, from up to 32 of its steps. */
function quarterMean({ length }: Float64Array, end: number, of: (step: number) => number): number {
  const quarter = Math.max((length - 1) >> 2, 1);
  // An odd stride sees both ends of a zigzag.
  const stride = (quarter >> 5) | 1,
    samples = Math.floor(quarter / stride);
  let sum = 0;
  for (let i = 0; i < samples; i++) sum += of(end - i * stride);
  return sum / samples;
}

/** The loss that a run has come to, with its jitter averaged out. */
export function finalLoss(loss: Float64Array): number {
  const isFalling = loss.subarray(-16).every((value, i, lately) => !i || value <= lately[i - 1]);
  return isFalling ? loss.at(-1)! : quarterMean(loss, loss.length - 1, (step) => loss[step]);
}

/** It keeps turning back about the target, in each parameter, and has stopped getting closer. */
export function isJittering(path: Path, target: Best): boolean {
  const [w, b, loss] = path;
  const last = w.length - 1,
    quarter = last >> 2;
  if (quarter < 2) return false;
  const surrounds = (values: Float64Array, centre: number) => {
    const [lo, hi] = extent(values.subarray(last - 2 * quarter));
    const travelled =
      2 * quarter * quarterMean(w, last, (step) => Math.abs(values[step] - values[step - 1]));
    const drift = Math.abs(values[last] - values[last - 2 * quarter]);
    // A bounce across a corner is lopsided, so its centre may be a little outside it.
    const room = 2 * (hi - lo) + 1e-4 * Math.abs(values[0] - centre) + 1e-13 * Math.abs(centre);
    return { isAround: centre >= lo - room && centre <= hi + room, turns: travelled > 3 * drift };
  };
  const both = [surrounds(w, target.w), surrounds(b, target.b)];
  if (!both.every(({ isAround }) => isAround) || !both.some(({ turns }) => turns)) return false;
  // Swings that are dying down, as momentum's do, are not jitter.
  const excess = (end: number) => quarterMean(w, end, (step) => loss[step] - target.loss);
  return excess(last) > 0.5 * excess(last - 2 * quarter);
}

/** One of the first steps undoes part of the one before it. */
export function turnsBack([w, b]: Path): boolean {
  for (let k = 2; k < Math.min(w.length, 12); k++) {
    if ((w[k] - w[k - 1]) * (w[k - 1] - w[k - 2]) + (b[k] - b[k - 1]) * (b[k - 1] - b[k - 2]) < 0)
      return true;
  }
  return false;
}

// Reads a path, in scaled units, to tell what became of it.
import type { Measured } from '../best/record.js';
import type { Vector } from '../objective/frame.js';
import { extent } from '../objective/points.js';
import type { Path } from '../objective/stepper.js';

export const pointOf = ({ rows }: Path, step: number): Vector => rows.map((row) => row.at(step)!);

export const distance = (one: Vector, other: Vector = []): number =>
  Math.hypot(...one.map((value, place) => value - (other[place] ?? 0)));

/**
 * The step from which the path stays within 1e-4 of the start's distance to `target`, with a loss of
 * at most `bar`; or its length. It looks no further back than `earliest`.
 */
export function arrival(path: Path, target: Vector, bar: number, earliest = 0): number {
  const { rows, loss } = path;
  const radius = 1e-4 * distance(pointOf(path, 0), target) + 1e-13 * distance(target);
  let step = loss.length;
  for (; step > earliest && loss[step - 1] <= bar; step--) {
    let squares = 0;
    for (let place = 0; place < rows.length; place++)
      squares += (rows[place][step - 1] - target[place]) ** 2;
    if (!(squares <= radius * radius)) break;
  }
  return step;
}

/** The loss ends above its start, and no earlier swing was as high as its latest ones. */
export function isGrowing({ loss }: Path): boolean {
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

/** The last steps, one for each parameter, moved none by more than its rounding. */
export function isStalled({ rows, loss }: Path): boolean {
  const steps = Math.max(rows.length, 2);
  const isStill = (values: Float64Array) => {
    const end = values.at(-1)!;
    const noise = 1e-14 * (Math.abs(end) + Math.abs(values[0]));
    return values.subarray(-1 - steps).every((value) => Math.abs(value - end) <= noise);
  };
  return loss.length > steps && rows.every(isStill);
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

/** It was thrown far above its start, and is not coming down. */
export function isLost(path: Path): boolean {
  const { loss } = path;
  const last = loss.length - 1;
  const [before, lately] = [last >> 1, last].map((end) =>
    quarterMean(loss, end, (step) => loss[step] - loss[0]),
  );
  // A spike that is halving is on its way back; only a thousandfold rise counts.
  const hasStayed = isStalled(path) || (last >= 8 && lately > 0.5 * before);
  return hasStayed && lately > 1000 * Math.abs(loss[0]);
}

/** It keeps turning back about the target, in each parameter, and has stopped getting closer. */
export function isJittering({ rows, loss }: Path, target: Measured): boolean {
  const last = loss.length - 1,
    quarter = last >> 2,
    from = last - 2 * quarter;
  if (quarter < 2) return false;
  const turns = (values: Float64Array) => {
    const travelled =
      2 * quarter * quarterMean(loss, last, (step) => Math.abs(values[step] - values[step - 1]));
    // It goes three times as far as it gets.
    return travelled > 3 * Math.abs(values[last] - values[from]);
  };
  const surrounds = (values: Float64Array, place: number) => {
    const [lo, hi] = extent(values.subarray(from));
    const centre = target.values[place];
    // A bounce across a corner is lopsided, so its centre may be a little outside it.
    const room = 2 * (hi - lo) + 1e-4 * Math.abs(values[0] - centre) + 1e-13 * Math.abs(centre);
    return centre >= lo - room && centre <= hi + room;
  };
  // Swings that are dying down, as momentum's do, are not jitter.
  const excess = (end: number) => quarterMean(loss, end, (step) => loss[step] - target.loss);
  return rows.some(turns) && rows.every(surrounds) && excess(last) > 0.5 * excess(from);
}

/** One of the first steps undoes part of the one before it. */
export function turnsBack({ rows, loss }: Path): boolean {
  for (let k = 2; k < Math.min(loss.length, 12); k++)
    if (rows.reduce((sum, row) => sum + (row[k] - row[k - 1]) * (row[k - 1] - row[k - 2]), 0) < 0)
      return true;
  return false;
}

// The best fit on one feature with no penalty, for which there are quicker ways than the general one.
import * as at from '../../../assembly/state.js';
import { into, slotOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { extent, rescaled, sample } from '../objective/points.js';
import { Stepper } from '../objective/stepper.js';
import type { Job, Range } from '../types.js';
import type { Minimum, NoMinimum } from './record.js';

/** Least squares in closed form. Where the bottom is a whole line, its point nearest to `near`. */
export function leastSquares(
  { points, definition, frame, factor }: Objective,
  near?: Vector,
): Minimum {
  const { meanX, meanY, variance, slope, floor } = points;
  const [heldW, heldB] = definition.held;
  let w = slope,
    weight = variance;
  if (heldB !== undefined) {
    weight += meanX * meanX;
    w = (variance * slope + meanX * (meanY - heldB)) / weight;
  }
  if (!weight) {
    const x = frame.slots[at.MEAN_X],
      from = near && into(frame, near);
    w = from ? from[0] + (x * (meanY - from[1] - from[0] * x)) / (1 + x * x) : 0;
  }
  w = heldW ?? w;
  const miss = heldB === undefined ? 0 : heldB + w * meanX - meanY;
  return {
    values: [w, heldB ?? meanY - w * meanX],
    loss: factor * (miss * miss + variance * (w - slope) ** 2 + floor),
    unique: weight > 0 || heldW !== undefined,
    certain: true,
  };
}

/** Whether the free parameters can steepen or shift a logistic curve for ever, and always gain. */
function areApart(
  { points, free }: Objective,
  [leastYes, mostYes]: Range,
  [leastNo, mostNo]: Range,
): boolean {
  const { variance, meanX } = points;
  if (!free.includes(1)) {
    const canTurn = free.includes(0) && !!(variance || meanX);
    return canTurn && ((mostNo <= 0 && leastYes >= 0) || (mostYes <= 0 && leastNo >= 0));
  }
  if (!free.includes(0) || !variance) return leastYes > mostYes || leastNo > mostNo;
  return mostNo <= leastYes || mostYes <= leastNo;
}

/** Labels that overlap mostly show it within so many points, and more points cannot part them. */
const labelsAtOnce = 1024;

function* isSeparable(job: JobScope): Job<boolean> {
  const { x, y, count } = job.objective.points;
  let yes: Range | undefined, no: Range | undefined;
  for (let from = 0; from < count; from += labelsAtOnce) {
    const [xs, ys] = [x, y].map(({ view }) => view.subarray(from, from + labelsAtOnce));
    [yes, no] = [extent(xs, ys, 0, yes), extent(xs, ys, 1, no)];
    if (!areApart(job.objective, yes, no)) return false;
    yield* job.spend(8 * labelsAtOnce);
  }
  return true;
}

/** The median of a sample, and the usual distance from it. An outlier moves neither. */
function typical(values: Float64Array, centre?: number): [centre: number, spread: number] {
  const median = (some: Float64Array) => some.sort()[some.length >> 1];
  const some = sample(values, 63);
  const middle = centre ?? median(some);
  return [middle, median(some.map((value) => Math.abs(value - middle)).filter(Boolean))];
}

/** A logistic curve does its turning over about this much of its score. */
const logisticTurn = 8;

/** Flat stretches shorter than this share of the data's spread are taken for a point. */
const shortestFlat = 1e-6;

/** Whether the loss has no slope a little way from a minimum, with the other parameter at its best. */
function* isFlatBeside(
  job: JobScope,
  stepper: Stepper,
  values: Vector,
  rounding: number,
): Job<boolean> {
  const { slots } = stepper.frame;
  const unit = slots[at.UNIT_W] || slots[at.UNIT_B];
  const steepest = slots[at.KINKED] ? 1 : Math.min(slots[at.DELTA], unit);
  const sizeOfX = Math.hypot(slots[at.MEAN_X], Math.sqrt(slots[at.VARIANCE]));
  for (const axis of job.objective.free) {
    for (const sign of [1, -1]) {
      const slots = stepper.start(values, job.objective.core.kernels.profile);
      slots[slotOf(axis, at.VALUE)] += sign * Math.max(shortestFlat * unit, rounding);
      slots[at.AXIS] = 1 - axis;
      yield* stepper.walk(job, 2);
      // The slope is a sum that cancels to rounding on a flat piece.
      const noise = 1e-12 * steepest * (axis ? 1 : sizeOfX);
      if (sign * stepper.state.view[at.PROFILE_SLOPE] <= noise) return true;
    }
  }
  return false;
}

/** Under any convex loss. Where the bottom is not one point, `near` decides which of its points is given. */
export function* bestLine(job: JobScope, near?: Vector): Job<Minimum | NoMinimum> {
  const { objective } = job;
  const { points, definition } = objective;
  const { held, loss } = definition;
  const [heldW, heldB] = held;
  if (objective.squared) return leastSquares(objective, near);
  if (loss.logistic && (yield* isSeparable(job)))
    return { values: [0, 0], loss: 0, failure: 'separable' };

  // Measured from a typical point, the two parameters hardly interact, and nothing cancels.
  const [centre, spreadX] = typical(points.x.view, heldB === undefined ? undefined : 0);
  const [lift, spreadY] = loss.logistic ? [0, logisticTurn] : typical(points.y.view, heldB);
  const spread = spreadX || Math.sqrt(points.variance) || Math.abs(centre) || 1;
  const frame = objective.frameIn({ centres: [centre], spreads: [spread] }, job);
  frame.x = yield* rescaled(job, points.x, centre, spread);
  frame.y = yield* rescaled(job, points.y, lift);
  for (const slot of [at.UNIT_W, at.UNIT_B])
    frame.slots[slot] &&= spreadY || objective.deviationY || Math.abs(lift) || 1;
  const stepper = new Stepper(objective, job, 2, frame);
  const [w, b] = (near ?? (loss.logistic ? [0, 0] : leastSquares(objective).values)).map(
    (value, place) => held[place] ?? value,
  );
  stepper.start([w * spread, b + w * centre - lift]);
  yield* stepper.walk(job, 2);
  const found = stepper.latest;

  const slope = found.values[0] / spread;
  const isPinned =
    heldW !== undefined || points.variance > 0 || (heldB !== undefined && points.meanX !== 0);
  const rounding = 8 * Number.EPSILON * (objective.sizeOfY + Math.abs(slope * centre));
  const unique =
    isPinned && !(loss.pieced && (yield* isFlatBeside(job, stepper, found.values, rounding)));
  const values = [heldW ?? slope, heldB ?? lift + (found.values[1] - slope * centre)];
  return { values, loss: found.loss, unique, certain: true };
}

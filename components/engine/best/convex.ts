// The best line or logistic curve under a loss that has no closed form. Every such loss is convex.
import * as at from '../../../assembly/state.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { extent, sample } from '../objective/points.js';
import { Stepper } from '../objective/stepper.js';
import type { Best, Job, Line } from '../types.js';
import { leastSquares } from './least-squares.js';

/** Whether the free parameters can steepen or shift a logistic curve for ever, and always gain. */
function isSeparable({
  points: { x, y, variance, meanX },
  definition: { fix },
}: Objective): boolean {
  const [leastYes, mostYes] = extent(x.view, y.view, 0);
  const [leastNo, mostNo] = extent(x.view, y.view, 1);
  if ('b' in fix) {
    const canTurn = !('w' in fix) && !!(variance || meanX);
    return canTurn && ((mostNo <= 0 && leastYes >= 0) || (mostYes <= 0 && leastNo >= 0));
  }
  if ('w' in fix || !variance) return leastYes > mostYes || leastNo > mostNo;
  return mostNo <= leastYes || mostYes <= leastNo;
}

/** The median of a sample, and the usual distance from it. An outlier moves neither. */
function typical(values: Float64Array, centre?: number): [centre: number, spread: number] {
  const median = (some: Float64Array) => some.sort()[some.length >> 1];
  const some = sample(values, 63);
  const middle = centre ?? median(some);
  return [middle, median(some.map((value) => Math.abs(value - middle)).filter(Boolean))];
}

/** Flat stretches shorter than this share of the data's spread are taken for a point. */
const shortestFlat = 1e-6;

/** Whether the loss has no slope a little way from a minimum, with the other parameter at its best. */
function* isFlatBeside(
  job: JobScope,
  stepper: Stepper,
  { w, b }: Line,
  rounding: number,
): Job<boolean> {
  const { slots } = stepper.frame;
  const unit = slots[at.UNIT_W] || slots[at.UNIT_B];
  const steepest = slots[at.KINKED] ? 1 : Math.min(slots[at.DELTA], unit);
  const sizeOfX = Math.hypot(slots[at.MEAN_X], Math.sqrt(slots[at.VARIANCE]));
  for (const axis of job.objective.free) {
    for (const sign of [1, -1]) {
      const nudge = sign * Math.max(shortestFlat * unit, rounding);
      const start = axis ? { w, b: b + nudge } : { w: w + nudge, b };
      stepper.start(start, job.objective.core.kernels.profile)[at.AXIS] = 1 - axis;
      yield* stepper.walk(job, 2);
      // The slope is a sum that cancels to rounding on a flat piece.
      const noise = 1e-12 * steepest * (axis ? 1 : sizeOfX);
      if (sign * stepper.state.view[at.PROFILE_SLOPE] <= noise) return true;
    }
  }
  return false;
}

/** Where the bottom is not one point, `near` decides which of its points is given. */
export function* convexBest(job: JobScope, near?: Line): Job<Best | undefined> {
  const { objective } = job;
  const { points, definition } = objective;
  const { fix, loss } = definition;
  yield* job.spend(4 * points.count);
  if (loss.logistic && isSeparable(objective)) return;

  // Measured from a typical point, the two parameters hardly interact, and nothing cancels.
  const [centre, spreadX] = typical(points.x.view, 'b' in fix ? 0 : undefined);
  const [lift, spreadY] = loss.logistic ? [0, 1] : typical(points.y.view, fix.b);
  const spread = spreadX || Math.sqrt(points.variance) || Math.abs(centre) || 1;
  const frame = objective.frameIn({ centre, spread }, job, lift);
  for (const slot of [at.UNIT_W, at.UNIT_B])
    frame.slots[slot] &&= spreadY || objective.deviationY || Math.abs(lift) || 1;
  const stepper = new Stepper(objective, job, 2, frame);
  const { w, b } = {
    ...(near ?? (loss.logistic ? { w: 0, b: 0 } : leastSquares(objective))),
    ...fix,
  };
  stepper.start({ w: w * spread, b: b + w * centre - lift });
  yield* stepper.walk(job, 2);
  const found = stepper.latest;

  const isPinned = 'w' in fix || points.variance > 0 || ('b' in fix && points.meanX !== 0);
  const rounding = 8 * Number.EPSILON * (objective.sizeOfY + Math.abs((found.w * centre) / spread));
  const unique = isPinned && !(loss.pieced && (yield* isFlatBeside(job, stepper, found, rounding)));
  const slope = found.w / spread;
  return {
    w: slope,
    b: lift + (found.b - slope * centre),
    ...fix,
    loss: found.loss,
    unique,
    certain: true,
  };
}

// Runs a descent until it is clear what becomes of it.
import * as at from '../../../assembly/state.js';
import { findBest, findNearest } from '../best/best.js';
import { flatLoss } from '../best/flat-loss.js';
import { curvatureOf, largestCurvature } from '../objective/curvature.js';
import type { JobScope } from '../objective/job.js';
import { into, outOf } from '../objective/objective.js';
import { Stepper } from '../objective/stepper.js';
import type { Best, Job, Line, Run } from '../types.js';
import {
  arrival,
  distance,
  isGrowing,
  isJittering,
  isStalled,
  pointOf,
  type Path,
} from './path.js';
import { launch, type Plan } from './plan.js';

/** `length` cuts the path short, where the stepper went past its end. */
export type Ending = Pick<Run, 'outcome' | 'reason'> & { length?: number };

/** A loss within this share of a minimum's is as good. */
export const nearEnough = 1e-4;

/** Before this many steps, a swing or a slow start could pass for jitter. */
const patience = 1000;
/** Jitter has to last this many times as long as it took to show: Adam's can die down late. */
const jitterProof = 8;
/** A path has arrived once it stays this many steps: noise or momentum may only be passing through. */
const stay = 6;
/** A valley is this many times as curved across as along. Beyond it, descent needs thousands of steps. */
const narrowness = 500;

const unfinished = (reason?: Run['reason']): Ending => ({
  outcome: 'unfinished',
  ...(reason && { reason }),
});

/** The minimum that a scaled point leads to, scaled. */
export function* targetNear(job: JobScope, near?: Line): Job<Best | undefined> {
  const { frame } = job.objective;
  const best = yield* near ? findNearest(job, outOf(frame, near)) : findBest(job);
  return best && { ...best, ...into(frame, best) };
}

/** How much of the loss at a scaled minimum is rounding. */
const noiseOf = ({ objective }: JobScope, target: Best): number =>
  objective.noiseAt({ ...target, ...outOf(objective.frame, target) });

/** The highest loss that counts as the minimum's: 0.01% above it or, for an exact fit, 1e-8 of a flat line's. */
function* barFor(job: JobScope, target: Best, startLoss: number): Job<number> {
  if (Math.abs(target.loss) > noiseOf(job, target))
    return target.loss + nearEnough * Math.abs(target.loss);
  // A landscape, or constant y, has no such yardstick.
  const unit = job.objective.sizeOfY || 1;
  const yardstick = (yield* flatLoss(job)) || Math.min(startLoss, unit, unit * unit);
  return Math.max(1e-8 * yardstick, target.loss + noiseOf(job, target));
}

/** A run that has come to a minimum has only converged if no fit is better. A landscape is no fit. */
function* arrived(job: JobScope, target: Best, length: number): Job<Ending> {
  const { formula, definition, record } = job.objective;
  const best = formula ? yield* findBest(job) : target;
  const isBest = best
    ? target.loss <= best.loss + 1e-6 * Math.abs(best.loss) + noiseOf(job, target)
    : target.loss <= (record.best as number);
  if (isBest) return { outcome: 'converged', length };
  return {
    outcome: definition.landscape ? 'converged' : 'unfinished',
    reason: 'local-minimum',
    length,
  };
}

/** Whether going all the way to the target, at the slope here, would gain next to nothing. */
export function isLevel(stepper: Stepper, startLoss: number, target?: Best): boolean {
  const { w, b, loss, gradient } = stepper.latest;
  const way = (value: number, to = 0) => Math.max(Math.abs(value - to), Math.abs(value), +!target);
  const gain =
    Math.abs(gradient[0]) * way(w, target?.w) + Math.abs(gradient[1]) * way(b, target?.b);
  return gain <= (target ? 1e-6 * (loss - target.loss) : 1e-9 * (startLoss - loss));
}

/** Whether the steep direction is done with, and it is the shallow one that holds the run back. */
function* isInValley(job: JobScope, path: Path, target: Best, rate: number): Job<boolean> {
  const { objective } = job;
  const [, , loss] = path,
    { length } = loss;
  const [first, last] = [loss[0] - target.loss, loss.at(-1)! - target.loss];
  if (objective.formula) {
    const end = pointOf(path, -1);
    const across = Math.max(
      yield* largestCurvature(job, end),
      yield* largestCurvature(job, target),
    );
    const along = (2 * last) / distance(end, target) ** 2;
    return across > narrowness * along && (last < 0.1 * first || rate * across * length > 2);
  }
  const { largest, smallest } = curvatureOf(objective, 1);
  const isNarrow = smallest > 0 && largest > narrowness * smallest;
  return isNarrow && (last < 0.1 * first || rate * largest * length > 2);
}

/** The loss falls with no minimum ahead, and has done so for long or far enough to show it. */
function isRunaway(path: Path): boolean {
  const [, , loss] = path;
  const isFar = distance(pointOf(path, -1)) > 100 * (1 + distance(pointOf(path, 0)));
  return loss.at(-1)! < loss[0] && (isFar || loss.length > 2 * patience);
}

/** Why the numbers stopped being finite. */
function brokenOff(stepper: Stepper): Ending {
  const loss = stepper.row(2);
  if (!loss.length) return unfinished(stepper.objective.formula ? 'undefined' : 'overflow');
  const last = loss.at(-1)!,
    next = stepper.latest.loss;
  if (last < -1e50 || next === -Infinity) return unfinished('no-minimum');
  const isHuge = last > 1e50 || next === Infinity || !stepper.objective.formula;
  return { outcome: 'diverged', reason: isHuge ? 'overflow' : 'undefined' };
}

/** Why a path that is over has not arrived. */
function* shortfall(
  job: JobScope,
  stepper: Stepper,
  plan: Plan,
  rate: number,
  target?: Best,
): Job<Ending> {
  const { formula, definition } = job.objective;
  const path = stepper.rows;
  if (formula && isLevel(stepper, path[2][0], target) && (target || isStalled(path)))
    return unfinished('saddle');
  if (!target) return unfinished('no-minimum');
  const hasCorners = definition.loss.kinked || formula?.hasCorners;
  if (hasCorners && plan.optimizer.rateless && isStalled(path)) return unfinished('corner');
  return unfinished((yield* isInValley(job, path, target, rate)) ? 'valley' : undefined);
}

/** Steps in ever longer rounds, looking after each at whether the outcome is clear. */
export function* runOut(job: JobScope, stepper: Stepper, plan: Plan, rate: number): Job<Ending> {
  const { objective } = job;
  const { formula, squared } = objective;
  const most = plan.steps + 1;
  const limit = squared && plan.optimizer.hasRateLimit ? curvatureOf(objective).maxRate : Infinity;
  let target = formula && !plan.onlyBest ? undefined : yield* targetNear(job);
  let jitterFrom: number | undefined;
  launch(stepper, plan, into(objective.frame, plan.start), rate);
  for (let length = plan.exact ? most : 16, seen = 0; ; length *= 2) {
    const isLast = length >= most;
    const status = yield* stepper.walk(job, Math.min(length, most));
    if (status === at.UNBOUNDED) return unfinished('no-minimum');
    if (status === at.NOT_FINITE) return brokenOff(stepper);
    let path = stepper.rows;
    const end = pointOf(path, -1),
      last = path[0].length - 1;
    objective.record.note(end, path[2][last]);

    // Among several minima, the run is judged by the one that it is heading for. That takes a search,
    // which can wait while the loss is still falling fast, or is too high to matter.
    const [before, now] = [seen, last].map((step) => path[2][step] - (target?.loss ?? NaN));
    const isUnderWay =
      !isLast && !status && now < 0.99 * before && now > 1e-3 * Math.abs(target!.loss);
    const isMoot = plan.onlyBest && now > 1e-3 * Math.abs(target!.loss) + 1e-7 * path[2][0];
    const isKnown =
      target?.unique && distance(end, target) <= 1e-4 * distance(pointOf(path, 0), target);
    if (
      (formula || target?.unique === false) &&
      !(isUnderWay && target!.unique) &&
      !isMoot &&
      !isKnown
    )
      target = yield* targetNear(job, end);
    // Any point of a flat bottom is as good as the one that a search ends on.
    const lossNow = stepper.row(2)[last];
    if (target?.unique === false && lossNow <= target.loss + noiseOf(job, target))
      target = { ...target, ...end };
    seen = last;
    const bar = target ? yield* barFor(job, target, stepper.row(2)[0]) : NaN;
    // The searches may have moved the memory.
    path = stepper.rows;
    const [, , loss] = path;
    const isOver = isLast || !!status || (isStalled(path) && !plan.batchSize);
    if (target) {
      let step = arrival(path, target, bar);
      // A start within rounding of the minimum cannot get 10,000 times as close.
      if (step > last && loss[0] <= target.loss + noiseOf(job, target) && loss[last] <= bar)
        step = 0;
      if (step <= last - (isOver ? 0 : stay))
        return yield* arrived(job, target, (plan.exact ? last : step) + 1);
    }

    const isDiverging = isGrowing(path) || (last > 0 && rate > limit * (1 + 1e-12));
    if (isDiverging && (isLast || status)) return { outcome: 'diverged' };
    if (status === at.SINGULAR)
      return unfinished(
        formula && target && isLevel(stepper, loss[0], target) ? 'saddle' : 'singular',
      );
    if (isDiverging) continue;
    const mayJitter = target && (isLast || last >= patience) && !plan.optimizer.rateless;
    jitterFrom = mayJitter && isJittering(path, target!) ? (jitterFrom ?? last) : undefined;
    if (jitterFrom && (isLast || last >= jitterProof * jitterFrom))
      return { outcome: 'oscillating', length: (plan.exact ? last : jitterFrom) + 1 };
    if (isOver || (!target && isRunaway(path)))
      return yield* shortfall(job, stepper, plan, rate, target);
  }
}

/** The same plan with no set number of steps, to see what becomes of it. */
export const openEnded = (plan: Plan): Plan => ({
  ...plan,
  exact: false,
  steps: Math.max(plan.affordable, plan.exact ? plan.steps : 0),
});

/** As `runOut`. Within a set number of steps a swing may look like growth or jitter, so those are checked. */
export function* judge(job: JobScope, stepper: Stepper, plan: Plan, rate: number): Job<Ending> {
  const ending = yield* runOut(job, stepper, plan, rate);
  const isClaim =
    ending.outcome === 'oscillating' || (ending.outcome === 'diverged' && !ending.reason);
  if (!plan.exact || !isClaim) return ending;
  const longer = openEnded(plan);
  const further = new Stepper(job.objective, job, longer.steps + 1);
  return (yield* runOut(job, further, longer, rate)).outcome === ending.outcome
    ? ending
    : unfinished();
}

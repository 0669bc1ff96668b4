// Runs a descent until it is clear what becomes of it.
import * as at from '../../../assembly/state.js';
import { findBest, findTarget } from '../best/best.js';
import { flatLoss } from '../best/flat-loss.js';
import type { Measured, Minimum } from '../best/record.js';
import { curvatureOf, largestCurvature } from '../objective/curvature.js';
import { into, outOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Path, Stepper } from '../objective/stepper.js';
import type { Job, Run } from '../types.js';
import { launch, schedule, stepperFor } from './launch.js';
import { placeNodes } from './nodes.js';
import { arrival, distance, isGrowing, isJittering, isLost, isStalled, pointOf } from './path.js';
import type { Plan } from './plan.js';

/** `length` cuts the path short, where the stepper went past its end. */
export type Ending = Pick<Run, 'outcome' | 'reason'> & { length?: number };

/** A minimum in scaled units, and how much of its loss is rounding. */
export type Target = Minimum & { noise: number };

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

/** A minimum that cannot be worked out is there all the same. */
const withNoTarget = ({ objective }: JobScope): Ending =>
  unfinished(objective.record.best?.failure === 'ill-conditioned' ? undefined : 'no-minimum');

/** The minimum that a scaled point leads to, or with none the best. */
export function* targetNear(job: JobScope, near?: Vector): Job<Target | undefined> {
  const { objective } = job;
  const best = yield* near ? findTarget(job, outOf(objective.frame, near)) : findBest(job);
  return (
    best && { ...best, values: into(objective.frame, best.values), noise: objective.noiseAt(best) }
  );
}

/** The highest loss that counts as the minimum's: 0.01% above it or, for an exact fit, 1e-8 of a flat line's. */
function* barFor(job: JobScope, { loss, noise }: Target, startLoss: number): Job<number> {
  if (Math.abs(loss) > noise) return loss + nearEnough * Math.abs(loss);
  // A landscape, or constant y, has no such yardstick.
  const unit = job.objective.sizeOfY || 1;
  const yardstick = (yield* flatLoss(job)) || Math.min(startLoss, unit, unit * unit);
  // Where the least loss is 0, errors a ten-thousandth of a flat line's are as good.
  return Math.max(1e-8 * yardstick, loss + noise);
}

/** A run that has come to a minimum has only converged if no fit is better. A landscape is no fit. */
function* arrived(job: JobScope, target: Target): Job<Ending> {
  const { formula, definition, record } = job.objective;
  if (formula) yield* findBest(job);
  const least = formula ? record.best!.loss : target.loss;
  const slack = definition.landscape ? 1e-12 : 1e-6;
  if (target.loss * (1 - slack * Math.sign(target.loss)) <= least + target.noise)
    return { outcome: 'converged' };
  return {
    outcome: definition.landscape ? 'converged' : 'unfinished',
    reason: 'local-minimum',
  };
}

/** Any point of a flat bottom is as good as the one that a search ends on. */
const movedTo = (target: Target, values: Vector, loss: number): Target =>
  !target.unique && loss <= target.loss + target.noise ? { ...target, values } : target;

/** As `arrival`, but a start within rounding of the minimum cannot get 10,000 times as close. */
function stepOfArrival(path: Path, target: Target, bar: number, earliest?: number): number {
  const { loss } = path;
  const step = arrival(path, target.values, bar, earliest);
  const wasThere = loss[0] <= target.loss + target.noise && loss.at(-1)! <= bar;
  return step === loss.length && wasThere ? 0 : step;
}

/** Judges a run that was made elsewhere, from its two ends in the data's units. */
export function* arrivalOf(job: JobScope, start: Measured, end: Measured): Job<Ending> {
  const { formula, frame } = job.objective;
  const [from, to] = [start, end].map(({ values }) => into(frame, values));
  let target = formula ? undefined : yield* targetNear(job);
  if (formula || target?.unique === false) target = yield* targetNear(job, to);
  if (!target) return unfinished();
  target = movedTo(target, to, end.loss);
  const rows = from.map((value, place) => Float64Array.of(value, to[place]));
  const path = { rows, loss: Float64Array.of(start.loss, end.loss) };
  const bar = yield* barFor(job, target, start.loss);
  return stepOfArrival(path, target, bar) < 2 ? yield* arrived(job, target) : unfinished();
}

/** Whether going all the way to the target, at the slope here, would gain next to nothing. */
export function isLevel(stepper: Stepper, startLoss: number, target?: Target): boolean {
  const { values, loss, gradient } = stepper.latest;
  const { scales, formula } = stepper.objective;
  const gain = values.reduce((sum, value, place) => {
    const usual = !target || formula?.isLinearIn[place] ? scales[place] : 0;
    return (
      sum +
      Math.abs(gradient[place]) *
        Math.max(Math.abs(value - (target?.values[place] ?? 0)), Math.abs(value), usual)
    );
  }, 0);
  // Level, if going on for the whole way would gain next to nothing.
  return gain <= (target ? 1e-6 * (loss - target.loss) : 1e-9 * (startLoss - loss));
}

/** Whether the steep direction is done with, and it is the shallow one that holds the run back. */
function* isInValley(job: JobScope, path: Path, target: Target, rate: number): Job<boolean> {
  const { objective } = job;
  const { loss } = path,
    { length } = loss;
  const [first, last] = [loss[0] - target.loss, loss.at(-1)! - target.loss];
  let across: number, along: number;
  if (objective.formula) {
    const end = pointOf(path, -1);
    // A formula's valley bends as a rule, so its floor is a few times as long as the straight way.
    along = (0.2 * last) / distance(end, target.values) ** 2;
    across = yield* largestCurvature(job, end);
  } else ({ largest: across, smallest: along } = curvatureOf(objective, 1));
  // The steep part must be over, or the rate large enough to have crossed it.
  return (
    along > 0 && across > narrowness * along && (last < 0.1 * first || rate * across * length > 2)
  );
}

/** The loss falls with no minimum ahead, and has done so for long or far enough to show it. */
function isRunaway(path: Path): boolean {
  const { loss } = path;
  const isFar = distance(pointOf(path, -1)) > 100 * (1 + distance(pointOf(path, 0)));
  return loss.at(-1)! < loss[0] && (isFar || loss.length > 2 * patience);
}

/** Why the numbers stopped being finite. */
function brokenOff(stepper: Stepper): Ending {
  const loss = stepper.row(0);
  if (!loss.length) return unfinished(stepper.objective.formula ? 'undefined' : 'overflow');
  const last = loss.at(-1)!,
    next = stepper.latest.loss;
  // Numbers so large come from overflow, and not from leaving a formula's domain.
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
  target?: Target,
): Job<Ending> {
  const { formula, definition } = job.objective;
  const { path } = stepper;
  if (formula && isLost(path)) return { outcome: 'diverged' };
  if (formula && isLevel(stepper, path.loss[0], target) && (target || isStalled(path)))
    return unfinished('saddle');
  if (!target) return withNoTarget(job);
  const hasCorners = definition.loss.kinked || definition.penalty === 1 || formula?.hasCorners;
  if (hasCorners && plan.optimizer.rateless && isStalled(path)) return unfinished('corner');
  return unfinished((yield* isInValley(job, path, target, rate)) ? 'valley' : undefined);
}

/**
 * Among several minima, a run is judged by the one that it is heading for. That takes a search, which
 * can wait while the loss is still falling fast, or is too high to matter.
 */
function needsSearch(
  path: Path,
  seen: number,
  target: Target,
  plan: Plan,
  isEnd: boolean,
): boolean {
  const [before, now] = [seen, -1].map((step) => path.loss.at(step)! - target.loss);
  // Below a thousandth, the excess is not in the digits on show.
  const isHigh = now > 1e-3 * Math.abs(target.loss);
  if (plan.onlyBest && isHigh && now > 1e-7 * path.loss[0]) return false;
  const [first, last] = [0, -1].map((step) => distance(pointOf(path, step), target.values));
  return !target.unique || !(last <= 1e-4 * first || (isHigh && !isEnd && now < 0.99 * before));
}

/** Steps in ever longer rounds, looking after each at whether the outcome is clear. */
export function* runOut(job: JobScope, stepper: Stepper, plan: Plan, rate: number): Job<Ending> {
  const { objective } = job;
  const { formula, squared } = objective;
  const most = plan.steps + 1;
  const limit =
    squared && plan.optimizer.hasRateLimit && !plan.schedule
      ? curvatureOf(objective).maxRate
      : Infinity;
  let target = formula && !plan.onlyBest ? undefined : yield* targetNear(job);
  let jitterFrom: number | undefined;
  yield* placeNodes(job);
  launch(stepper, plan, into(objective.frame, plan.start), rate);
  for (let length = plan.exact ? most : 16, seen = 0; ; length *= 2) {
    const isLast = length >= most;
    schedule(stepper, plan, rate, length);
    const status = yield* stepper.walk(job, Math.min(length, most));
    // One line may fall for ever, towards a limit, though the loss has a minimum elsewhere.
    if (status === at.UNBOUNDED) return (yield* findBest(job)) ? unfinished() : withNoTarget(job);
    if (status === at.NOT_FINITE) return brokenOff(stepper);
    let { path } = stepper;
    const last = path.loss.length - 1;
    const [end, first, now] = [pointOf(path, -1), path.loss[0], path.loss[last]];
    objective.record.note({ values: end, loss: now });
    const mayMove = formula || target?.unique === false;
    if (mayMove && (!target || needsSearch(path, seen, target, plan, isLast || !!status)))
      target = yield* targetNear(job, end);
    target &&= movedTo(target, end, now);
    seen = last;
    const bar = target ? yield* barFor(job, target, first) : NaN;
    // The searches may have moved the memory.
    if (!path.loss.length) ({ path } = stepper);

    const hasStopped = !!status || (!plan.batchSize && isStalled(path));
    if (target) {
      const step = stepOfArrival(path, target, bar, plan.exact ? last : 0);
      if (step <= last - (hasStopped || plan.exact ? 0 : stay))
        return { ...(yield* arrived(job, target)), length: (plan.exact ? last : step) + 1 };
    }
    const isDiverging = isGrowing(path) || (last > 0 && rate > limit * (1 + 1e-12));
    if (isDiverging && (isLast || status)) return { outcome: 'diverged' };
    if (status === at.SINGULAR)
      return unfinished(
        formula && target && isLevel(stepper, first, target) ? 'saddle' : 'singular',
      );
    if (isDiverging) continue;
    const mayJitter = target && (isLast || last >= patience) && !plan.optimizer.rateless;
    jitterFrom = mayJitter && isJittering(path, target!) ? (jitterFrom ?? last) : undefined;
    if (jitterFrom && (isLast || last >= jitterProof * jitterFrom))
      return { outcome: 'oscillating', length: (plan.exact ? last : jitterFrom) + 1 };
    if (isLast || hasStopped || (!target && isRunaway(path)))
      return yield* shortfall(job, stepper, plan, rate, target);
  }
}

/** The same plan with no set number of steps, to see what becomes of it. */
export const openEnded = (plan: Plan): Plan => ({
  ...plan,
  exact: false,
  steps: Math.max(plan.affordable, plan.exact ? plan.steps : 0),
});

/** As `runOut`. Within a set number of steps a swing may look like growth or jitter, and luck like arrival, so those are checked. */
export function* judge(job: JobScope, stepper: Stepper, plan: Plan, rate: number): Job<Ending> {
  const ending = yield* runOut(job, stepper, plan, rate);
  const isClaim =
    ending.outcome === 'converged'
      ? plan.batchSize > 0
      : ending.outcome !== 'unfinished' && !ending.reason;
  if (!plan.exact || !isClaim) return ending;
  const longer = openEnded(plan);
  const { outcome } = yield* runOut(job, stepperFor(job.objective, job, longer), longer, rate);
  return outcome === ending.outcome ? ending : unfinished();
}

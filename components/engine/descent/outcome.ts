import * as at from '../../../assembly/state.js';
import { findBest } from '../best/best.js';
import { curvatureOf } from '../objective/curvature.js';
import { into, outOf } from '../objective/objective.js';
import {
  arrival,
  distance,
  isGrowing,
  isJittering,
  isStalled,
  pointOf,
  type Path,
} from './path.js';
import type { Plan } from './plan.js';
import type { JobScope } from '../objective/job.js';
import type { Best, Job, Line, Run } from '../types.js';
import type { Stepper } from '../objective/stepper.js';

/** `length` cuts the path short, where the walk went past its end. */
export type Verdict = Pick<Run, 'outcome' | 'reason'> & { length?: number };

/** Before this many steps, a swing or a slow start could pass for jitter or growth. */
const PATIENCE = 1000;

/** A path has arrived once it stays this many steps: noise or momentum may only be passing through. */
const STAY = 6;

const unfinished = (reason?: Run['reason']): Verdict => ({
  outcome: 'unfinished',
  ...(reason && { reason }),
});

/** The best line nearest to a scaled point, scaled. */
export function* targetNear(job: JobScope, near?: Line): Job<Best | undefined> {
  const { frame } = job.objective;
  const best = yield* findBest(job, near && outOf(frame, near));
  return best && { ...best, ...into(frame, best) };
}

/** Whether the steep direction is done with, and it is the shallow one that holds the run back. */
function* isInValley(job: JobScope, path: Path, target: Best, rate: number): Job<boolean> {
  const { objective } = job;
  const [, , loss] = path,
    { length } = loss;
  if (objective.formula) {
    const stride = rate * (yield* objective.formula.curvature(job, pointOf(path, 0), target));
    return stride > 0.02 && stride * length > 100;
  }
  const { largest, smallest } = curvatureOf(objective, 1);
  const left = (loss.at(-1)! - target.loss) / (loss[0] - target.loss);
  return smallest > 0 && largest > 500 * smallest && (left < 0.1 || rate * largest * length > 2);
}

/** The loss falls with no minimum ahead, and has done so for long or far enough to show it. */
function isRunaway(path: Path): boolean {
  const [, , loss] = path;
  const isFar = distance(pointOf(path, -1)) > 100 * (1 + distance(pointOf(path, 0)));
  return loss.at(-1)! < loss[0] && (isFar || loss.length > 2 * PATIENCE);
}

/** What to say of a path that has not arrived; nothing, if it may yet and there are steps left. */
function* judge(
  job: JobScope,
  stepper: Stepper,
  path: Path,
  target: Best | undefined,
  rate: number,
  isLast: boolean,
): Job<Verdict | undefined> {
  const hasStalled = isStalled(path);
  const isOver = isLast || hasStalled || (!target && isRunaway(path));
  if (!isOver && path[0].length < PATIENCE) return;
  if (isGrowing(path)) return isLast ? { outcome: 'diverged' } : undefined;
  if (target && !hasStalled && isJittering(path, target)) return { outcome: 'oscillating' };
  if (!isOver) return;
  if (hasStalled && job.objective.formula) {
    // A run that never moved may only have a tiny rate.
    const hasMoved = distance(pointOf(path, -1), pointOf(path, 0)) > 0;
    if (hasMoved || !stepper.latest.gradient.some(Boolean)) return unfinished('saddle');
  }
  if (!target) return unfinished('no-minimum');
  return unfinished((yield* isInValley(job, path, target, rate)) ? 'valley' : undefined);
}

/** Walks in ever longer rounds, looking after each at whether the outcome is clear. */
export function* follow(
  job: JobScope,
  stepper: Stepper,
  plan: Plan,
  rate: number,
  target?: Best,
): Job<Verdict> {
  const { formula } = job.objective;
  const most = plan.steps + 1;
  const lowest = target?.loss ?? Infinity;
  for (let length = plan.exact ? most : 16, seen = 0; ; length *= 2) {
    const isLast = length >= most;
    const status = yield* stepper.walk(job, Math.min(length, most));
    let path = stepper.rows;
    if (status === at.UNBOUNDED) return unfinished('no-minimum');
    if (status === at.NOT_FINITE) {
      const wasHuge = Math.abs(path[2].at(-1)!) > 1e50 || stepper.latest.loss === Infinity;
      return { outcome: 'diverged', reason: formula && !wasHuge ? 'undefined' : 'overflow' };
    }

    // Among several minima, the run is judged by the one that it is heading for.
    const end = pointOf(path, -1),
      last = path[0].length - 1;
    const isOnCourse =
      target?.unique &&
      !isLast &&
      !status &&
      distance(end, target) < 0.99 * distance(pointOf(path, seen), target);
    if ((formula || target?.unique === false) && !isOnCourse) {
      target = yield* targetNear(job, end);
      path = stepper.rows; // The search may have moved the memory.
      seen = 0;
    }
    const arrived = target ? arrival(path, target) : Infinity;
    if (arrived <= last - (isLast || status || isStalled(path) ? 0 : STAY)) {
      // Level ground that lies above a known minimum is a plateau.
      const isPlateau = !target!.unique && target!.loss - lowest > 1e-6 * Math.abs(path[2][0]);
      if (formula && isPlateau) return unfinished('saddle');
      return { outcome: 'converged', length: (plan.exact ? last : arrived) + 1 };
    }
    if (status === at.SINGULAR)
      return isGrowing(path) ? { outcome: 'diverged' } : unfinished('singular');
    const verdict = yield* judge(job, stepper, path, target, rate, isLast);
    if (verdict) return verdict;
    seen = last;
  }
}

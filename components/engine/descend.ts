import * as at from '../../assembly/state.js';
import { findBest } from './best.js';
import { into, outOf } from './objective.js';
import {
  arrival,
  distance,
  isGrowing,
  isJittering,
  isStalled,
  pointOf,
  turnsBack,
  type Path,
} from './outcome.js';
import { launch, type Plan } from './plan.js';
import { curvatureOf, defaultRate, roundRate } from './rate.js';
import type { Task } from './task.js';
import type { Best, Job, Line, Run } from './types.js';
import { Walker } from './walker.js';

type Verdict = Pick<Run, 'outcome' | 'reason'> & { length?: number };

/** The best line nearest to a scaled point, scaled. */
function* targetNear(task: Task, near?: Line): Job<Best | undefined> {
  const { frame } = task.objective;
  const best = yield* findBest(task, near && outOf(frame, near));
  return best && { ...best, ...into(frame, best) };
}

/** Whether the steep direction is done with, and it is the shallow one that holds the run back. */
function* isInValley(task: Task, path: Path, target: Best, rate: number): Job<boolean> {
  const { objective } = task;
  const [, , loss] = path;
  const left = (loss.at(-1)! - target.loss) / (loss[0] - target.loss);
  if (objective.formula) {
    const stride = rate * (yield* objective.formula.curvature(task, pointOf(path, 0), target));
    return stride > 0.02 && stride * loss.length > 100;
  }
  const { largest, smallest } = curvatureOf(objective, 1);
  return (
    smallest > 0 && largest > 500 * smallest && (left < 0.1 || rate * largest * loss.length > 2)
  );
}

/** Walks in ever longer rounds, looking after each at whether the outcome is clear. */
function* follow(
  task: Task,
  walker: Walker,
  plan: Plan,
  rate: number,
  target?: Best,
): Job<Verdict> {
  const { objective } = task;
  const { formula } = objective;
  const most = plan.steps + 1;
  for (let length = plan.exact ? most : 16, seen = 0; ; length *= 2) {
    const isLast = length >= most;
    const status = yield* walker.walk(task, Math.min(length, most));
    const losses = walker.rows[2];
    if (status === at.NOT_FINITE) {
      const isUndefined =
        formula && !(Math.abs(losses.at(-1)!) > 1e50) && walker.latest.loss !== Infinity;
      return { outcome: 'diverged', reason: isUndefined ? 'undefined' : 'overflow' };
    }
    if (status === at.UNBOUNDED) return { outcome: 'unfinished', reason: 'no-minimum' };

    // Among several minima, the run is judged by the one that it is heading for.
    const end = pointOf(walker.rows, -1);
    const isCloser =
      target && distance(end, target) < 0.99 * distance(pointOf(walker.rows, seen), target);
    if (
      (formula || target?.unique === false) &&
      (isLast || status || !isCloser || !target?.unique)
    ) {
      target = yield* targetNear(task, end);
      seen = 0;
    }
    const path = walker.rows;
    const arrived = target ? arrival(path, target, plan.exact ? path[0].length - 1 : seen) : -1;
    if (arrived >= 0) return { outcome: 'converged', length: arrived + 1 };
    if (status === at.SINGULAR) return { outcome: 'unfinished', reason: 'singular' };
    seen = path[0].length - 1;

    const hasStalled = isStalled(path);
    const isRunaway =
      !target &&
      path[2][seen] < path[2][0] &&
      (length > 2000 || distance(end) > 100 * (1 + distance(pointOf(path, 0))));
    if (!isLast && !hasStalled && !isRunaway && length < 1000) continue;
    if (isGrowing(path)) {
      if (isLast) return { outcome: 'diverged' };
    } else if (target && !hasStalled && isJittering(path, target)) {
      return { outcome: 'oscillating' };
    } else if (isLast || hasStalled || isRunaway) {
      const isLevel =
        formula &&
        hasStalled &&
        (distance(end, pointOf(path, 0)) > 0 || !walker.latest.gradient.some(Boolean));
      const reason = isLevel
        ? 'saddle'
        : !target
          ? 'no-minimum'
          : (yield* isInValley(task, path, target, rate))
            ? 'valley'
            : undefined;
      return reason ? { outcome: 'unfinished', reason } : { outcome: 'unfinished' };
    }
  }
}

export function* descend(task: Task, plan: Plan): Job<Run> {
  const { objective } = task;
  const { frame, formula, settings } = objective;
  const start = into(frame, plan.start);
  const walker = new Walker(objective, task, plan.steps + 1);
  task.expected = plan.steps * plan.stepCost + (objective.squared ? 0 : 200 * objective.passCost);
  const target = yield* targetNear(task, formula && start);
  let rate =
    plan.rate ?? (yield* defaultRate(task, walker, plan.optimizer, plan.batchSize, start, target));
  let verdict: Verdict;
  // No bound on a formula's curvature holds everywhere, so a default rate is proved by its run.
  for (let retries = plan.rate || !target ? 0 : 8; ; rate = roundRate(rate / 4)) {
    launch(walker, plan, start, rate);
    verdict = yield* follow(task, walker, plan, rate, target);
    if (verdict.outcome !== 'diverged' || !retries--) break;
  }

  const { length = walker.rows[0].length || 1, ...outcome } = verdict;
  const isRecorded = walker.rows[0].length > 0;
  walker.state.view[at.LENGTH] = length;
  const isPlain = objective.squared && plan.optimizer.rule === 'batch' && !plan.batchSize;
  const zigzags = isPlain
    ? rate * curvatureOf(objective, settings.loss.bend(0, 0, 0)).largest > 1
    : turnsBack(walker.rows);
  const rows: Float64Array[] = [];
  for (const row of [0, 1, 2]) {
    rows.push(new Float64Array(walker.rows[row]));
    yield* task.spend(3 * length);
  }
  const [w, b, loss] = rows;
  if (settings.scaling !== 'none') {
    const { centre, spread } = frame,
      fixed = settings.fix.w;
    for (let step = 0; step < length; step++)
      b[step] -= (w[step] = fixed ?? w[step] / spread) * centre;
  }
  // The start is there as it was given, even where the loss has no value.
  w[0] = plan.start.w;
  b[0] = plan.start.b;
  if (!isRecorded) loss[0] = walker.latest.loss;
  return { w, b, loss, rate, zigzags, ...outcome };
}

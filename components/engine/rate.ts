import { curvatureOf } from './curvature.js';
import type { Plan } from './plan.js';
import type { Task } from './task.js';
import type { Best, Job, Line } from './types.js';
import type { Walker } from './walker.js';

/** Rounded to one digit, so that it reads well and holds still while a point is dragged. */
export const roundRate = (rate: number): number =>
  rate > 0 && rate < Infinity ? +rate.toPrecision(1) : 0.1;

export function* defaultRate(
  task: Task,
  walker: Walker,
  { optimizer, batchSize }: Plan,
  start: Line,
  best?: Best,
): Job<number> {
  const { objective } = task;
  const { formula, settings } = objective;
  const { loss } = yield* walker.measure(task, start);
  const bend = settings.loss.bend(best?.loss ?? 0, loss, settings.delta);
  const curvature = formula
    ? yield* formula.curvature(task, start, best)
    : curvatureOf(objective, bend).largest;
  const excess = Math.max(loss - (best?.loss ?? 0), 0.01 * Math.abs(loss)) || 1;
  const batchCurvature = () =>
    (formula ? 3 * curvature : bend * (objective.furthestX ** 2 + 1)) / batchSize;
  return roundRate(
    optimizer.rate({ curvature, batchCurvature, reach: Math.sqrt((2 * excess) / curvature) }),
  );
}

import { curvatureOf } from '../objective/curvature.js';
import type { Plan } from './plan.js';
import type { JobScope } from '../objective/job.js';
import type { Best, Job, Line } from '../types.js';
import type { Stepper } from '../objective/stepper.js';

/** Rounded to one digit, so that it reads well and holds still while a point is dragged. */
export const roundRate = (rate: number): number =>
  rate > 0 && rate < Infinity ? +rate.toPrecision(1) : 0.1;

export function* defaultRate(
  job: JobScope,
  stepper: Stepper,
  { optimizer, batchSize }: Plan,
  start: Line,
  best?: Best,
): Job<number> {
  const { objective } = job;
  const { formula, definition } = objective;
  const { loss } = yield* stepper.measure(job, start);
  const bend = definition.loss.bend(best?.loss ?? 0, loss, definition.delta);
  const curvature = formula
    ? yield* formula.curvature(job, start, best)
    : curvatureOf(objective, bend).largest;
  const excess = Math.max(loss - (best?.loss ?? 0), 0.01 * Math.abs(loss)) || 1;
  const batchCurvature = () =>
    (formula ? 3 * curvature : bend * (objective.furthestX ** 2 + 1)) / batchSize;
  return roundRate(
    optimizer.rate({ curvature, batchCurvature, reach: Math.sqrt((2 * excess) / curvature) }),
  );
}

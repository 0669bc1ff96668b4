import * as at from '../../assembly/state.js';
import type { Objective } from './objective.js';
import type { OptimizerRow } from './tables.js';
import type { Task } from './task.js';
import type { Best, Curvature, Job, Line } from './types.js';
import type { Walker } from './walker.js';

/** The curvatures of a line's loss, where the loss of one error bends by `bend`. */
export function curvatureOf({ frame: { slots } }: Objective, bend: number): Curvature {
  const mean = slots[at.MEAN_X],
    variance = slots[at.VARIANCE];
  const alongW = variance + mean * mean;
  let largest = slots[at.UNIT_W] ? alongW : 1,
    smallest = largest;
  if (slots[at.UNIT_W] && slots[at.UNIT_B]) {
    largest = (alongW + 1) / 2 + Math.hypot((alongW - 1) / 2, mean);
    smallest = variance / largest;
  }
  if (!slots[at.COUNT]) bend = 0;
  return { largest: bend * largest, smallest: bend * smallest, maxRate: 2 / (bend * largest) };
}

/** Rounded to one digit, so that it reads well and holds still while a point is dragged. */
export const roundRate = (rate: number): number =>
  rate > 0 && rate < Infinity ? +rate.toPrecision(1) : 0.1;

export function* defaultRate(
  task: Task,
  walker: Walker,
  optimizer: OptimizerRow,
  batchSize: number,
  start: Line,
  best?: Best,
): Job<number> {
  const { objective } = task;
  const { formula, settings, frame } = objective;
  const { loss } = yield* walker.measure(task, start);
  const bend = settings.loss.bend(best?.loss ?? 0, loss, settings.delta);
  const curvature = formula
    ? yield* formula.curvature(task, start, best)
    : curvatureOf(objective, bend).largest;
  const excess = Math.max(loss - (best?.loss ?? 0), 0.01 * Math.abs(loss)) || 1;
  const batchCurvature = () => {
    const furthest = Math.max(
      ...objective.extents.x.map((x) => Math.abs(x - frame.centre) / frame.spread),
    );
    return (formula ? 3 * curvature : bend * (furthest ** 2 + 1)) / batchSize;
  };
  return roundRate(
    optimizer.rate({ curvature, batchCurvature, reach: Math.sqrt((2 * excess) / curvature) }),
  );
}

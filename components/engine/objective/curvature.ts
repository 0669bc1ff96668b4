import * as at from '../../../assembly/state.js';
import type { JobScope } from './job.js';
import type { Objective } from './objective.js';
import { Stepper } from './stepper.js';
import type { Curvature, Job, Line } from '../types.js';

/** The curvatures of a line's loss, where the loss of one error bends by `bend`: by default, as squared error does. */
export function curvatureOf(
  { frame: { slots }, definition }: Objective,
  bend = definition.loss.bend(0, 0, 0),
): Curvature {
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

/**
 * About the largest second derivative of a formula's loss at a point, from differences of its
 * gradient. They are wide, so that a corner counts as a tight bend and not as an infinite one.
 */
export function* largestCurvature(job: JobScope, point: Line): Job<number> {
  const { free, frame } = job.objective;
  const stepper = new Stepper(job.objective, job);
  const { gradient } = yield* stepper.measure(job, point);
  const changes = [];
  for (const place of free) {
    const name = place ? 'b' : 'w',
      scale = frame.slots[at.UNIT_W + place];
    const step =
      0.01 *
      (Math.abs(point[name]) > 1e-9 * scale ? Math.min(Math.abs(point[name]), scale) : scale);
    const moved = yield* stepper.measure(job, { ...point, [name]: point[name] + step });
    changes.push(...moved.gradient.map((slope, axis) => (slope - gradient[axis]) / step));
  }
  return Math.hypot(...changes);
}

import * as at from '../../../assembly/state.js';
import { svd } from '../algebra/svd.js';
import { Triangle } from '../algebra/triangle.js';
import type { Curvature, Job } from '../types.js';
import { fuzzOf } from './design.js';
import { into, outOf, type Units, type Vector } from './frame.js';
import type { JobScope } from './job.js';
import type { Objective } from './objective.js';
import { Stepper } from './stepper.js';

/** Rows whose squares add up to a linear model's second derivatives in its free parameters, over `bend`. */
function curvatureRows(objective: Objective, units: Units, bend: number): number[][] {
  const { free, definition } = objective;
  const penalties = definition.penalty === 2 ? free : [];
  return [
    ...objective.rowsIn(units).map((row) => free.map((place) => row[place])),
    ...penalties.map((own) =>
      free.map((place) => +(place === own) * Math.sqrt((2 * definition.lambdas[own]) / bend)),
    ),
  ];
}

/** The curvatures of a linear model's loss, where the loss of one error bends by `bend`: by default, as squared error does. */
export function curvatureOf(
  objective: Objective,
  bend = objective.definition.loss.bend(0, 0, 0),
): Curvature {
  const { frame, free, points, definition } = objective;
  const { slots } = frame;
  if (definition.loss.summed) bend *= points.count;
  let largest: number, smallest: number;
  if (objective.isPlainLine) {
    const mean = slots[at.MEAN_X],
      variance = slots[at.VARIANCE];
    const alongW = variance + mean * mean;
    largest = smallest = slots[at.UNIT_W] ? alongW : 1;
    if (free.length === 2) {
      largest = (alongW + 1) / 2 + Math.hypot((alongW - 1) / 2, mean);
      smallest = variance / largest;
    }
  } else {
    // Only a ridge makes their ratio depend on the bend.
    const key = definition.penalty === 2 ? bend || 1 : 1;
    const stretches = (objective.stretches ??= new Map<number, number[]>());
    if (!stretches.has(key)) {
      if (stretches.size > 16) stretches.clear(); // Under `mae`, each start has a bend of its own.
      const rows = curvatureRows(objective, frame, key);
      const all = svd(free.map((_, column) => rows.map((row) => row[column])));
      stretches.set(key, [all[0]?.value ?? 1, all.at(-1)?.value ?? 1]);
    }
    [largest, smallest] = stretches.get(key)!.map((value) => value ** 2);
  }
  if (!points.count) bend = 0;
  return { largest: bend * largest, smallest: bend * smallest, maxRate: 2 / (bend * largest) };
}

/** Scaled directions in which a linear model's loss is a round bowl. A formula just has its free parameters. */
export function roundBasis(objective: Objective): Vector[] {
  const { free, scales, frame, centredUnits, design } = objective;
  const spread = (parts: Vector) => scales.map((_, place) => parts[free.indexOf(place)] ?? 0);
  if (objective.formula || !free.length)
    return free.map((own) => spread(free.map((place) => +(place === own))));
  const rows = curvatureRows(objective, centredUnits, 2 * (objective.factor || 1)).map((row) => [
    ...row,
    0,
  ]);
  const { determined, idle } = Triangle.of(rows, fuzzOf(design, free)).directions;
  return [...determined, ...idle].map(({ direction }) =>
    into(frame, outOf(centredUnits, spread(direction))).map((part) => part * scales.at(-1)!),
  );
}

/**
 * About the largest second derivative of a formula's loss at a point, from differences of its
 * gradient. They are wide, so that a corner counts as a tight bend and not as an infinite one.
 */
export function* largestCurvature(job: JobScope, point: Vector): Job<number> {
  const { free, scales } = job.objective;
  const stepper = new Stepper(job.objective, job);
  const { gradient } = yield* stepper.measure(job, point);
  let largest = 0;
  for (const place of free) {
    const [size, scale] = [Math.abs(point[place]), scales[place]];
    // Long enough to outweigh rounding, and short enough to be local.
    const step = 0.01 * (size > 1e-9 * scale ? Math.min(size, scale) : scale);
    const moved = yield* stepper.measure(
      job,
      point.map((value, other) => (other === place ? value + step : value)),
    );
    largest = Math.hypot(
      largest,
      ...moved.gradient.map((slope, other) => (slope - gradient[other]) / step),
    );
  }
  return largest;
}

// Whether a computer's numbers can find a linear model's best fit, and hold it.
import type { Vector } from '../objective/frame.js';
import type { Objective } from '../objective/objective.js';
import { columnOf } from '../objective/points.js';
import type { Linearizer } from '../search/linearizer.js';
import type { Job } from '../types.js';
import type { Measured } from './record.js';

/** How many of a polynomial's free parameters its different values of x can determine. */
export function placesFor({ points, free, definition }: Objective): number {
  const seen = new Set<number>();
  // With the intercept held, the curve cannot move at 0.
  const counts = (x: number) => x || definition.held.at(-1) === undefined;
  columnOf(points, 0).some((x) => counts(x) && seen.add(x).size >= free.length);
  return seen.size;
}

/** How firmly the penalty holds a parameter, as a ridge row would against errors the size of y's. */
function holdOn({ points, factor, deviationY, definition }: Objective, place: number): number {
  const lambda = definition.lambdas[place] / factor;
  const hold = definition.penalty === 1 ? lambda / (deviationY || 1) : Math.sqrt(lambda);
  return Math.sqrt(points.count) * hold;
}

/** Whether a polynomial's powers can be told apart. If not, a search has left out a way down. */
export function* isResolved(
  points: Linearizer,
  columns: Vector,
  values: Vector,
  places: number,
): Job<boolean> {
  const { objective } = points.job;
  const holds = columns.map((place) => holdOn(objective, place));
  const triangle = (yield* points.factor(values, columns)).drawnTo(holds);
  const needed = objective.definition.penalty ? triangle.unknowns : places;
  return triangle.isRegular || triangle.directions.determined.length >= needed;
}

/** Whether large terms cancel, so that their rounding shows in the loss. Only a polynomial has `places`. */
export function isSwamped(objective: Objective, fit: Measured, places: number): boolean {
  const { deviationY, sizeOfY, definition, design, points } = objective;
  // A perfect fit has no loss to compare with, so its rounding is held to a share of y's deviation.
  // That is strict unless the design, in which less cancels, shows that no real loss could hide in it.
  const leastError = places < points.count ? Math.abs(design.triangle.at(-1)!.at(-1)!) : 0;
  const share = places && (definition.penalty || leastError > 1e-9 * deviationY) ? 1e-7 : 1e-3;
  // The noise is a worst case: within this much of it, the loss still keeps three digits.
  return (
    objective.noiseAt(fit) > 0.1 * fit.loss &&
    objective.termsAt(fit.values) > (share / Number.EPSILON) * deviationY + 10 * sizeOfY
  );
}

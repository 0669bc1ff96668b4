// What a drawing asks of columns of numbers.
import type { Range } from '../../engine/types.js';
import { summaryOf } from '../../scene/column-summary.js';
import type { Columns, Point } from '../../scene/dataset.js';
import type { Ready } from '../../scene/snapshot.js';

/** The least range that holds some columns and values. */
export function extentOf(...parts: (Float64Array | number)[]): Range {
  const extents = parts.map((part) =>
    typeof part === 'number' ? [part, part] : summaryOf(part).extent,
  );
  return [Math.min(...extents.map(([lo]) => lo)), Math.max(...extents.map(([, hi]) => hi))];
}

/** The training points, and the test points if there are any. */
export const setsOf = ({ training, test }: Ready): Columns[] =>
  test?.y.length ? [training, test] : [training];

/** A value for each feature: those that are `given`, and the training points' mean for the rest. */
export const withMeans = ({ training }: Ready, given: Partial<Record<number, number>>): number[] =>
  training.features.map((column, j) => given[j] ?? summaryOf(column).mean);

/** A column for each feature: those that are `given`, and the mean all the way down the rest. */
export function columnsWithMeans(
  { training }: Ready,
  given: Record<number, Float64Array>,
): Float64Array[] {
  const [{ length }] = Object.values(given);
  return training.features.map(
    (column, j) => given[j] ?? new Float64Array(length).fill(summaryOf(column).mean),
  );
}

export const columnsOf = (points: readonly Point[]): Columns => ({
  features: points[0].x.map((_, j) => Float64Array.from(points, ({ x }) => x[j])),
  y: Float64Array.from(points, ({ y }) => y),
});

/** `count` even steps along a range, with both ends. */
export const stepsAlong = ([lo, hi]: Range, count: number): Float64Array =>
  new Float64Array(count + 1).map((_, step) => lo + ((hi - lo) * step) / count);

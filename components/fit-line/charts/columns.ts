// What a drawing asks of columns of numbers. No column is ever changed, so answers keep.
import type { Range } from '../../engine/types.js';
import type { Columns, Point } from '../../scene/dataset.js';
import type { Ready } from '../../scene/snapshot.js';

const summaries = new WeakMap<Float64Array, { mean: number; extent: Range }>();

/** Its state is in plain variables, which the compiler can keep unboxed when it takes over within the loop. */
function summarize(column: Float64Array): { mean: number; extent: Range } {
  // Summed from the first value, so that a column far from zero loses no digits.
  const first = column.length ? column[0] : 0;
  let lo = Infinity,
    hi = -Infinity,
    sum = 0;
  for (let i = 0; i < column.length; i++) {
    const value = column[i];
    if (!Number.isFinite(value)) continue;
    if (value < lo) lo = value;
    if (value > hi) hi = value;
    sum += value - first;
  }
  return { mean: first + sum / (column.length || 1), extent: [lo, hi] };
}

/** The extent is of the finite values. With none it runs backwards, from ∞ to −∞. */
export function summaryOf(column: Float64Array): { mean: number; extent: Range } {
  if (!summaries.has(column)) summaries.set(column, summarize(column));
  return summaries.get(column)!;
}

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

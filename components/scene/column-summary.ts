// No column of numbers is ever changed, so its mean and extent keep.
import type { Range } from '../engine/types.js';

const summaries = new WeakMap<Float64Array, { mean: number; extent: Range }>();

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

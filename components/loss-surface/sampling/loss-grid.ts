import { clamp } from '../../plot/plane.js';

/** The loss over a domain, row by row from b's lo; along a cut there is one row. */
export interface LossGrid {
  losses: Float64Array;
  columns: number;
  /** The ends of the colour ramp and of the loss axis. Both are NaN where nothing is defined. */
  low: number;
  top: number;
  /** The least of the cells themselves. */
  least: number;
}

/** Keeps a share of 1 inside the last cell, so that it has a neighbour to interpolate towards. */
const justUnderOne = 1 - 1e-9;
/** The scale ends this many typical spreads from the median loss: past any bowl's rim. */
const outlierReach = 30;

/** The loss at shares of the way along w and b, between the four cells around them. */
export function lossAt({ losses, columns }: LossGrid, w: number, b: number): number {
  const rows = losses.length / columns;
  const x = clamp(w, 0, justUnderOne) * (columns - 1);
  const y = clamp(b, 0, justUnderOne) * (rows - 1);
  const at = (y | 0) * columns + (x | 0);
  const near = losses[at] + (x % 1) * (losses[at + 1] - losses[at]);
  if (rows < 2) return near;
  return (
    near +
    (y % 1) *
      (losses[at + columns] + (x % 1) * (losses[at + columns + 1] - losses[at + columns]) - near)
  );
}

/** `known` is the least loss, where that lies between the cells. */
export function lossGrid(losses: Float64Array, columns: number, known = Infinity): LossGrid {
  let least = Infinity;
  let high = -Infinity;
  const some = [];
  // About 256 cells give the quantiles; an odd stride does not fall in step with the columns.
  const stride = (losses.length >> 8) | 1;
  for (let i = 0; i < losses.length; i++) {
    const loss = losses[i];
    // Larger losses could overflow when they are subtracted.
    if (!(Math.abs(loss) < 1e300)) continue;
    if (loss < least) least = loss;
    if (loss > high) high = loss;
    if (i % stride === 0) some.push(loss);
  }
  let low = Math.min(least, known);
  if (high < low) return { losses, columns, least, low: NaN, top: NaN };
  // Where a formula shoots up or down, the scale is set by the rest of the domain.
  const sorted = new Float64Array(some).sort();
  const [lower, middle] = [0.05, 0.5].map((share) => sorted[Math.floor(share * sorted.length)]);
  const reach = outlierReach * (middle - lower) || Infinity;
  low = Math.max(low, middle - reach || low);
  high = Math.min(high, middle + reach || high);
  return {
    losses,
    columns,
    least,
    low,
    // A surface that is level to within rounding still needs a scale.
    top: high - low > 1e-14 * Math.abs(low) ? high : low + (Math.abs(low) || 1),
  };
}

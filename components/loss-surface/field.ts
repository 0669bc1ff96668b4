import { clamp } from '../plot/plane.js';

/** The loss over a window, row by row from b's lo; along a cut there is one row. */
export interface Field {
  losses: Float64Array;
  columns: number;
  /** The ends of the colour ramp and of the loss axis. Both are NaN where nothing is defined. */
  low: number;
  top: number;
}

/** The loss at shares of the way along w and b, between the four cells around them. */
export function lossAt({ losses, columns }: Field, w: number, b: number): number {
  const rows = losses.length / columns;
  const x = clamp(w, 0, 1 - 1e-9) * (columns - 1);
  const y = clamp(b, 0, 1 - 1e-9) * (rows - 1);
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
export function fieldOf(losses: Float64Array, columns: number, known = Infinity): Field {
  let low = known;
  let high = -Infinity;
  const some = [];
  const stride = (losses.length >> 8) | 1;
  for (let i = 0; i < losses.length; i++) {
    const loss = losses[i];
    if (!(Math.abs(loss) < 1e300)) continue;
    if (loss < low) low = loss;
    if (loss > high) high = loss;
    if (i % stride === 0) some.push(loss);
  }
  if (high < low) return { losses, columns, low: NaN, top: NaN };
  // Where a formula shoots up or down, the scale is set by the rest of the window.
  const sorted = new Float64Array(some).sort();
  const [lower, middle] = [0.05, 0.5].map((share) => sorted[Math.floor(share * sorted.length)]);
  const reach = 30 * (middle - lower) || Infinity;
  low = Math.max(low, middle - reach || low);
  high = Math.min(high, middle + reach || high);
  return {
    losses,
    columns,
    low,
    top: high - low > 1e-14 * Math.abs(low) ? high : low + (Math.abs(low) || 1),
  };
}

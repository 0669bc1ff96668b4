import type { Range } from '../../engine/types.js';
import { clamp } from '../../plot/plane.js';
import { perAxis } from '../section/section.js';

/** The loss over a domain, row by row from the bottom; along a cut there is one row. */
export interface LossGrid {
  losses: Float64Array;
  columns: number;
  /** The ends of the colour ramp and of the loss axis. Both are NaN where nothing is defined. */
  low: number;
  top: number;
  /** The least of the cells themselves. */
  least: number;
  /** The loss with its penalty, where this grid leaves that out. */
  whole?: LossGrid;
}

/** Keeps a share of 1 inside the last cell, so that it has a neighbour to interpolate towards. */
const justUnderOne = 1 - 1e-9;
/** The scale ends this many typical spreads from the median loss: past any bowl's rim. */
const outlierReach = 30;

/** The loss at shares of the way across and up, between the four cells around them. */
export function lossAt({ losses, columns }: LossGrid, across: number, up: number): number {
  const rows = losses.length / columns;
  const x = clamp(across, 0, justUnderOne) * (columns - 1);
  const y = clamp(up, 0, justUnderOne) * (rows - 1);
  const at = (y | 0) * columns + (x | 0);
  const share = x - (x | 0);
  const near = losses[at] + share * (losses[at + 1] - losses[at]);
  if (rows < 2) return near;
  const far = losses[at + columns] + share * (losses[at + columns + 1] - losses[at + columns]);
  return near + (y - (y | 0)) * (far - near);
}

/** Larger losses could overflow when they are subtracted. */
const isUsable = (loss: number): boolean => Math.abs(loss) < 1e300;

function extentOf(losses: Float64Array): Range {
  // Made before the loop: made after it, V8 drops the loop's optimized code again and again.
  const extent: [number, number] = [Infinity, -Infinity];
  for (let i = 0; i < losses.length; i++) {
    const loss = losses[i];
    if (loss < extent[0] && isUsable(loss)) extent[0] = loss;
    if (loss > extent[1] && isUsable(loss)) extent[1] = loss;
  }
  return extent;
}

/** `known` is the least loss, where that lies between the cells. */
export function lossGrid(losses: Float64Array, columns: number, known = Infinity): LossGrid {
  const [least, greatest] = extentOf(losses);
  let high = greatest;
  const some = [];
  // About 256 cells give the quantiles; an odd stride does not fall in step with the columns.
  const stride = (losses.length >> 8) | 1;
  for (let i = 0; i < losses.length; i += stride) if (isUsable(losses[i])) some.push(losses[i]);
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

/** Cells a side that are enough to trace lines on a surface in motion. */
export const movingCells = 61;

/** The same surface, on no more cells than that. */
export function thinned(grid: LossGrid): LossGrid {
  if (grid.losses.length <= movingCells ** 2) return grid;
  const losses = new Float64Array(movingCells ** 2);
  for (let row = 0, last = movingCells - 1; row <= last; row++)
    for (let column = 0; column <= last; column++)
      losses[row * movingCells + column] = lossAt(grid, column / last, row / last);
  return { ...grid, losses, columns: movingCells };
}

/** The bottom of the paraboloid through a cell and its eight neighbours, in cells from it, if it has one. */
export function vertexOf(at: (across: number, up: number) => number) {
  const [x, y] = [(at(1, 0) - at(-1, 0)) / 2, (at(0, 1) - at(0, -1)) / 2];
  const [xx, yy] = [at(1, 0) + at(-1, 0) - 2 * at(0, 0), at(0, 1) + at(0, -1) - 2 * at(0, 0)];
  const xy = (at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)) / 4;
  const determinant = xx * yy - xy * xy;
  if (!(xx > 0 && determinant > 1e-12 * xx * yy)) return;
  const shift = [(xy * y - yy * x) / determinant, (xy * x - xx * y) / determinant] as const;
  return { shift, loss: at(0, 0) + (x * shift[0] + y * shift[1]) / 2 };
}

/** The lowest place of a grid, in shares of its sides, unless the ground falls on beyond an edge. */
export function gridBottom({ losses, columns, least }: LossGrid, isQuadratic: boolean) {
  const cell = losses.indexOf(least);
  const sides = [columns - 1, losses.length / columns - 1];
  const found = [cell % columns, Math.floor(cell / columns)];
  const near = perAxis((axis) => clamp(found[axis], 1, sides[axis] - 1));
  const vertex = vertexOf((across, up) => losses[(near[1] + up) * columns + near[0] + across]);
  // Any other shape is like a paraboloid only close by.
  const isSound = vertex && (isQuadratic || Math.hypot(...vertex.shift) < 1);
  const shares = perAxis(
    (axis) => (isSound ? near[axis] + vertex.shift[axis] : found[axis]) / sides[axis],
  );
  if (shares.every((share) => share > 0 && share < 1))
    return { shares, loss: isSound ? Math.min(vertex.loss, least) : least };
}

/** The losses all round the edge that are defined, the least first. */
export function edgeLosses({ losses, columns }: LossGrid): Float64Array {
  const edge: number[] = [];
  const last = losses.length - 1;
  for (let cell = 0; cell < columns; cell++) edge.push(losses[cell], losses[last - cell]);
  for (let cell = columns; cell < last; cell += columns) edge.push(losses[cell - 1], losses[cell]);
  return new Float64Array(edge.filter(Number.isFinite)).sort();
}

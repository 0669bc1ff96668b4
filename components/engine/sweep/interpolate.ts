// A formula's squared error is smooth over most of a sweep, so a few exact values give the rest.
import type { Job, Range } from '../types.js';
import { boundsOf } from './bounds.js';
import { interpolateTile, tolerance, type Tile } from './chebyshev.js';
import { cellAt } from './lattice.js';
import type { Sweeper } from './sweeper.js';

/** Nodes along a side: enough to see how fast the series falls off, and so many that the series costs as much as it saves. */
const nodes = { fewest: 14, most: 192 };
/** Halves of a side this short would need nearly as many nodes as they have cells. */
const shortestSide = 32;

/** How many nodes along each side of a tile are sure to see every feature of the loss. */
function nodesToSee({ job: { objective }, lattice }: Sweeper, tile: Tile): number[] {
  const { formula, definition, deviationY } = objective;
  const { cell, line, upright } = lattice;
  const steps = upright ? [line, cell] : [cell, line];
  const halves = tile.map(([, count]) => (count - 1) / 2);
  const [column, row] = tile.map(([first], axis) => first + halves[axis]);
  const directions = steps.map((step, axis) => step.map((part) => part * halves[axis]));
  const middle = upright ? cellAt(lattice, row, column) : cellAt(lattice, column, row);
  const box = middle.map((value, place): Range => {
    // With room for rounding, which may put a pole or a corner on the last cell.
    const reach = Math.abs(directions[0][place]) + Math.abs(directions[1][place]);
    const slack = 1e-14 * (reach + Math.abs(lattice.origin[place]) + Math.abs(value));
    return [value - reach - slack, value + reach + slack];
  });
  for (let feature = 0; feature < definition.features; feature++)
    box.push(objective.extentOf(feature));
  return directions.map((direction) => {
    const { lo, hi, degree } = boundsOf(formula!.terms, box, direction);
    // A constant misses by at least y's deviation, so a model that is nearly one has a level loss.
    if (hi - lo <= tolerance * deviationY) return 1;
    // Squaring doubles the degree.
    return Math.max(Math.ceil(2 * degree), nodes.fewest);
  });
}

/** Fills a sweep's result: by interpolation on the tiles that allow it, and exactly on the rest. */
export function* interpolate(sweeper: Sweeper): Job<void> {
  const { width, height } = sweeper;
  /** The nodes that may still go to waste, so that a rough loss costs little more than its cells. */
  let credit = (width * height) / 3;

  /** Leaves a tile alone if no part of it can be interpolated, as long lines are the quicker. */
  function* cover(tile: Tile): Job<boolean> {
    const cells = tile.map(([, count]) => count);
    yield* sweeper.job.spend(5000);
    for (let needs: number[] | undefined = nodesToSee(sweeper, tile); needs;) {
      const fits = needs.map((need, axis) => need <= Math.min(nodes.most, 0.75 * cells[axis]));
      const [across, up] = cells.map((count, axis) =>
        fits[axis] || count <= shortestSide ? 0 : count,
      );
      if (across || up) return yield* halve(tile, +(up > across));
      const sizes: number[] = needs.map((need, axis) => (fits[axis] ? need : cells[axis]));
      const cost = sizes[0] * sizes[1];
      if (!fits.includes(true) || cost > credit) return false;
      needs = yield* interpolateTile(sweeper, tile, sizes);
      credit += (needs ? 0 : (cells[0] * cells[1]) / 2) - cost;
    }
    return true;
  }

  function* halve(tile: Tile, axis: number): Job<boolean> {
    const [first, count] = tile[axis];
    const halves: Tile[] = [[...tile], [...tile]];
    halves[0][axis] = [first, count >> 1];
    halves[1][axis] = [first + (count >> 1), count - (count >> 1)];
    const left: Tile[] = [];
    for (const half of halves) if (!(yield* cover(half))) left.push(half);
    if (left.length === 1) yield* sweeper.fill(...left[0]);
    return left.length < 2;
  }

  const whole: Tile = [
    [0, width],
    [0, height],
  ];
  if (!(yield* cover(whole))) yield* sweeper.fill(...whole);
}

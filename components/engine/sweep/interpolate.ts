// A formula's squared error is smooth over most of a sweep, so a few exact values give the rest.
import type { Job, Range } from '../types.js';
import { boundsOf, type Bounds } from './bounds.js';
import { interpolateTile, probe, tolerance, type Tile } from './chebyshev.js';
import { cellAt } from './lattice.js';
import type { Sweeper } from './sweeper.js';

/** Nodes along a side: enough to judge the series by, and so many that it costs as much as it saves. */
const nodes = { fewest: 8, most: 192, perCell: 0.75 };
/** Halves of a side this short would need nearly as many nodes as they have cells. */
const shortestSide = 32;

/** The model's bounds along each side of a tile. */
function boundsOn({ job: { objective }, lattice }: Sweeper, tile: Tile): Bounds[] {
  const { formula, definition } = objective;
  const { cell, line, upright } = lattice;
  const steps = upright ? [line, cell] : [cell, line];
  const halves = tile.map(([, count]) => (count - 1) / 2);
  const [column, row] = tile.map(([first], axis) => first + halves[axis]);
  const directions = steps.map((step, axis) => step.map((part) => part * halves[axis]));
  const middle = cellAt(lattice, column, row);
  const box = middle.map((value, place): Range => {
    // With room for rounding, which may put a pole or a corner on the last cell.
    const reach = Math.abs(directions[0][place]) + Math.abs(directions[1][place]);
    const slack = 1e-14 * (reach + Math.abs(lattice.origin[place]) + Math.abs(value));
    return [value - reach - slack, value + reach + slack];
  });
  for (let feature = 0; feature < definition.features; feature++)
    box.push(objective.extentOf(feature));
  return directions.map((direction) => boundsOf(formula!.terms, box, direction));
}

/** How many nodes along a side are sure to see every feature of the loss. */
function nodesToSee({ lo, hi, degree }: Bounds, deviationY: number): number {
  // A constant misses by at least y's deviation, so a model that is nearly one has a level loss.
  if (hi - lo <= (tolerance / 2) * deviationY) return 1;
  // Squaring doubles the degree.
  return Math.max(Math.ceil(2 * degree), nodes.fewest);
}

function fillExactly(sweeper: Sweeper, tile: Tile): Job<void> {
  const { isMonotone } = boundsOn(sweeper, tile)[+!!sweeper.lattice.upright];
  const mayRest = isMonotone && sweeper.job.objective.definition.features === 1;
  return sweeper.fill(...tile, mayRest ? 'sweepMonotone' : 'sweepFormula');
}

/** Fills a sweep's result: by interpolation on the tiles that allow it, and exactly on the rest. */
export function* interpolate(sweeper: Sweeper): Job<void> {
  const { width, height } = sweeper;
  const { deviationY, definition } = sweeper.job.objective;
  /** The nodes that may still go to waste, so that a rough loss costs little more than its cells. */
  let credit = (width * height) / 4;

  /** Leaves a tile alone if no part of it can be interpolated, as long lines are the quicker. */
  function* cover(tile: Tile): Job<boolean> {
    const cells = tile.map(([, count]) => count);
    const most = cells.map((count) => Math.min(nodes.most, Math.floor(nodes.perCell * count)));
    const needs = boundsOn(sweeper, tile).map((bounds) => nodesToSee(bounds, deviationY));
    yield* sweeper.job.spend(5000);
    const isRough = (axis: number) => !(needs[axis] <= most[axis]);
    const longest = (isWanted: (axis: number) => boolean) =>
      (cells[1] > cells[0] ? [1, 0] : [0, 1]).find(
        (axis) => cells[axis] > shortestSide && isWanted(axis),
      );
    for (const axis of [0, 1]) {
      if (longest(isRough) !== undefined || isRough(axis) || needs[axis] === 1) continue;
      if (credit < 0) return false;
      credit -= 3 * most[axis];
      needs[axis] = Math.max(needs[axis], yield* probe(sweeper, tile, axis, most[axis]));
    }
    let axis = longest(isRough);
    if (axis === undefined && !(isRough(0) && isRough(1))) {
      const sizes = needs.map((need, axis) => (isRough(axis) ? cells[axis] : need));
      const isDone = yield* interpolateTile(sweeper, tile, sizes);
      credit += (isDone ? (cells[0] * cells[1]) / 2 : 0) - sizes[0] * sizes[1];
      if (isDone) return true;
      axis = longest(() => true);
    }
    return axis !== undefined && (yield* halve(tile, axis));
  }

  function* halve(tile: Tile, axis: number): Job<boolean> {
    const [first, count] = tile[axis];
    const halves: Tile[] = [[...tile], [...tile]];
    halves[0][axis] = [first, count >> 1];
    halves[1][axis] = [first + (count >> 1), count - (count >> 1)];
    const left: Tile[] = [];
    for (const half of halves) if (!(yield* cover(half))) left.push(half);
    if (left.length === 1) yield* fillExactly(sweeper, left[0]);
    return left.length < 2;
  }

  const whole: Tile = [
    [0, width],
    [0, height],
  ];
  // Other losses have a joint for each point.
  if (!(definition.loss.squared && (yield* cover(whole)))) yield* fillExactly(sweeper, whole);
}

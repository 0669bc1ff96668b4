// Chebyshev interpolation on a rectangle of a sweep's cells.
import { Scope, type Block } from '../core/memory.js';
import type { Job } from '../types.js';
import { placesIn, type Span, type Sweeper } from './sweeper.js';

/** Its columns and its rows. */
export type Tile = [Span, Span];

/** The share of the lowest cell that the last coefficients may come to. It leaves a margin of 100 to the promised 1e-9. */
export const tolerance = 1e-11;

/** Puts T₀, T₁ … at each of some places from −1 to 1 in a matrix, with the given strides. */
function tabulate(
  matrix: Float64Array,
  places: number[],
  degrees: number,
  perPlace: number,
  perDegree: number,
  [firstWeight, weight] = [1, 1],
): void {
  places.forEach((t, i) => {
    matrix[i * perPlace] = firstWeight;
    for (let k = 1, before = weight, value = weight * t; k < degrees; k++) {
      matrix[i * perPlace + k * perDegree] = value;
      const next = 2 * t * value - before;
      before = value;
      value = next;
    }
  });
}

/** One side of a tile. With as many nodes as cells, the nodes are the cells and both matrices are the identity. */
function sideOf(scope: Scope, span: Span, size: number) {
  const [first, cells] = span;
  const half = (cells - 1) / 2;
  const isExact = size === cells;
  const roots = placesIn([0.5, size]).map((i) => Math.cos((Math.PI * i) / size));
  function matrix(rows: number, write: (view: Float64Array) => void): Block {
    const block = scope.doubles(rows * size);
    if (!isExact) write(block.view);
    else for (let i = 0, view = block.view.fill(0); i < size; i++) view[i * size + i] = 1;
    return block;
  }
  return {
    isExact,
    nodes: isExact ? placesIn(span) : roots.map((t) => first + half + half * t),
    toSeries: matrix(size, (view) => tabulate(view, roots, size, 1, size, [1 / size, 2 / size])),
    toCells: () =>
      matrix(cells, (view) =>
        tabulate(
          view,
          placesIn([-half, cells]).map((i) => i / half),
          size,
          size,
          1,
        ),
      ),
  };
}

/** The most that the terms of three degrees along one axis, up to `end`, can add up to. */
function sizeOfTerms(series: Float64Array, [width, height]: number[], axis: number, end: number) {
  const [along, across, count] = axis ? [width, 1, width] : [1, width, height];
  let size = 0;
  for (let degree = Math.max(end - 3, 1); degree < end; degree++)
    for (let i = 0; i < count; i++) size += Math.abs(series[degree * along + i * across]);
  return size;
}

/**
 * Tries to fill a tile from the loss at so many nodes along each side. Where that is not enough, it
 * gives the numbers that should be, which are infinite if the tile has to be smaller.
 */
export function* interpolateTile(
  sweeper: Sweeper,
  tile: Tile,
  sizes: number[],
): Job<number[] | undefined> {
  const { job, result, pitch } = sweeper;
  const { kernels, heap } = job.objective.core;
  const scope = new Scope(heap, job);
  const [width, height] = sizes;
  const [[left, columns], [top, rows]] = tile;
  const sides = tile.map((span, axis) => sideOf(scope, span, sizes[axis]));
  const [values, ends] = [scope.doubles(width * height), scope.doubles(2)];
  function leastOf(block: Block, from: number, count: number): number {
    kernels.extent(block.pointer, from, count, ends.pointer);
    return ends.view[0];
  }
  function* multiply(
    a: Block,
    aRows: number,
    b: Block,
    bRows: number,
    inner: number,
    out = scope.doubles(aRows * bRows),
    corner = 0,
    apart = bRows,
  ): Job<Block> {
    // A row takes up to a nanosecond for each four products.
    const rowCost = bRows * (1 + inner / 4),
      rowsAtOnce = 4 * Math.ceil(job.slice / 16 / rowCost);
    for (let row = 0; row < aRows; row += rowsAtOnce) {
      const end = Math.min(row + rowsAtOnce, aRows);
      kernels.multiplyTransposed(
        a.pointer,
        row,
        end,
        b.pointer,
        bRows,
        inner,
        out.pointer,
        corner,
        apart,
      );
      yield* job.spend((end - row) * rowCost);
    }
    return out;
  }

  try {
    yield* sweeper.measure(sides[0].nodes, sides[1].nodes, values, width);
    const byRow = yield* multiply(sides[0].toSeries, width, values, height, width);
    const series = yield* multiply(sides[1].toSeries, height, byRow, width, height);
    const allowed = tolerance * leastOf(values, 0, width * height);
    const tooLarge = [Infinity, Infinity];
    // The rounding of the largest values would swamp the smallest.
    if (!(16 * Number.EPSILON * ends.view[1] <= allowed && series.view[0] < Infinity))
      return tooLarge;
    const errors = sides.map(({ isExact }, axis) =>
      isExact ? 0 : sizeOfTerms(series.view, sizes, axis, sizes[axis]),
    );
    if (errors.some((error) => error > allowed))
      return sizes.map((size, axis) => {
        if (errors[axis] <= allowed) return size;
        // The coefficients of a smooth function fall off geometrically. A fifth more saves a third try.
        const fall = sizeOfTerms(series.view, sizes, axis, size >> 1) / errors[axis];
        const more = (0.6 * size * Math.log(errors[axis] / allowed)) / Math.log(fall);
        return fall > 10 ? size + 2 + Math.ceil(more) : 3 * size;
      });

    const byColumn = yield* multiply(sides[0].toCells(), columns, series, height, width);
    const corner = top * pitch + left;
    yield* multiply(sides[1].toCells(), rows, byColumn, columns, height, result, corner, pitch);
    // A cell may lie far below every node, as at a perfect fit.
    for (let row = 0; row < rows; row++)
      if (leastOf(result, corner + row * pitch, columns) * tolerance * 10 < Math.max(...errors))
        return tooLarge;
  } finally {
    scope.free();
  }
}

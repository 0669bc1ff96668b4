// Chebyshev interpolation on a rectangle of a sweep's cells.
import { Scope, type Block } from '../core/memory.js';
import type { Job } from '../types.js';
import { placesIn, type Span, type Sweeper } from './sweeper.js';

/** Its columns and its rows. */
export type Tile = [Span, Span];

/** The share of the lowest cell that an estimate of the error may come to. The promise is 1e-9. */
export const tolerance = 1e-10;
/** The share of that which a probe aims for, as the lines that it skips may be rougher. */
const probeMargin = 0.03;
/** The error is judged by so many of the last degrees. One or two can vanish by symmetry. */
const lastDegrees = 3;

/** Where the loss is measured along one side of a tile, and the matrices from there to a series, and on to the cells. */
interface Side {
  nodes: number[];
  isExact: boolean;
  toSeries(matrix: Float64Array): void;
  toCells(matrix: Float64Array): void;
}

function exactSide(nodes: number[]): Side {
  const identity = (matrix: Float64Array) => {
    matrix.fill(0);
    for (let i = 0; i < matrix.length; i += nodes.length + 1) matrix[i] = 1;
  };
  return { nodes, isExact: true, toSeries: identity, toCells: identity };
}

function sideOf(span: Span, size: number): Side {
  const [first, cells] = span;
  if (size === cells) return exactSide(placesIn(span));
  const half = (cells - 1) / 2;
  const roots = placesIn([0.5, size]).map((i) => Math.cos((Math.PI * i) / size));
  /** Writes weight · T₀(t), T₁(t) … from `at` on. */
  function tabulate(matrix: Float64Array, at: number, stride: number, t: number, weight: number) {
    for (let k = 0, value = weight, before = weight * t; k < size; k++, at += stride) {
      matrix[at] = value;
      value = 2 * t * value - before;
      before = matrix[at];
    }
  }
  return {
    nodes: roots.map((t) => first + half + half * t),
    isExact: false,
    toSeries(matrix) {
      roots.forEach((t, i) => tabulate(matrix, i, size, t, 2 / size));
      matrix.fill(1 / size, 0, size);
    },
    toCells(matrix) {
      for (let i = 0; i < cells; i++) tabulate(matrix, i * size, 1, i / half - 1, 1);
    },
  };
}

/** The loss on a tile as a series in both directions. Its memory lasts until `free`. */
class Series extends Scope {
  readonly #sizes: number[];
  readonly #terms: Block;
  /** The lowest loss at a node, or NaN if any is not finite. */
  least = NaN;

  constructor(
    private readonly sweeper: Sweeper,
    private readonly sides: Side[],
  ) {
    super(sweeper.job.objective.core.heap, sweeper.job);
    this.#sizes = sides.map(({ nodes }) => nodes.length);
    this.#terms = this.doubles(this.#sizes[0] * this.#sizes[1]);
  }

  *measure(): Job<void> {
    const [across, up] = this.sides;
    const [width, height] = this.#sizes;
    const terms = this.#terms;
    yield* this.sweeper.measure(across.nodes, up.nodes, terms, width);
    const least = this.sweeper.leastOf(terms, 0, width * height);
    const turned = yield* this.#apply(across.toSeries, width, terms, height, width);
    yield* this.#apply(up.toSeries, height, turned, width, height, terms);
    // The first term takes in every value.
    if (terms.view[0] < Infinity) this.least = least;
  }

  /** About the error if the series had only `size` terms along an axis. */
  errorOf(axis: number, size = this.#sizes[axis]): number {
    if (this.sides[axis].isExact) return 0;
    const [width, height] = this.#sizes;
    const [along, across, count] = axis ? [width, 1, width] : [1, width, height];
    const terms = this.#terms.view;
    let error = 0;
    for (let degree = Math.max(size - lastDegrees, 1); degree < size; degree++)
      for (let i = 0; i < count; i++) error += Math.abs(terms[degree * along + i * across]);
    return error;
  }

  /** Fills the tile, and gives its lowest cell. */
  *expand([[left, columns], [top, rows]]: Tile): Job<number> {
    const [across, up] = this.sides;
    const [width, height] = this.#sizes;
    const { result, pitch } = this.sweeper;
    const corner = top * pitch + left;
    const turned = yield* this.#apply(across.toCells, columns, this.#terms, height, width);
    yield* this.#apply(up.toCells, rows, turned, columns, height, result, corner, pitch);
    let least = Infinity;
    for (let row = 0; row < rows; row++) {
      least = Math.min(least, this.sweeper.leastOf(result, corner + row * pitch, columns));
      if (row % 64 === 63) yield* this.sweeper.job.spend(32 * columns);
    }
    return least;
  }

  /** Applies a matrix to each of the `columns` rows of `values`, and makes each a column of `out`. */
  *#apply(
    write: (matrix: Float64Array) => void,
    rows: number,
    values: Block,
    columns: number,
    inner: number,
    out = this.doubles(rows * columns),
    corner = 0,
    pitch = columns,
  ): Job<Block> {
    const { job } = this.sweeper;
    const { multiplyTransposed } = job.objective.core.kernels;
    const matrix = this.doubles(rows * inner);
    write(matrix.view);
    // Eight products take about a nanosecond, and the kernel works on four rows at once.
    const rowCost = 2 * inner + columns * (1 + inner / 8),
      rowsAtOnce = 4 * Math.ceil(job.slice / 16 / rowCost);
    for (let row = 0; row < rows; row += rowsAtOnce) {
      const end = Math.min(row + rowsAtOnce, rows);
      multiplyTransposed(
        matrix.pointer,
        row,
        end,
        values.pointer,
        columns,
        inner,
        out.pointer,
        corner,
        pitch,
      );
      yield* job.spend((end - row) * rowCost);
    }
    return out;
  }
}

/** The fewest nodes along an axis, up to `most`, that serve the tile's two edges and its middle; or infinity. */
export function* probe(sweeper: Sweeper, tile: Tile, axis: number, most: number): Job<number> {
  const [first, count] = tile[1 - axis];
  const lines = exactSide([...new Set([first, first + (count >> 1), first + count - 1])]);
  const side = sideOf(tile[axis], most);
  const series = new Series(sweeper, axis ? [lines, side] : [side, lines]);
  yield* series.measure();
  let size = most;
  while (size > lastDegrees && series.errorOf(axis, size) <= probeMargin * tolerance * series.least)
    size--;
  series.free();
  // The error of the whole tile sums over more terms, the more nodes it has.
  return size < most ? Math.min(size + 1 + (size >> 4), most) : Infinity;
}

/** Tries to fill a tile from the loss at so many nodes along each side, and says whether they were enough. */
export function* interpolateTile(sweeper: Sweeper, tile: Tile, sizes: number[]): Job<boolean> {
  const series = new Series(
    sweeper,
    tile.map((span, axis) => sideOf(span, sizes[axis])),
  );
  yield* series.measure();
  const error = series.errorOf(0) + series.errorOf(1);
  // A cell may lie far below every node, as at a perfect fit.
  const isDone =
    error <= tolerance * series.least && error <= tolerance * (yield* series.expand(tile));
  series.free();
  return isDone;
}

import { dot, svd } from './svd.js';

type Vector = readonly number[];

/** The share of a column that may be rounding, unless more is known. */
const usualFuzz = 2e-14;

/** The rows of a factor whose cells end in a scale for each column. */
export function rowsOf(cells: ArrayLike<number>, size: number, divisor = 1): number[][] {
  const rows = [];
  for (let row = 0; row < size; row++) {
    const values = [];
    for (let column = 0; column < size; column++)
      values.push((cells[row * size + column] * cells[size * size + column]) / divisor);
    rows.push(values);
  }
  return rows;
}

/** A least-squares problem as the R factor of its columns and right-hand side; see assembly/triangle.ts. */
export class Triangle {
  /** How many unknowns there are. The right-hand side is the column after theirs. */
  readonly unknowns: number;

  /** `fuzz` is the share of each column that may be rounding. */
  constructor(
    private readonly cells: number[],
    private readonly size: number,
    private readonly fuzz: Vector = [],
  ) {
    this.unknowns = size - 1;
  }

  /** From rows that each end in their right-hand side. */
  static of(rows: readonly Vector[], fuzz?: Vector): Triangle {
    const size = rows[0].length;
    // A plain array, since a typed one takes longer to allocate than a small factor does to find.
    const cells = Array<number>(size * (size + 1)).fill(1e-305);
    return new Triangle(cells.fill(0, 0, size * size), size, fuzz).withRows(rows);
  }

  /** The same with more rows, taken in by Givens rotations. */
  withRows(rows: readonly Vector[]): Triangle {
    const { size } = this;
    const cells = this.cells.slice();
    for (let column = 0; column < size; column++) {
      const before = this.#scale(column);
      let scale = before;
      for (const row of rows) scale = Math.max(scale, Math.abs(row[column]));
      cells[size * size + column] = scale;
      for (let row = 0; row <= column; row++) cells[row * size + column] *= before / scale;
    }
    const extra = cells.slice(0, size);
    for (const given of rows) {
      for (let column = 0; column < size; column++)
        extra[column] = given[column] / cells[size * size + column];
      for (let row = 0; row < size; row++) {
        const pivot = cells[row * size + row];
        const norm = Math.sqrt(pivot * pivot + extra[row] * extra[row]);
        if (extra[row] === 0 || norm === 0) continue;
        const cosine = pivot / norm,
          sine = extra[row] / norm;
        for (let later = row; later < size; later++) {
          const cell = cells[row * size + later];
          cells[row * size + later] = cosine * cell + sine * extra[later];
          extra[later] = cosine * extra[later] - sine * cell;
        }
      }
    }
    return new Triangle(cells, size, this.fuzz);
  }

  /** The same, with each unknown also drawn towards its entry in `targets` as strongly as its `weights` entry. */
  drawnTo(weights: Vector, targets: Vector = []): Triangle {
    const rows: number[][] = [];
    weights.forEach((weight, column) => {
      if (!weight) return;
      const row = Array<number>(this.size).fill(0);
      row[column] = weight;
      row[this.unknowns] = weight * (targets[column] ?? 0);
      rows.push(row);
    });
    return rows.length ? this.withRows(rows) : this;
  }

  get rows(): number[][] {
    return rowsOf(this.cells, this.size);
  }

  /** The length of a column's part in some rows. From a later row, it is what earlier columns leave. */
  length(column: number, fromRow = 0, toRow = column + 1): number {
    let squares = 0;
    for (let row = fromRow; row < toRow; row++)
      squares += this.cells[row * this.size + column] ** 2;
    return Math.sqrt(squares) * this.#scale(column);
  }

  /** The sum of squares of the right-hand side. */
  get squares(): number {
    return this.length(this.unknowns) ** 2;
  }

  /** The sum of squares of what these unknowns add up to. */
  squaresOf(solution: Vector): number {
    let squares = 0;
    for (let row = 0; row < this.unknowns; row++) {
      let sum = 0;
      for (let column = row; column < this.unknowns; column++)
        sum += this.cells[row * this.size + column] * (this.#scale(column) * solution[column]);
      squares += sum * sum;
    }
    return squares;
  }

  /**
   * Whether the columns are well clear of each other, by LINPACK's estimate of how far rounding can
   * grow: the diagonal alone can hide a near repeat. A near miss is left to `directions`.
   */
  get isRegular(): boolean {
    const { cells, size } = this;
    const growths: number[] = [];
    for (let column = 0; column < this.unknowns; column++) {
      let sum = 0;
      for (let row = 0; row < column; row++) sum -= cells[row * size + column] * growths[row];
      sum += ((sum < 0 ? -1 : 1) * this.#noise(column)) / this.#scale(column);
      growths.push(sum / cells[column * size + column]);
    }
    return growths.every((growth) => Math.abs(growth) < 1e-3);
  }

  /**
   * The unknowns that leave the least sum of squares, plus `tilts` times the unknowns. Where columns
   * repeat each other, and there are no tilts, it is the shortest such solution.
   */
  solve(tilts?: Vector): number[] {
    const { cells, size, unknowns } = this;
    const ends: number[] = [];
    for (let row = 0; row < unknowns; row++) ends.push(cells[row * size + unknowns]);
    const scale = this.#scale(unknowns);
    if (!tilts && !this.isRegular) {
      const solution = ends.map(() => 0);
      for (const { direction, image } of this.directions.determined) {
        const share = dot(image, ends) * scale;
        direction.forEach((part, column) => (solution[column] += share * part));
      }
      return solution;
    }
    if (tilts) {
      const pulls = tilts.map((tilt, column) => tilt / 2 / this.#scale(column) / scale);
      for (let row = 0; row < unknowns; row++) {
        for (let above = 0; above < row; above++)
          pulls[row] -= cells[above * size + row] * pulls[above];
        ends[row] -= pulls[row] /= cells[row * size + row];
      }
    }
    for (let row = unknowns; row--;) {
      for (let later = row + 1; later < unknowns; later++)
        ends[row] -= cells[row * size + later] * ends[later];
      ends[row] /= cells[row * size + row];
    }
    return ends.map((value, column) => (value * scale) / this.#scale(column));
  }

  /**
   * Changes in the unknowns whose effects are at right angles and of length 1, and changes that have
   * no effect beyond rounding. The `shares` of such a one say how much each column takes part.
   */
  get directions() {
    const places = [...Array(this.unknowns).keys()];
    const noises = places.map((column) => this.#noise(column) || 1);
    const all = svd(
      places.map((column) =>
        places.map(
          (row) => this.cells[row * this.size + column] * (this.#scale(column) / noises[column]),
        ),
      ),
    );
    const unscaled = (direction: Vector, by: number) =>
      direction.map((part, column) => part / noises[column] / by);
    return {
      determined: all
        .filter(({ value }) => value > 1)
        .map(({ value, direction, image }) => ({
          direction: unscaled(direction, value),
          image: image.map((part) => part / value),
        })),
      idle: all
        .filter(({ value }) => !(value > 1))
        .map(({ direction }) => {
          const sizes = unscaled(direction, 1).map(
            (part, column) => Math.abs(part) * (this.length(column) || 1),
          );
          const largest = Math.max(...sizes);
          return {
            direction: unscaled(direction, largest),
            shares: sizes.map((size) => size / largest),
          };
        }),
    };
  }

  #noise(column: number): number {
    return Math.max(this.fuzz[column] ?? 0, usualFuzz) * this.length(column);
  }

  #scale(column: number): number {
    return this.cells[this.size * this.size + column];
  }
}

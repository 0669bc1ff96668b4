/** The R factor of some columns and a right-hand side, as assembly/triangle.ts leaves it. */
export class Triangle {
  /** How many unknowns there are. The right-hand side is the column after theirs. */
  readonly unknowns: number;

  constructor(
    private readonly cells: Float64Array,
    private readonly size: number,
  ) {
    this.unknowns = size - 1;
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

  /** How much of `squares` the least-squares solution removes. */
  get gain(): number {
    return this.length(this.unknowns, 0, this.unknowns) ** 2;
  }

  /** The unknowns that minimize the squares left, plus each unknown times its `damping`, squared. */
  solve(damping: readonly number[]): number[] {
    const { size, unknowns } = this;
    const cells = this.cells.slice();
    const extra = new Float64Array(size);
    for (let column = 0; column < unknowns; column++) {
      // A trace of damping picks the shortest solution where columns repeat each other.
      extra.fill(0)[column] = Math.max((damping[column] ?? 0) / this.#scale(column), 1e-14);
      for (let row = column; row < unknowns; row++) {
        if (!extra[row]) continue;
        const norm = Math.hypot(cells[row * size + row], extra[row]);
        const cosine = cells[row * size + row] / norm,
          sine = extra[row] / norm;
        for (let later = row; later < size; later++) {
          const cell = cells[row * size + later];
          cells[row * size + later] = cosine * cell + sine * extra[later];
          extra[later] = cosine * extra[later] - sine * cell;
        }
      }
    }
    const solution = Array<number>(unknowns);
    for (let row = unknowns; row--;) {
      let rest = cells[row * size + unknowns];
      for (let later = row + 1; later < unknowns; later++)
        rest -= cells[row * size + later] * solution[later];
      solution[row] = rest / cells[row * size + row];
    }
    return solution.map((value, column) => (value * this.#scale(unknowns)) / this.#scale(column));
  }

  #scale(column: number): number {
    return this.cells[this.size * this.size + column];
  }
}

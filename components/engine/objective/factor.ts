// Drives the `linearize` kernel, by the quicker of its two ways where that is exact enough.
import { BLOCK } from '../../../assembly/program.js';
import { factorProducts } from '../algebra/cholesky.js';
import type { Core } from '../core/load.js';
import type { Block } from '../core/memory.js';
import type { Job } from '../types.js';
import type { PacedScope } from './pace.js';

type Linearize = Parameters<Core['kernels']['linearize']>;

/** Below this many points a pass is too short for its speed to matter, and reflections always serve. */
export const manyPoints = 2048;

/** What sums of products must leave of each of the first `checked` columns; see `factorProducts`. */
export type Allowance = [checked: number, least: number];

/** Finds R factors of up to `size` columns. */
export class Factorer {
  /** Scratch of a BLOCK for each column. */
  readonly rows: Block;
  readonly #columns: Block<Int32Array>;
  readonly #places: Block<Int32Array>;
  readonly #cells: Block;
  /** Columns that were too alike once will be so again. */
  #needsReflections = false;

  constructor(
    private readonly scope: PacedScope,
    size: number,
    private readonly count: number,
    /** About how many nanoseconds the model takes for a point. */
    private readonly pointCost: number,
  ) {
    this.#columns = scope.allocate(Int32Array, size);
    this.#places = scope.allocate(Int32Array, size);
    this.#cells = scope.doubles(size * (size + 1));
    this.rows = scope.doubles(size * BLOCK);
  }

  /** The cells of a `Triangle`. `model` is what the kernel takes before its columns. */
  *factor(
    model: Readonly<
      [Linearize[0], Linearize[1], Linearize[2], Linearize[3], Linearize[4], Linearize[5], boolean]
    >,
    columns: readonly number[],
    allowance?: Allowance,
  ): Job<number[]> {
    const size = columns.length + 1;
    this.#columns.view.set(columns);
    for (;;) {
      const asProducts = !!allowance && !this.#needsReflections;
      this.#cells.view.fill(0);
      const cost = this.pointCost + size * size * (asProducts ? 0.1 : 0.3);
      yield* this.scope.inSlices(this.count, cost, (from, count) =>
        this.scope.core.kernels.linearize(
          ...model,
          this.#columns.pointer,
          size,
          from,
          count,
          asProducts,
          this.#cells.pointer,
          this.#places.pointer,
          this.rows.pointer,
        ),
      );
      const { view } = this.#cells;
      if (!asProducts || factorProducts(view, size, ...allowance)) {
        const cells = [];
        for (let i = 0; i < size * (size + 1); i++) cells.push(view[i]);
        return cells;
      }
      this.#needsReflections = true;
    }
  }
}

import { BLOCK } from '../../../assembly/program.js';
import * as at from '../../../assembly/state.js';
import type { Block } from '../core/memory.js';
import type { JobScope } from '../objective/job.js';
import type { LossRow } from '../tables.js';
import type { Job } from '../types.js';
import { Triangle } from './triangle.js';

export type Vector = readonly number[];

/** Sums over the points: of the loss, of its squared slope, and of the weights. */
export interface Sums {
  loss: number;
  slopes: number;
  weights: number;
}

/** Drives assembly/linearize.ts over a model's points, or over a sample of them. */
export class Linearizer {
  readonly count: number;
  readonly x: Block;
  readonly #y: Block;
  readonly #columns: Block<Int32Array>;
  readonly #triangle: Block;
  readonly #rows: Block;
  #weights?: Record<'state' | 'targets' | 'roots' | 'sums', Block>;

  constructor(
    readonly job: JobScope,
    most = Infinity,
  ) {
    const { points, formula } = job.objective;
    const size = formula!.isLinearIn.length + 1;
    const count = (this.count = Math.min(points.count, most));
    // One point from each stretch, at an irregular place in it, so that no frequency is aliased.
    const index = (i: number) =>
      Math.floor(((i + ((i * i * Math.SQRT2) % 1)) * points.count) / count);
    const sample = (all: Block) =>
      count < points.count
        ? job.copy(Array.from({ length: count }, (_, i) => all.view[index(i)]))
        : all;
    this.x = sample(points.x);
    this.#y = sample(points.y);
    this.#columns = job.allocate(Int32Array, size);
    this.#triangle = job.doubles(size * (size + 1));
    this.#rows = job.doubles(size * BLOCK);
  }

  /** The derivatives by some parameters against the shortfalls; if `isWeighted`, as `reweigh` set them. */
  *factor(values: Vector, columns: readonly number[], isWeighted = false): Job<Triangle> {
    const { core, code, registers, pointCost } = this.job.objective;
    const size = columns.length + 1;
    const weights = isWeighted ? this.#weights : undefined;
    this.#columns.view.set(columns);
    this.#triangle.view.fill(0);
    yield* this.#inSlices(values, pointCost + size * size * 0.5, (from, count) =>
      core.kernels.linearize(
        this.x.pointer,
        (weights?.targets ?? this.#y).pointer,
        (weights?.roots ?? this.#y).pointer,
        isWeighted,
        code.pointer,
        registers.pointer,
        this.#columns.pointer,
        size,
        from,
        count,
        this.#triangle.pointer,
        this.#rows.pointer,
      ),
    );
    return new Triangle(this.#triangle.view.slice(0, size * (size + 1)), size);
  }

  /** Makes the weighted problem that stands in for a loss near these values. */
  *reweigh(values: Vector, pass: LossRow['pass'], delta: number, damping: number): Job<Sums> {
    const { job } = this;
    const { core, code, registers, pointCost } = job.objective;
    const { state, targets, roots, sums } = (this.#weights ??= {
      state: job.doubles(at.SLOTS),
      targets: job.doubles(this.count),
      roots: job.doubles(this.count),
      sums: job.doubles(5),
    });
    state.view[at.DELTA] = delta;
    sums.view.fill(0);
    yield* this.#inSlices(values, pointCost + 20, (from, count) =>
      core.kernels.reweigh(
        state.pointer,
        this.x.pointer,
        this.#y.pointer,
        code.pointer,
        registers.pointer,
        core.kernels[pass],
        damping,
        from,
        count,
        targets.pointer,
        roots.pointer,
        sums.pointer,
      ),
    );
    const [, , loss, slopes, weights] = sums.view;
    return { loss, slopes, weights };
  }

  *#inSlices(values: Vector, pointCost: number, visit: (from: number, count: number) => void) {
    // Whole blocks on every backend, so that pausing changes no digit.
    const most = BLOCK * Math.ceil(this.job.slice / pointCost / BLOCK);
    for (let from = 0; from < this.count; from += most) {
      const count = Math.min(this.count - from, most);
      this.job.objective.loadParameters(values);
      visit(from, count);
      yield* this.job.spend(count * pointCost + 1500);
    }
  }
}

import * as at from '../../../assembly/state.js';
import { dot } from '../algebra/svd.js';
import { Triangle } from '../algebra/triangle.js';
import type { Block } from '../core/memory.js';
import type { Term } from '../formula/graph.js';
import { fuzzOf } from '../objective/design.js';
import { Factorer, manyPoints } from '../objective/factor.js';
import { slotOf, type Frame, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { columnOf, type LoadedPoints } from '../objective/points.js';
import type { LossRow } from '../tables.js';
import type { Job } from '../types.js';

/** Sums over the points: of the loss, of its squared slope, and of the weights. */
export interface Sums {
  loss: number;
  slopes: number;
  weights: number;
}

/** A sample has this many of the points whose y is furthest out, where a narrow peak would be. */
const extremesKept = 4;

/** The points whose y is furthest from its mean, the furthest first. */
export function extremesOf(y: Float64Array, mean: number): number[] {
  const away = (index: number) => Math.abs(y[index] - mean);
  const kept: number[] = [];
  for (let i = 0, least = -1; i < y.length; i++) {
    if (Math.abs(y[i] - mean) <= least) continue;
    let rank = Math.min(kept.length, extremesKept - 1);
    for (; rank && away(kept[rank - 1]) < away(i); rank--) kept[rank] = kept[rank - 1];
    kept[rank] = i;
    if (kept.length === extremesKept) least = away(kept[extremesKept - 1]);
  }
  return kept;
}

/** One point from each stretch, at an irregular place in it, so that no frequency is aliased. */
function sampleOf({ count, y, meanY }: LoadedPoints, size: number): number[] {
  const stretch = count / size;
  const indices: number[] = [];
  for (let i = 0; i < size; i++) {
    const turns = i * i * Math.SQRT2;
    indices.push(Math.floor((i + (turns - Math.floor(turns))) * stretch));
  }
  for (const index of extremesOf(y.view, meanY)) indices[Math.floor(index / stretch)] = index;
  return indices;
}

/** Drives assembly/linearize.ts over a model's points, or over a sample of them. Values are in its frame's units. */
export class Linearizer {
  readonly count: number;
  readonly stride: number;
  readonly frame: Frame;
  readonly x: Block;
  readonly y: Block;
  /** Whether speed is worth some of a step's digits. */
  readonly hurries: boolean;
  readonly #state: Block;
  readonly #factorer: Factorer;
  /** For squared error on a linear model, the few rows that stand for all the points. */
  readonly #design?: number[][];
  #weights?: Record<'targets' | 'roots' | 'sums', Block>;

  constructor(
    readonly job: JobScope,
    { most = Infinity, units = job.objective.centredUnits, hurries = false } = {},
  ) {
    const { objective } = job;
    const { points, definition } = objective;
    const size = definition.names.length + 1;
    const count = (this.count = Math.min(points.count, most));
    this.hurries = hurries || count >= manyPoints;
    this.frame = objective.formula
      ? objective.frame
      : objective.frameIn(units, job, { inBlocks: true });
    ({ x: this.x, y: this.y, stride: this.stride } = points);
    if (count < points.count) {
      const indices = sampleOf(points, count);
      [this.x, this.y, this.stride] = [
        job.doubles(count * definition.features),
        job.doubles(count),
        count,
      ];
      const pick = (to: Float64Array, at: number, values: Float64Array) => {
        for (let i = 0; i < count; i++) to[at + i] = values[indices[i]];
      };
      for (let j = 0; j < definition.features; j++)
        pick(this.x.view, j * count, columnOf(points, j));
      pick(this.y.view, 0, points.y.view);
    }
    this.#state = job.copy(this.frame.slots);
    this.#state.view[at.COLUMN] = this.stride;
    this.#factorer = new Factorer(job, size, count, objective.pointCost);
    if (objective.formula) return;
    this.#design = objective.rowsIn(units);
    for (const row of this.#design) for (let j = 0; j < size; j++) row[j] *= Math.sqrt(count);
  }

  /**
   * The derivatives by some parameters against the shortfalls; if `isWeighted`, as `reweigh` set them.
   * One that `isRough` may have only half of its digits, which is enough for a step.
   */
  *factor(
    values: Vector,
    columns: readonly number[],
    isWeighted = false,
    isRough = false,
  ): Job<Triangle> {
    const { design } = this.job.objective;
    const size = columns.length + 1;
    const fuzz = this.#design && fuzzOf(design, columns);
    let triangle: Triangle;
    if (this.#design && !isWeighted) {
      yield* this.job.spend(2000 + 4 * size ** 3);
      triangle = Triangle.of(
        this.#design.map((row) => {
          const cells = [];
          for (const place of columns) cells.push(row[place]);
          cells.push(row[values.length] - dot(values, row));
          return cells;
        }),
        fuzz,
      );
    } else {
      const { targets = this.y, roots = this.y } = (isWeighted && this.#weights) || {};
      this.#load(values);
      const cells = yield* this.#factorer.factor(
        [...this.#model, targets.pointer, roots.pointer, isWeighted],
        columns,
        isRough && this.hurries ? [columns.length, 1e-8] : undefined,
      );
      triangle = new Triangle(cells, size, fuzz);
    }
    // Where columns repeat each other, a step takes a singular value decomposition.
    if (!triangle.isRegular) yield* this.job.spend(150 * size ** 3);
    return triangle;
  }

  /** Makes the weighted problem that stands in for a loss near these values. */
  *reweigh(values: Vector, pass: LossRow['pass'], delta: number, damping: number): Job<Sums> {
    const { job, count: all } = this;
    const { core, pointCost, definition } = job.objective;
    const { targets, roots, sums } = (this.#weights ??= {
      targets: job.doubles(all),
      roots: job.doubles(all),
      sums: job.doubles(3),
    });
    this.#state.view[at.DELTA] = delta;
    sums.view.fill(0);
    this.#load(values);
    yield* job.inSlices(all, pointCost + 10, (from, count) =>
      core.kernels.reweigh(
        ...this.#model,
        this.y.pointer,
        core.kernels[pass],
        !!definition.loss.logistic,
        damping,
        from,
        count,
        targets.pointer,
        roots.pointer,
        sums.pointer,
        this.#factorer.rows.pointer,
      ),
    );
    const [loss, slopes, weights] = sums.view;
    return { loss, slopes, weights };
  }

  /** The value of one of a formula's terms, at one of the points. */
  termAt(term: Term, values: Vector, point: number): number {
    const { core, formula } = this.job.objective;
    const { registers } = this.frame;
    this.#load(values);
    core.kernels.predict(...this.#model, point, 1, this.#factorer.rows.pointer);
    return registers.view[formula!.places.get(term)! & ~1];
  }

  /** What every kernel that works out the model takes first. */
  get #model() {
    const { code, registers } = this.frame;
    return [this.#state.pointer, this.x.pointer, code.pointer, registers.pointer] as const;
  }

  #load(values: Vector): void {
    const { view } = this.#state;
    for (let place = 0; place < values.length; place++)
      view[slotOf(place, at.VALUE)] = values[place];
  }
}

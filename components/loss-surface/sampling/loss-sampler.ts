import type { Best, Job, Line, Problem, Region } from '../../engine/types.js';
import { along, clamp } from '../../plot/plane.js';
import { parameters } from '../../scene/parameters.js';
import { coarseFirst } from '../../scene/problem-builder.js';
import type { Work } from '../../scene/work.js';
import type { Domain, View } from '../view.js';
import { lossGrid, type LossGrid } from './loss-grid.js';

/** For each cell of a square grid, which of the minima descent ends in, or -1. */
export type Basins = Int32Array;

/** Nanoseconds for a draft, which shares a frame, and for the picture that a reader waits for. */
const draftTime = 6e5;
const finalTime = 4e8;

/** The fewest cells a side that still show a valley's shape once interpolated. */
const fewestCells = { draft: 16, final: 24 };
/** Cubic interpolation is exact for a quadratic loss, and these few cells serve the layers too. */
const quadraticCells = 41;
/** Log loss is smooth, so more cells a side would change no pixel. */
const mostLogCells = 200;
/** Samples along a cut: one for every other pixel, or fewer where each is a long pass. */
const cutCells = { usual: 321, costly: 81, costlyAbove: 1e5 };
/** Starts a side for basins, each a whole descent. With data they share a budget of cell times. */
const basinCells = { landscape: 140, fewest: 12, most: 60, budget: 62_500 };

/** Roughly the nanoseconds that one cell of a sweep takes, painting included. */
const cellTime = (problem: Problem): number => 20 + problem.sweepCost(100, 100) / 1e4;

function* sweep(
  problem: Problem,
  { w, b, shear }: Domain,
  width: number,
  height: number,
): Job<Float64Array> {
  if (!shear) return yield* problem.jobs.sweep({ w, b, width, height });
  const losses = new Float64Array(width * height);
  for (let row = 0; row < height; row++) {
    const [from, to] = w.map((end) => ({ w: end, b: along(b, row / (height - 1)) - shear * end }));
    losses.set(yield* problem.jobs.cut(from, to, width), row * width);
  }
  return losses;
}

/** Measures the loss for a picture: at once and coarsely, then in slices and exactly. */
export class LossSampler {
  /** The latest grid, which stays on show until the next has a draft. */
  grid?: LossGrid;
  /** The latest grid that was not in motion. */
  gridAtRest?: LossGrid;
  /** The best fit, or a landscape's local minima in view. */
  minima: Best[] = [];
  basins?: Basins;
  /** The least loss in `grid`, unless that is a draft or was made for another problem. */
  least = Infinity;
  #problem?: Problem;
  #isCut = false;

  constructor(
    private readonly gridWork: Work<LossGrid>,
    private readonly minimaWork: Work<Best[]>,
    private readonly basinsWork: Work<Basins>,
  ) {}

  /** Work on a problem that has been replaced could only fail. */
  setProblem(problem: Problem): void {
    if (problem === this.#problem) return;
    this.#problem = problem;
    // A draft that came between two frames of a drag is still the latest there is.
    this.grid = this.gridWork.result ?? this.grid;
    this.minima = [];
    this.least = Infinity;
    for (const work of [this.gridWork, this.minimaWork, this.basinsWork]) work.drop();
  }

  /** `side` is the most cells worth having along an edge; while `moving` a draft is enough. */
  sampleArea({ snapshot }: View, domain: Domain, side: number, moving: boolean): void {
    const { problem, sample, best } = snapshot;
    // The exact picture waits for the exact bottom, from which its tones are measured.
    const rough = !problem.quadratic && (moving || snapshot.progress !== undefined);
    const bottom = best && snapshot.progress === undefined && problem.toScaled(best);
    const isInView =
      bottom && parameters.every((name) => bottom[name] === clamp(bottom[name], ...domain[name]));
    const known = isInView ? best.loss : undefined;
    const isPieced = !snapshot.model.formula && snapshot.loss.pieced;
    function* measure(part: Problem, time: number): Job<LossGrid> {
      const cells = clamp(
        Math.sqrt(time / cellTime(part)),
        fewestCells[time === draftTime ? 'draft' : 'final'],
        snapshot.loss.logistic ? mostLogCells : side,
      );
      const width = problem.quadratic
        ? quadraticCells
        : Math.round(domain.shear ? fewestCells.final : cells);
      // The rows of an absolute or Huber sweep cost nothing per point.
      const height = isPieced && !problem.quadratic && time === finalTime ? side : width;
      const losses = yield* sweep(part, domain, width, height);
      return lossGrid(losses, width, part === problem ? known : undefined);
    }
    const inputs = [problem, ...domain.w, ...domain.b, domain.shear, rough, known];
    this.#take(false, [...inputs, problem.quadratic || side], function* (draft) {
      const coarse = yield* measure(sample ?? problem, draftTime);
      if (rough || problem.quadratic) return coarse;
      draft(coarse);
      return yield* measure(problem, finalTime);
    });
    if (!moving) this.gridAtRest = this.grid;
    if (rough && sample) this.least = Infinity;
  }

  /** The loss between two scaled points. */
  sampleCut({ snapshot }: View, from: Line, to: Line): void {
    this.minima = [];
    this.minimaWork.drop();
    this.basinsWork.drop();
    const isCostly =
      snapshot.problem.summary.count > cutCells.costlyAbove && !snapshot.problem.quadratic;
    const cells = isCostly ? cutCells.costly : cutCells.usual;
    this.#take(true, [snapshot.problem, from.w, from.b, to.w, to.b], (draft) =>
      coarseFirst(snapshot, draft, function* (part) {
        return lossGrid(yield* part.jobs.cut(from, to, cells), cells);
      }),
    );
  }

  /** Finds the minima and their basins, if they are on show. */
  findMinima({ snapshot, shows }: View, region: Region, moving: boolean): void {
    const { problem, sample, best, active } = snapshot;
    const inputs = [problem, ...region.w, ...region.b];
    const isLandscape = snapshot.settings.landscape;
    if (!isLandscape) this.minima = best ? [best] : [];
    else if (!moving)
      this.minima =
        this.minimaWork.update(inputs, () => problem.jobs.minima(region)).result ?? this.minima;
    this.basins = undefined;
    if (!shows('basins') || moving || this.minimaWork.busy) return this.basinsWork.drop();
    const part = sample ?? problem;
    const options = { ...(active?.run && active.options), w: 0, b: 0 };
    const { landscape, fewest, most, budget } = basinCells;
    const side = isLandscape
      ? landscape
      : Math.round(clamp(Math.sqrt(budget / cellTime(part)), fewest, most));
    const grid = { w: region.w, b: region.b, width: side, height: side };
    this.basins = this.basinsWork.update(
      [...inputs, ...this.minima, ...Object.values(options)],
      () => part.jobs.basins(grid, this.minima, options),
    ).result;
  }

  #take(
    isCut: boolean,
    inputs: unknown[],
    start: (draft: (grid: LossGrid) => void) => Job<LossGrid>,
  ): void {
    this.grid =
      this.gridWork.update(inputs, start).result ?? (isCut === this.#isCut ? this.grid : undefined);
    this.#isCut = isCut;
    this.least = (this.gridWork.busy ? undefined : this.gridWork.result?.least) ?? Infinity;
  }
}

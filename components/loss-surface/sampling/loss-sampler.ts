import type { Pending } from '../../element/pending.js';
import type { Best, Job, Problem, Range } from '../../engine/types.js';
import { clamp } from '../../plot/plane.js';
import { afterDraft, mapJob } from '../../scene/jobs.js';
import { perName } from '../../scene/parameters.js';
import { coarseFirst } from '../../scene/problem-builder.js';
import type { Ready } from '../../scene/snapshot.js';
import type { Work } from '../../scene/work.js';
import {
  isWithin,
  perAxis,
  spotIn,
  type Domain,
  type Section,
  type Spot,
} from '../section/section.js';
import type { View } from '../view.js';
import { gridBottom, lossGrid, movingCells, type LossGrid } from './loss-grid.js';

/** For each cell of a square grid, which of the minima descent ends in, or -1. */
export type Basins = Int32Array;

/** The lowest place on a section, or along its rail if an axis is held. */
export interface Bottom {
  spot: Spot;
  loss: number;
}

/** Nanoseconds for a draft, which shares a frame, and for the picture that a reader waits for. */
const draftTime = 6e5;
const finalTime = 4e8;

/** The fewest cells a side that still show a valley's shape once interpolated. A search in each is dear. */
const fewestCells = { searched: 7, draft: 16, final: 24 };
/** Cubic interpolation is exact for a quadratic loss, and few cells serve the layers too. A crease or a traced contour needs more. */
const quadraticCells = { plain: 41, moving: movingCells, fine: 121 };
/** Log loss is smooth, so more cells a side would change no pixel. */
const mostLogCells = 200;
/** Samples along a cut: one for every other pixel, or fewer where each is a long pass. */
const cutCells = { usual: 321, costly: 81, costlyAbove: 1e5 };
/** Starts a side for basins, each a whole descent. With data they share a budget of cell times. */
const basinCells = { landscape: 140, fewest: 12, most: 60, budget: 62_500 };
/** A search for the others' best takes about so many passes over the points, and so many nanoseconds more. */
const search = { passes: 60, overhead: 1e5 };

/** Whether the loss is a quadratic all over a section. */
export const isQuadratic = ({ problem, settings }: Ready): boolean =>
  problem.quadratic && !(settings.penalty === 'l1' && settings.lambda);

/** Whether each cell of a profile takes a search. */
export const isSearched = (snapshot: Ready, { basis }: Section): boolean =>
  basis.profiled.length > 0 && !isQuadratic(snapshot);

/** Roughly the nanoseconds that one cell takes in a sweep of so many a side, painting included. */
function cellTime(problem: Problem, searched = false, side = 100): number {
  const pass = problem.sweepCost(side, side) / side ** 2;
  return searched ? search.overhead + search.passes * pass : 20 + pass;
}

/** The cells a side that take about so long. Some sweeps pay by the line, so a cell's cost depends on the answer. */
function cellsIn(time: number, problem: Problem, searched: boolean): number {
  const guess = (side?: number) => Math.sqrt(time / cellTime(problem, searched, side));
  return searched ? guess() : guess(Math.ceil(guess()));
}

/** The picture of a loss with a part taken out, which keeps the `whole`. */
function without(
  whole: LossGrid,
  domain: Domain,
  part: (spot: Spot) => number,
  quadratic: boolean,
): LossGrid {
  const { losses, columns } = whole;
  const rows = losses.length / columns;
  const rest = losses.map(
    (loss, cell) =>
      loss -
      part(
        spotIn(domain, [(cell % columns) / (columns - 1), Math.floor(cell / columns) / (rows - 1)]),
      ),
  );
  const grid = lossGrid(rest, columns);
  return {
    ...grid,
    low: Math.min(grid.low, Math.max(gridBottom(grid, quadratic)?.loss ?? Infinity, 0)),
    whole,
  };
}

function* bottomOf(problem: Problem, section: Section, from: number[]): Job<Bottom> {
  const { point, loss } = yield* problem.jobs.bestOver(section.named(from), section.basis.axes);
  return { spot: section.spotOf(problem.fromScaled(point)), loss };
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
  bottom?: Bottom;
  /** The least loss in `grid`, unless that is a draft or was made for another problem. */
  least = Infinity;
  #problem?: Problem;
  #isCut = false;
  #placeAtRest: unknown[] = [];
  readonly #gridWork: Work<LossGrid>;
  readonly #minimaWork: Work<Best[]>;
  readonly #basinsWork: Work<Basins>;
  readonly #bottomWork: Work<Bottom>;

  constructor(pending: Pending) {
    this.#gridWork = pending.work();
    this.#minimaWork = pending.work();
    this.#basinsWork = pending.work();
    this.#bottomWork = pending.work();
  }

  get isSeekingBottom(): boolean {
    return this.#bottomWork.busy;
  }

  /** Work on a problem that has been replaced could only fail. */
  setProblem(problem: Problem): void {
    if (problem === this.#problem) return;
    this.#problem = problem;
    // A draft that came between two frames of a drag is still the latest there is.
    this.grid = this.#gridWork.result ?? this.grid;
    this.minima = [];
    this.least = Infinity;
    for (const work of [this.#gridWork, this.#minimaWork, this.#basinsWork, this.#bottomWork])
      work.drop();
  }

  /** That is the best fit, unless the section misses it. On a run's plane only the grid can tell. */
  findBottom(snapshot: Ready, section: Section): void {
    const { best, shown, training, model } = snapshot;
    const { axes, isWhole, profiled } = section.basis;
    const holdsBest = isWhole || profiled.length > 0;
    if (holdsBest || !axes.length || !(best || model.formula) || !training.y.length) {
      this.#bottomWork.drop();
      this.bottom =
        holdsBest && best ? { spot: section.spotOf(best.parameters), loss: best.loss } : undefined;
      return;
    }
    // A formula may have many valleys, and the one that the point is in matters most.
    const from = section.pointAt(section.spotOf((model.formula ? shown : best!).parameters));
    this.bottom = this.#bottomWork.update([section], (draft) =>
      coarseFirst(snapshot, draft, (part) => bottomOf(part, section, from)),
    ).result;
    if (!Number.isFinite(this.bottom?.loss)) this.bottom = undefined;
  }

  /**
   * `side` is the most cells worth having along an edge; while it moves a draft is enough.
   * `leftOut` is a part of the loss that the picture is to be without.
   */
  sampleArea(
    { snapshot, section, isTraced }: View,
    domain: Domain,
    side: number,
    mayMove: boolean,
    leftOut?: (spot: Spot) => number,
  ): void {
    const { problem, sample, loss, model, names } = snapshot;
    // A line or a camera that moves leaves the surface as it is.
    const place = [section, ...domain.flat()];
    const moving = mayMove && place.some((part, index) => part !== this.#placeAtRest[index]);
    this.#placeAtRest = moving ? [] : place;
    const searched = isSearched(snapshot, section);
    const isInstant = problem.quadratic && !searched;
    // The exact picture waits for the exact bottom, from which its tones are measured.
    const isDraft = snapshot.progress !== undefined || this.isSeekingBottom;
    const rough = !isInstant && (moving || isDraft);
    const { bottom } = this;
    const known = bottom && !isDraft && isWithin(domain, bottom.spot) ? bottom.loss : undefined;
    const isPlain = isQuadratic(snapshot) && !leftOut && !isTraced;
    const instantCells = quadraticCells[isPlain ? 'plain' : moving ? 'moving' : 'fine'];
    // Along the intercept of a line, the cells of an absolute or Huber sweep cost nothing per point.
    const freeAxis =
      !model.formula && loss.pieced && names.length === 2 ? section.basis.axes.indexOf('b') : -1;
    function measure(part: Problem, time: number): Job<LossGrid> {
      const isFinal = time === finalTime;
      const cells = clamp(
        cellsIn(time, part, searched),
        fewestCells[isFinal ? 'final' : searched ? 'searched' : 'draft'],
        loss.logistic ? mostLogCells : side,
      );
      const [width, height] = perAxis((axis) => {
        if (isInstant) return instantCells;
        return isFinal && axis === freeAxis ? side : Math.round(cells);
      });
      return mapJob(part.jobs.sweep(section.grid(domain, width, height)), (losses) => {
        const grid = lossGrid(losses, width, part === problem ? known : undefined);
        return leftOut ? without(grid, domain, leftOut, isInstant) : grid;
      });
    }
    const inputs = [...place, rough, known, isInstant ? instantCells : side, !leftOut];
    this.#take(false, inputs, (draft) => {
      const coarse = measure(sample ?? problem, draftTime);
      return rough || isInstant
        ? coarse
        : afterDraft(coarse, draft, () => measure(problem, finalTime));
    });
    if (!moving) this.gridAtRest = this.grid;
    if (rough && sample) this.least = Infinity;
  }

  /** The loss along a section that has one direction. */
  sampleCut({ snapshot }: View, cut: Section, range: Range): void {
    const { problem } = snapshot;
    this.minima = [];
    this.#minimaWork.drop();
    this.#basinsWork.drop();
    const isLong = problem.summary.count > cutCells.costlyAbove && !problem.quadratic;
    const cells = isLong || isSearched(snapshot, cut) ? cutCells.costly : cutCells.usual;
    const ends = range.flatMap((end) => cut.pointAt([end, 0]));
    this.#take(true, [problem, ...ends, cut.basis.profiled.length], (draft) =>
      coarseFirst(snapshot, draft, ({ jobs }) =>
        mapJob(jobs.sweep(cut.grid([range, [0, 1]], cells, 1)), (losses) =>
          lossGrid(losses, cells),
        ),
      ),
    );
  }

  /** Finds the minima and their basins, if they are on show. */
  findMinima({ snapshot, section, shows }: View, domain: Domain, moving: boolean): void {
    const { problem, sample, best, active, start } = snapshot;
    const inputs = [section, ...domain.flat()];
    const isLandscape = snapshot.settings.landscape;
    if (!isLandscape) this.minima = best ? [best] : [];
    else if (!moving)
      this.minima =
        this.#minimaWork.update(inputs, () => minimaIn(problem, section, domain)).result ??
        this.minima;
    this.basins = undefined;
    if (!shows('basins') || moving || this.#minimaWork.busy) return this.#basinsWork.drop();
    const part = sample ?? problem;
    // The start matters only in the parameters that are held, and those are the problem's.
    const rule = { ...(active?.run && active.options), start: undefined };
    const { landscape, fewest, most, budget } = basinCells;
    const side = isLandscape
      ? landscape
      : Math.round(clamp(Math.sqrt(budget / cellTime(part)), fewest, most));
    this.basins = this.#basinsWork.update([...inputs, ...this.minima, ...Object.values(rule)], () =>
      part.jobs.basins(section.grid(domain, side, side), this.minima, { ...rule, start }),
    ).result;
  }

  #take(
    isCut: boolean,
    inputs: unknown[],
    start: (draft: (grid: LossGrid) => void) => Job<LossGrid>,
  ): void {
    const { result, busy } = this.#gridWork.update(inputs, start);
    this.grid = result ?? (isCut === this.#isCut ? this.grid : undefined);
    this.#isCut = isCut;
    this.least = (busy ? undefined : (result?.whole ?? result)?.least) ?? Infinity;
  }
}

/** A landscape's minima, in the rectangle of its two parameters that holds the domain. */
function minimaIn(problem: Problem, section: Section, [across, up]: Domain): Job<Best[]> {
  const corners = across.flatMap((x) => up.map((y) => section.pointAt([x, y])));
  const region = perName(section.names, (_, place): Range => {
    const values = corners.map((corner) => corner[place]);
    return [Math.min(...values), Math.max(...values)];
  });
  return problem.jobs.minima(region);
}

import type { Best, Job, Line, Problem, Region } from '../engine/types.js';
import { along, clamp } from '../plot/plane.js';
import type { Scene } from '../scene/scene.js';
import type { Work } from '../scene/work.js';
import { fieldOf, type Field } from './field.js';
import type { View, Window } from './view.js';

/** For each cell of a square grid, which of the minima descent ends in, or -1. */
export type Basins = Int32Array;

/** Nanoseconds that a draft may take, and the final picture. */
const draftTime = 6e5;
const finalTime = 4e8;

/** Roughly the nanoseconds that one cell of a sweep takes. */
function cellTime(scene: Scene, { summary: { count } }: Problem): number {
  return 20 + count * (scene.isFormula ? 4 : scene.lossName === 'log' ? 0.4 : 0.03);
}

function* sweep(
  problem: Problem,
  { w, b, shear }: Window,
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
export class Survey {
  /** The latest field, which stays on show until the next has a draft. */
  field?: Field;
  /** The latest field that was not in motion. */
  rested?: Field;
  /** The best fit, or a landscape's local minima in view. */
  minima: Best[] = [];
  basins?: Basins;
  #problem?: Problem;
  #isCut = false;

  constructor(
    private readonly fieldWork: Work<Field>,
    private readonly minimaWork: Work<Best[]>,
    private readonly basinsWork: Work<Basins>,
  ) {}

  /** Work on a problem that has been replaced could only fail. */
  follow(problem: Problem): void {
    if (problem === this.#problem) return;
    this.#problem = problem;
    // A draft that came between two frames of a drag is still the latest there is.
    this.field = this.fieldWork.result ?? this.field;
    this.minima = [];
    for (const work of [this.fieldWork, this.minimaWork, this.basinsWork]) work.drop();
  }

  /** `side` is the most cells worth having along an edge; while `moving` a draft is enough. */
  area({ scene }: View, window: Window, side: number, moving: boolean): void {
    const { problem, best, solver } = scene;
    // The exact picture waits for the exact bottom, from which its tones are measured.
    const rough = !problem.quadratic && (moving || scene.progress !== undefined);
    const bottom = best && scene.progress === undefined && problem.toScaled(best);
    const known =
      bottom &&
      (['w', 'b'] as const).every((name) => bottom[name] === clamp(bottom[name], ...window[name]))
        ? best.loss
        : undefined;
    const isKinked = !scene.isFormula && scene.lossName !== 'log';
    function* measure(part: Problem, time: number): Job<Field> {
      const cells = clamp(
        Math.sqrt(time / cellTime(scene, part)),
        time === draftTime ? 16 : 24,
        scene.lossName === 'log' ? 200 : side,
      );
      const width = problem.quadratic ? 41 : Math.round(window.shear ? 24 : cells);
      // The rows of an absolute or Huber sweep cost nothing per point.
      const height = isKinked && !problem.quadratic && time === finalTime ? side : width;
      return fieldOf(
        yield* sweep(part, window, width, height),
        width,
        part === problem ? known : undefined,
      );
    }
    this.#take(
      false,
      [problem, ...window.w, ...window.b, window.shear, rough, known, problem.quadratic || side],
      function* (draft) {
        const coarse = yield* measure(solver.sample ?? problem, draftTime);
        if (rough || problem.quadratic) return coarse;
        draft(coarse);
        return yield* measure(problem, finalTime);
      },
    );
    if (!moving) this.rested = this.field;
  }

  /** The loss between two scaled points. */
  cut({ scene }: View, from: Line, to: Line): void {
    const cells = scene.problem.summary.count > 1e5 && !scene.problem.quadratic ? 81 : 321;
    this.#take(true, [scene.problem, from.w, from.b, to.w, to.b], (draft) =>
      scene.solver.coarseFirst(function* (part) {
        return fieldOf(yield* part.jobs.cut(from, to, cells), cells);
      }, draft),
    );
  }

  /** Finds the minima and their basins, if they are on show. */
  explore({ scene, shows }: View, region: Region, moving: boolean): void {
    const { problem, best, driver, solver } = scene;
    const inputs = [problem, ...region.w, ...region.b];
    const isLandscape = scene.settings.get('landscape');
    if (!isLandscape) this.minima = best ? [best] : [];
    else if (!moving)
      this.minima =
        this.minimaWork.on(inputs, () => problem.jobs.minima(region)).result ?? this.minima;
    this.basins = undefined;
    if (!shows('basins') || moving || this.minimaWork.busy) return this.basinsWork.drop();
    const part = solver.sample ?? problem;
    const options = { ...(driver?.run && driver.options), w: 0, b: 0 };
    const side = isLandscape ? 140 : Math.round(clamp(250 / cellTime(scene, part) ** 0.5, 12, 60));
    this.basins = this.basinsWork.on([...inputs, ...this.minima, ...Object.values(options)], () =>
      part.jobs.basins(
        { w: region.w, b: region.b, width: side, height: side },
        this.minima,
        options,
      ),
    ).result;
  }

  #take(
    isCut: boolean,
    inputs: unknown[],
    start: (draft: (field: Field) => void) => Job<Field>,
  ): void {
    this.field =
      this.fieldWork.on(inputs, start).result ?? (isCut === this.#isCut ? this.field : undefined);
    this.#isCut = isCut;
  }
}

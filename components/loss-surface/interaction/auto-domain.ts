import type { Line, Region } from '../../engine/types.js';
import { along, grown, span } from '../../plot/plane.js';
import { Memo } from '../../scene/memo.js';
import { lineAt, perParameter } from '../../scene/parameters.js';
import type { Ready } from '../../scene/snapshot.js';
import { drawnSteps } from '../layers/runs.js';
import { around, type SurfaceValues } from '../view.js';

/** About how much wider than high a plot is. */
const aspect = 1.45;

/** The view spans this multiple of the way from the start to the minimum, so near rings close. */
const overshoot = 1.4;
/** Room for a handle and a label on each side of what must be in view, as a share of its extent. */
const margin = 0.13;
/** The same for a side that has to grow, where the margin counts the whole view. */
const growthMargin = 0.12;
/** A pixel or two over the edge is a handle that was dragged to it. */
const edgeSlack = 0.005;
/** A view shrinks back once it is this many times too wide. Sooner, and the axes would never rest. */
const mostSlack = 4;

/** Each shows all of its landscape's minima, as textbooks draw it. */
const landscapeDomains: Partial<Record<string, Region>> = {
  'two-valleys': { w: [-1.7, 1.7], b: [-1.6, 1.9] },
  rosenbrock: { w: [-2, 2], b: [-1, 3] },
  saddle: { w: [-2, 2], b: [-2, 2] },
  himmelblau: { w: [-5.5, 5.5], b: [-5, 5] },
};

/** The smallest region that holds the lines, in scaled units. Beyond 1e100 nothing could be drawn. */
function bounds({ problem }: Ready, lines: Line[]): Region {
  const points = lines.map(problem.toScaled).filter(({ w, b }) => Math.hypot(w, b) < 1e100);
  return perParameter((name) => {
    const values = points.length ? points.map((point) => point[name]) : [0];
    return [Math.min(...values), Math.max(...values)];
  });
}

const keyPoints = (snapshot: Ready): Line[] => [
  snapshot.start,
  ...snapshot.descents.flatMap((descent) => descent.ownStart ?? []),
  ...snapshot.marks.map(({ line }) => line),
  ...(snapshot.best ? [snapshot.best] : []),
];

function fitted(snapshot: Ready): Region {
  const { problem, best } = snapshot;
  const landscape = snapshot.settings.landscape;
  const beyond = perParameter((name) =>
    along([snapshot.start[name], (best ?? snapshot.start)[name]], overshoot),
  );
  const held = bounds(snapshot, [...keyPoints(snapshot), beyond]);
  const halves = perParameter((name) => span(held[name]) * (0.5 + margin));
  const centre = perParameter((name) => along(held[name], 0.5));
  if (snapshot.model.formula) {
    // A start at the minimum has no extent, so the parameter's own size gives the scale.
    const least = (name: keyof Line) => (landscape ? 2 : Math.abs(centre[name]) * 0.8);
    return (
      landscapeDomains[landscape!] ??
      perParameter((name) => around(centre[name], Math.max(halves[name], least(name)) || 2))
    );
  }
  // The bowl is at its roundest when a unit of w is as long as the root mean square of x in b.
  const { meanX, deviationX, deviationY } = problem.summary;
  const scaled = problem.toScaled({ w: 1, b: 0 });
  const unit = Math.hypot(meanX - scaled.b, deviationX) / scaled.w || 1;
  const stretch = perParameter(
    (name) => (name === 'w' ? 1 / unit : 1) * (name === snapshot.symbols.pair[0] ? aspect : 1),
  );
  // At least enough to see the loss rise: a score's turning stretch, or the spread of y.
  const least = snapshot.loss.logistic ? (best ? 3 : 10) : 1.2 * deviationY;
  const half = Math.max(halves.w / stretch.w, halves.b / stretch.b, least) || 2;
  return perParameter((name) =>
    around(centre[name], Math.max(half * stretch[name], 1e-9 * Math.abs(centre[name]))),
  );
}

/** Picks the axes' ranges: fitted to a new problem, still during a drag, and grown after it. */
export class AutoDomain {
  /** Counts the times that the domain has started afresh. */
  edition = 0;
  #fit?: Region;
  #domain!: Region;
  #guessed = false;
  /** The ranges that each version of the points last had, to which undo and redo go back. */
  #history = new WeakMap<object, Region>();
  readonly #fitted = new Memo<void>();
  readonly #grown = new Memo<void>();

  update(snapshot: Ready, settings: SurfaceValues, still: boolean): Region {
    const { edition, best, dataset } = snapshot;
    const authored = perParameter((name) =>
      dataset.imported ? undefined : settings[`${name}Range`],
    );
    const { model, landscape, scaling, notation, marks } = snapshot.settings;
    if (this.#guessed && best && !still) this.reset();
    if (!still || !this.#fit)
      this.#fitted.get(
        [edition, authored.w, authored.b, model, landscape, scaling, notation, marks],
        () => {
          this.#domain = this.#fit = fitted(snapshot);
          this.#guessed = !best && snapshot.busy;
          this.#history = new WeakMap();
          this.#grown.clear();
          this.edition++;
        },
      );
    if (!still) {
      const runs = snapshot.descents.map((descent) => descent.run);
      const lines = keyPoints(snapshot);
      this.#grown.get([dataset, ...runs, ...lines.flatMap(({ w, b }) => [w, b])], () => {
        const paths = runs.flatMap((run) =>
          run && run.outcome !== 'diverged' ? drawnSteps(run).map((step) => lineAt(run, step)) : [],
        );
        const held = bounds(snapshot, lines.concat(paths));
        const last = this.#history.get(dataset) ?? this.#domain;
        this.#domain = perParameter((name) => {
          const [kept, afresh] = [last, this.#fit!].map((from) =>
            grown(from[name], held[name], edgeSlack, growthMargin),
          );
          return span(kept) > mostSlack * span(afresh) ? afresh : kept;
        });
        this.#history.set(dataset, this.#domain);
      });
    }
    return perParameter((name) => authored[name] ?? this.#domain[name]);
  }

  reset(): void {
    this.#fitted.clear();
  }
}

import type { Line, Range, Region, Run } from '../engine/types.js';
import { along, span } from '../plot/plane.js';
import { Memo } from '../scene/memo.js';
import type { Scene } from '../scene/scene.js';
import { lineAt } from '../scene/track.js';
import { both, type SurfaceSettings } from './view.js';

/** About how much wider than high a plot is. */
const aspect = 1.45;

const landscapeWindows: Partial<Record<string, Region>> = {
  'two-valleys': { w: [-1.7, 1.7], b: [-1.6, 1.9] },
  rosenbrock: { w: [-2, 2], b: [-1, 3] },
  saddle: { w: [-2, 2], b: [-2, 2] },
  himmelblau: { w: [-5.5, 5.5], b: [-5, 5] },
};

/** The steps worth drawing: every early one, then ever fewer, an odd number apart so that a zigzag shows. */
export function stepsOf(run: Run): number[] {
  const last = run.w.length - 1;
  const steps = [];
  for (let step = 0; step < last; step += (step >> 7) | 1) steps.push(step);
  return [...steps, last];
}

export const around = (centre: number, half: number): Range => [centre - half, centre + half];

/** The smallest region that holds the lines, in scaled units. Beyond 1e100 nothing could be drawn. */
function bounds({ problem }: Scene, lines: Line[]): Region {
  const points = lines.map(problem.toScaled).filter(({ w, b }) => Math.hypot(w, b) < 1e100);
  return both((name) => {
    const values = points.length ? points.map((point) => point[name]) : [0];
    return [Math.min(...values), Math.max(...values)];
  });
}

const landmarks = (scene: Scene): Line[] => [
  scene.start,
  ...scene.tracks.flatMap((track) => track.ownStart ?? []),
  ...scene.settings.get('marks'),
  ...(scene.best ? [scene.best] : []),
];

function fitted(scene: Scene): Region {
  const { problem, best } = scene;
  const landscape = scene.settings.get('landscape');
  // Room beyond the bottom, so that the nearer rings close.
  const beyond = both((name) => along([scene.start[name], (best ?? scene.start)[name]], 1.4));
  const held = bounds(scene, [...landmarks(scene), beyond]);
  const halves = both((name) => span(held[name]) * 0.63);
  const centre = both((name) => along(held[name], 0.5));
  if (scene.isFormula) {
    const least = (name: keyof Line) => (landscape ? 2 : Math.abs(centre[name]) * 0.8);
    return (
      landscapeWindows[landscape!] ??
      both((name) => around(centre[name], Math.max(halves[name], least(name)) || 2))
    );
  }
  // The bowl is at its roundest when a unit of w is as long as the root mean square of x in b.
  const { meanX, deviationX, deviationY } = problem.summary;
  const scaled = problem.toScaled({ w: 1, b: 0 });
  const unit = Math.hypot(meanX - scaled.b, deviationX) / scaled.w || 1;
  const stretch = both(
    (name) => (name === 'w' ? 1 / unit : 1) * (name === scene.symbols.order[0] ? aspect : 1),
  );
  const least = scene.lossName === 'log' ? (best ? 3 : 10) : 1.2 * deviationY;
  const half = Math.max(halves.w / stretch.w, halves.b / stretch.b, least) || 2;
  return both((name) =>
    around(centre[name], Math.max(half * stretch[name], 1e-9 * Math.abs(centre[name]))),
  );
}

/** Widens only a side that the values have passed. */
function grown(range: Range, [lo, hi]: Range): Range {
  const room = (Math.max(hi, range[1]) - Math.min(lo, range[0])) * 0.12;
  const slack = span(range) * 0.005;
  return [
    lo < range[0] - slack ? lo - room : range[0],
    hi > range[1] + slack ? hi + room : range[1],
  ];
}

/** Picks the axes' ranges: fitted to a new problem, still during a drag, and after it only ever grown. */
export class WindowKeeper {
  /** Counts the times that the window has started afresh. */
  edition = 0;
  #fit?: Region;
  #window!: Region;
  #guessed = false;
  readonly #fitted = new Memo<void>();
  readonly #grown = new Memo<void>();

  get(scene: Scene, settings: SurfaceSettings, still: boolean): Region {
    const { lender, best, dataset } = scene;
    const authored = both((name) => (dataset.imported ? undefined : settings.get(`${name}Range`)));
    const kind = (['model', 'landscape', 'scaling', 'notation', 'marks'] as const).map((name) =>
      scene.settings.get(name),
    );
    if (this.#guessed && best && !still) this.reset();
    if (!still || !this.#fit)
      this.#fitted.get(
        [lender, lender.source.edits.edition, authored.w, authored.b, ...kind],
        () => {
          this.#window = this.#fit = fitted(scene);
          this.#guessed = !best && scene.busy;
          this.#grown.clear();
          this.edition++;
        },
      );
    if (!still) {
      const runs = scene.tracks.map((track) => track.run);
      const lines = landmarks(scene);
      this.#grown.get([...runs, ...lines.flatMap(({ w, b }) => [w, b])], () => {
        const paths = runs.flatMap((run) =>
          run && run.outcome !== 'diverged' ? stepsOf(run).map((step) => lineAt(run, step)) : [],
        );
        const held = bounds(scene, lines.concat(paths));
        this.#window = both((name) => {
          // It only shrinks back once whatever stretched it far has gone.
          const [kept, afresh] = [this.#window, this.#fit!].map((from) =>
            grown(from[name], held[name]),
          );
          return span(kept) > 4 * span(afresh) ? afresh : kept;
        });
      });
    }
    return both((name) => authored[name] ?? this.#window[name]);
  }

  reset(): void {
    this.#fitted.clear();
  }
}

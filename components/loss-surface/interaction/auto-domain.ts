import { extent } from 'd3-array';
import { dot } from '../../engine/algebra/svd.js';
import type { Range } from '../../engine/types.js';
import { along, grown, span } from '../../plot/plane.js';
import { Memo } from '../../scene/memo.js';
import type { Ready } from '../../scene/snapshot.js';
import { drawnSteps } from '../layers/runs.js';
import type { SurfaceValues } from '../schema.js';
import { scoreSlopes } from '../section/scores.js';
import { perAxis, spotIn, type Domain, type Section, type Spot } from '../section/section.js';
import { axesAmong } from '../section/sections.js';
import { around } from '../view.js';

/** What the axes' ranges are chosen from. */
export interface Framing {
  snapshot: Ready;
  section: Section;
  settings: SurfaceValues;
  /** The `axes` that the page gave, which its ranges are for. */
  authoredAxes?: string;
  /** The lowest spot of the section, and whether it is still being sought. */
  bottom?: Spot;
  isSeeking: boolean;
  /** What else a layer needs in view, given the domain that would do without it. */
  extras?(domain: Domain): Spot[];
}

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
const landscapeRanges: Partial<Record<string, Record<string, Range>>> = {
  'two-valleys': { w: [-1.7, 1.7], b: [-1.6, 1.9] },
  rosenbrock: { w: [-2, 2], b: [-1, 3] },
  saddle: { w: [-2, 2], b: [-2, 2] },
  himmelblau: { w: [-5.5, 5.5], b: [-5, 5] },
};

/** The smallest domain that holds the spots. Beyond 1e100 nothing could be drawn. */
export function bounds(spots: Spot[]): Domain {
  const drawable = spots.filter((spot) => Math.hypot(...spot) < 1e100);
  return perAxis((axis) => {
    const values = drawable.length ? drawable.map((spot) => spot[axis]) : [0];
    return extent(values) as [number, number];
  });
}

export function keySpots({ snapshot, section }: Framing): Spot[] {
  const { start, descents, marks, best } = snapshot;
  return [
    start,
    ...descents.flatMap(({ ownStart }) => (ownStart ? [ownStart] : [])),
    ...marks.map(({ line }) => line),
    // The plane of a run is about the run, from which the best fit may be far.
    ...(best && !section.basis.shares ? [best.parameters] : []),
  ].map((line) => section.spotOf(line));
}

export const pathSpots = ({ snapshot, section }: Framing): Spot[] =>
  snapshot.descents.flatMap(({ run }) =>
    run && run.outcome !== 'diverged' ? section.spotsOf(run, drawnSteps(run)) : [],
  );

/** On the plane of a run a side is no shorter than this share of the other, so that there is ground around a straight path. */
const thinnest = 0.35;

function fitted(framing: Framing, extras: Spot[] = []): Domain {
  const { snapshot, section } = framing;
  const { problem, best } = snapshot;
  const { landscape } = snapshot.settings;
  const { axes, shares } = section.basis;
  const start = section.spotOf(snapshot.start);
  const bottom = shares ? [0, 0] : (framing.bottom ?? start);
  const beyond = perAxis((axis) => along([start[axis], bottom[axis]], overshoot));
  const held = bounds([
    ...keySpots(framing),
    beyond,
    ...extras,
    ...(shares ? pathSpots(framing) : []),
  ]);
  const halves = perAxis((axis) => span(held[axis]) * (0.5 + margin));
  const centre = spotIn(held, [0.5, 0.5]);
  if (shares)
    return perAxis((axis) =>
      around(centre[axis], Math.max(halves[axis], thinnest * halves[1 - axis]) || 2),
    );
  if (snapshot.model.formula) {
    // A start at the minimum has no extent, so the parameter's own size gives the scale.
    const least = (axis: number) => (landscape ? 2 : Math.abs(centre[axis]) * 0.8);
    return perAxis(
      (axis) =>
        landscapeRanges[landscape!]?.[axes[axis]] ??
        around(centre[axis], Math.max(halves[axis], least(axis)) || 2),
    );
  }
  // The bowl is at its roundest when each axis is measured by how much it moves the predictions.
  const stretch = scoreSlopes(snapshot, section).map(
    (slopes, axis) => (axis ? 1 : aspect) / (Math.sqrt(dot(slopes, slopes) / slopes.length) || 1),
  );
  // At least enough to see the loss rise: a score's turning stretch, or the spread of y.
  const least = snapshot.loss.logistic ? (best ? 3 : 10) : 1.2 * problem.summary.deviationY;
  const half =
    Math.max(halves[0] / stretch[0], halves[1] / stretch[1], extras.length ? 0 : least) || 2;
  return perAxis((axis) =>
    around(centre[axis], Math.max(half * stretch[axis], 1e-9 * Math.abs(centre[axis]))),
  );
}

/** The page's range for each axis. It stays with its parameter when the reader picks other axes. */
function authoredRanges({ snapshot, section, settings, authoredAxes }: Framing) {
  const ranges = snapshot.dataset.imported ? [] : [settings.wRange, settings.bRange];
  const { axes, shares } = section.basis;
  if (authoredAxes === 'path') return shares ? ranges : [];
  const owners = axesAmong(snapshot, authoredAxes?.split(' ') ?? []);
  return axes.map((name) => ranges[owners.indexOf(name)]);
}

/** Picks the axes' ranges: fitted to a new problem, still during a drag, and grown after it. */
export class AutoDomain {
  /** Counts the times that the domain has started afresh. */
  edition = 0;
  /** Whether the page set either range. */
  isAuthored = false;
  #fit?: Domain;
  #domain!: Domain;
  #guessed = false;
  /** The ranges that each version of the points last had, to which undo and redo go back. */
  #history = new WeakMap<object, Domain>();
  readonly #fitted = new Memo<void>();
  readonly #grown = new Memo<void>();

  update(framing: Framing, still: boolean): Domain {
    const { snapshot, section, bottom, isSeeking, extras } = framing;
    const { edition, dataset, names } = snapshot;
    const { basis } = section;
    const authored = authoredRanges(framing);
    this.isAuthored = authored.some(Boolean);
    const { model, landscape, scaling, marks, penalty } = snapshot.settings;
    if (this.#guessed && !(isSeeking && !bottom) && !still) this.reset();
    if (!still || !this.#fit) {
      const plane = basis.shares ?? basis.axes.join();
      const problem = [edition, names, model, landscape, scaling, marks, penalty];
      this.#fitted.get([...problem, ...authored, plane, basis.profiled.length, !extras], () => {
        const [across, up] = authored;
        const plain: Domain = across && up ? [across, up] : fitted(framing);
        this.#domain = this.#fit = extras ? fitted(framing, extras(plain)) : plain;
        this.#guessed = isSeeking && !bottom;
        this.#history = new WeakMap();
        this.#grown.clear();
        this.edition++;
      });
    }
    if (!still) {
      const runs = snapshot.descents.map((descent) => descent.run);
      const spots = keySpots(framing);
      this.#grown.get([dataset, ...runs, ...spots.flat()], () => {
        const held = bounds(spots.concat(pathSpots(framing)));
        const last = this.#history.get(dataset) ?? this.#domain;
        this.#domain = perAxis((axis) => {
          const [kept, afresh] = [last, this.#fit!].map((from) =>
            grown(from[axis], held[axis], edgeSlack, growthMargin),
          );
          return span(kept) > mostSlack * span(afresh) ? afresh : kept;
        });
        this.#history.set(dataset, this.#domain);
      });
    }
    return perAxis((axis) => authored[axis] ?? this.#domain[axis]);
  }

  reset(): void {
    this.#fitted.clear();
  }
}

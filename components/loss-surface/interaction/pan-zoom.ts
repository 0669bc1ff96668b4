import type { ParameterSet, Range } from '../../engine/types.js';
import { animate, prefersStillness } from '../../plot/frames.js';
import { along, clamp, span } from '../../plot/plane.js';
import type { PlotHost } from '../../plot/viewport.js';
import { perAxis, spotIn, type Domain, type Pair, type Section } from '../section/section.js';
import { AutoDomain, type Framing } from './auto-domain.js';

/** Long enough for the eye to follow the valley as it turns round. */
const transitionMs = 900;
/** In radians. Both axes can be read, and the bowl's inside shows. */
export const initialAngles = { turn: -0.42, elevation: 0.52 };
/** Short of edge-on and of straight down, where an axis would have no length. */
const elevations: Range = [0.15, 1.45];
export type Angles = typeof initialAngles;

const mapEnds = (domain: Domain, change: (end: number, axis: 0 | 1, index: number) => number) =>
  perAxis((axis): Range => [change(domain[axis][0], axis, 0), change(domain[axis][1], axis, 1)]);

/** What is in view: a part of a section, whose axes are slanted while the scaling changes. */
interface Sight {
  section: Section;
  domain: Domain;
}

/** Where the reader looks: the fitted domain, their own zoom and pan on top, and the 3-D angles. */
export class PanZoom {
  angles = initialAngles;
  /** Whether a gesture of this element is under way. */
  held = false;
  /** The domain that the reader has zoomed or panned to. */
  chosen?: Domain;
  #edition = 0;
  /** `moves` are the directions of its axes, in the data's units. */
  #last?: Sight & { scaling: string; moves: Pair<ParameterSet> };
  /** Each `slant` is how far the old axis went along the other new one, for a unit along its own. */
  #transition?: { from: Domain; slants: Pair<number>; began: number };
  readonly #auto = new AutoDomain();

  constructor(
    private readonly host: PlotHost,
    private readonly waitFor: (done: Promise<unknown>) => void,
  ) {}

  get moved(): boolean {
    return !!this.chosen || this.angles !== initialAngles;
  }

  get isTransitioning(): boolean {
    return !!this.#transition;
  }

  update(framing: Framing): Sight {
    const { snapshot, section } = framing;
    const fitted = this.#auto.update(framing, !!snapshot.dragging || this.held);
    if (this.#edition !== (this.#edition = this.#auto.edition)) this.chosen = undefined;
    const { scaling } = snapshot.settings;
    const last = this.#last;
    const isSamePlane =
      last?.section.names.join() === section.names.join() &&
      last.section.basis.axes.join() === section.basis.axes.join() &&
      !section.basis.shares;
    if (!isSamePlane) this.#transition = undefined;
    else if (last.scaling !== scaling) this.#startTransition(section);
    const sight = this.#interpolated(section, this.chosen ?? fitted);
    const { directions } = sight.section.basis;
    const moves = perAxis((axis) => snapshot.problem.fromScaled(section.named(directions[axis])));
    this.#last = { ...sight, scaling, moves };
    return sight;
  }

  /** Shows `factor` times as much around a spot. */
  zoom(from: Domain, factor: number, about = spotIn(from, [0.5, 0.5])): void {
    this.#show(mapEnds(from, (end, axis) => about[axis] + (end - about[axis]) * factor));
  }

  /** Moves the domain by shares of its own size. */
  pan(from: Domain, shares: Pair<number>): void {
    this.#show(mapEnds(from, (end, axis) => end + shares[axis] * span(from[axis])));
  }

  turn(by: number, up: number): void {
    const { turn, elevation } = this.angles;
    this.angles = { turn: turn + by, elevation: clamp(elevation + up, ...elevations) };
    this.host.invalidate();
  }

  resetView(): void {
    this.chosen = undefined;
    this.angles = initialAngles;
    this.host.invalidate();
  }

  reset(): void {
    this.#auto.reset();
    this.resetView();
  }

  #show(domain: Domain): void {
    // A double has 16 digits, of which a plot's pixels and ticks need about six.
    const isDrawable = (range: Range) =>
      span(range) > 1e-10 * Math.abs(range[0]) + 1e-100 && span(range) < 1e100;
    if (domain.every(isDrawable)) this.chosen = domain;
    this.host.invalidate();
  }

  /** The old domain is sheared in the new units. Straightening it turns the valley round. */
  #startTransition(section: Section): void {
    if (!this.host.canvasRatio || prefersStillness()) return;
    const { domain, moves } = this.#last!;
    const old = moves.map((move) => section.spotOf(move));
    const from = mapEnds(domain, (end, axis) => end * (old[axis][axis] || 1));
    const slants = perAxis((axis) => old[axis][1 - axis] / old[axis][axis] || 0);
    const began = performance.now();
    this.#transition = { from, slants, began };
    animate(() => (this.host.invalidate(), performance.now() < began + transitionMs));
    // A timer, because a hidden tab gets no frames.
    this.waitFor(new Promise((done) => setTimeout(done, transitionMs + 20)));
  }

  #interpolated(section: Section, to: Domain): Sight {
    const time = (performance.now() - (this.#transition?.began ?? -Infinity)) / transitionMs;
    if (time >= 1) this.#transition = undefined;
    if (!this.#transition) return { section, domain: to };
    const { from, slants } = this.#transition;
    // A domain that shrinks a thousandfold does so at an even pace, rather than all at the end.
    const leading = slants[1] ? 0 : 1;
    const growth = Math.log(span(to[leading]) / span(from[leading])) || 1e-9;
    const share = Math.expm1(growth * time * time * (3 - 2 * time)) / Math.expm1(growth);
    const { directions } = section.basis;
    const slanted = perAxis((axis) =>
      directions[axis].map(
        (part, place) => part + slants[axis] * (1 - share) * directions[1 - axis][place],
      ),
    );
    return {
      section: section.along(slanted),
      domain: mapEnds(from, (end, axis, index) => along([end, to[axis][index]], share)),
    };
  }
}

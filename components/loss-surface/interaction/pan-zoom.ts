import type { Line, Range, Region } from '../../engine/types.js';
import { animate, prefersStillness } from '../../plot/frames.js';
import { along, clamp, span } from '../../plot/plane.js';
import type { PlotHost } from '../../plot/viewport.js';
import { perParameter, type Parameter } from '../../scene/parameters.js';
import type { Ready } from '../../scene/snapshot.js';
import { type Domain, type SurfaceValues } from '../view.js';
import { AutoDomain } from './auto-domain.js';

/** Long enough for the eye to follow the valley as it turns round. */
const transitionMs = 900;
/** In radians. Both axes can be read, and the bowl's inside shows. */
export const initialAngles = { turn: -0.42, elevation: 0.52 };
/** Short of edge-on and of straight down, where an axis would have no length. */
const elevations: Range = [0.15, 1.45];
export type Angles = typeof initialAngles;

const mapEnds = (region: Region, change: (end: number, name: Parameter, index: number) => number) =>
  perParameter((name): Range => [
    change(region[name][0], name, 0),
    change(region[name][1], name, 1),
  ]);

/** Where the reader looks: the fitted domain, their own zoom and pan on top, and the 3-D angles. */
export class PanZoom {
  angles = initialAngles;
  /** Whether a gesture of this element is under way. */
  held = false;
  /** The domain that the reader has zoomed or panned to. */
  chosen?: Region;
  #edition = 0;
  #last?: { domain: Domain; scaling: string; unit: Line };
  #transition?: { from: Domain; began: number };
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

  update(snapshot: Ready, settings: SurfaceValues): Domain {
    const fitted = this.#auto.update(snapshot, settings, !!snapshot.dragging || this.held);
    if (this.#edition !== (this.#edition = this.#auto.edition)) this.chosen = undefined;
    const scaling = snapshot.settings.scaling;
    // A slope of 1, scaled, is x's spread and centre.
    const unit = snapshot.problem.toScaled({ w: 1, b: 0 });
    if (this.#last && this.#last.scaling !== scaling) this.#startTransition(unit);
    const domain = this.#interpolated(this.chosen ?? fitted);
    this.#last = { domain, scaling, unit };
    return domain;
  }

  /** Shows `factor` times as much around a point. */
  zoom(from: Region, factor: number, about = perParameter((name) => along(from[name], 0.5))): void {
    this.#show(mapEnds(from, (end, name) => about[name] + (end - about[name]) * factor));
  }

  /** Moves the domain by shares of its own size. */
  pan(from: Region, shares: Partial<Record<Parameter, number>>): void {
    this.#show(mapEnds(from, (end, name) => end + (shares[name] ?? 0) * span(from[name])));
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

  #show(region: Region): void {
    // A double has 16 digits, of which a plot's pixels and ticks need about six.
    const isDrawable = (range: Range) =>
      span(range) > 1e-10 * Math.abs(range[0]) + 1e-100 && span(range) < 1e100;
    if (isDrawable(region.w) && isDrawable(region.b)) this.chosen = region;
    this.host.invalidate();
  }

  /** The old domain is sheared in the new units. Straightening it turns the valley round. */
  #startTransition(unit: Line): void {
    if (!this.host.canvasRatio || prefersStillness()) return;
    const { domain, unit: old } = this.#last!;
    const shear = (old.b - unit.b + (domain.shear ?? 0) * old.w) / unit.w;
    const from = { ...mapEnds(domain, (end) => (end * unit.w) / old.w), b: domain.b, shear };
    const began = performance.now();
    this.#transition = { from, began };
    animate(() => (this.host.invalidate(), performance.now() < began + transitionMs));
    // A timer, because a hidden tab gets no frames.
    this.waitFor(new Promise((done) => setTimeout(done, transitionMs + 20)));
  }

  #interpolated(to: Region): Domain {
    if (!this.#transition) return to;
    const { from, began } = this.#transition;
    const time = (performance.now() - began) / transitionMs;
    if (time >= 1) {
      this.#transition = undefined;
      return to;
    }
    // A domain that shrinks a thousandfold does so at an even pace, rather than all at the end.
    const growth = Math.log(span(to.b) / span(from.b)) || 1e-9;
    const share = Math.expm1(growth * time * time * (3 - 2 * time)) / Math.expm1(growth);
    const region = mapEnds(from, (end, name, index) => along([end, to[name][index]], share));
    return { ...region, shear: from.shear! * (1 - share) };
  }
}

import type { Line, Range, Region } from '../engine/types.js';
import { animate, prefersStillness } from '../plot/frames.js';
import { along, clamp, span } from '../plot/plane.js';
import type { Scene } from '../scene/scene.js';
import { both, type Parameter, type SurfaceSettings, type Window } from './view.js';
import { WindowKeeper } from './window.js';

const morphMs = 900;
export const firstAngles = { turn: -0.42, elevation: 0.52 };
export type Angles = typeof firstAngles;

interface Host {
  readonly canvasRatio: number;
  invalidate(): void;
}

/** Where the reader looks: the fitted window, their own zoom and pan on top, and the 3-D angles. */
export class Navigator {
  angles = firstAngles;
  /** Whether a gesture of this element is under way. */
  held = false;
  /** The window that the reader has zoomed or panned to. */
  own?: Region;
  #edition = 0;
  #last?: { window: Window; scaling: string; unit: Line };
  #morph?: { from: Window; began: number };
  readonly #keeper = new WindowKeeper();

  constructor(
    private readonly host: Host,
    private readonly waitFor: (done: Promise<unknown>) => void,
  ) {}

  get moved(): boolean {
    return !!this.own || this.angles !== firstAngles;
  }

  get morphing(): boolean {
    return !!this.#morph;
  }

  window(scene: Scene, settings: SurfaceSettings): Window {
    const fitted = this.#keeper.get(scene, settings, scene.dragging || this.held);
    if (this.#edition !== (this.#edition = this.#keeper.edition)) this.own = undefined;
    const scaling = scene.settings.get('scaling');
    // A slope of 1, scaled, is x's spread and centre.
    const unit = scene.problem.toScaled({ w: 1, b: 0 });
    if (this.#last && this.#last.scaling !== scaling) this.#startMorph(unit);
    const window = this.#morphed(this.own ?? fitted);
    this.#last = { window, scaling, unit };
    return window;
  }

  /** Shows `factor` times as much around a point, unless numbers could no longer tell its pixels apart. */
  zoom(from: Region, factor: number, about = both((name) => along(from[name], 0.5))): void {
    this.#show(
      both((name) => this.#map(from[name], (end) => about[name] + (end - about[name]) * factor)),
    );
  }

  /** Moves the window by shares of its own size. */
  pan(from: Region, shares: Partial<Record<Parameter, number>>): void {
    this.#show(
      both((name) => this.#map(from[name], (end) => end + (shares[name] ?? 0) * span(from[name]))),
    );
  }

  turn(by: number, up: number): void {
    const { turn, elevation } = this.angles;
    this.angles = { turn: turn + by, elevation: clamp(elevation + up, 0.15, 1.45) };
    this.host.invalidate();
  }

  home(): void {
    this.own = undefined;
    this.angles = firstAngles;
    this.host.invalidate();
  }

  reset(): void {
    this.#keeper.reset();
    this.home();
  }

  #map([lo, hi]: Range, change: (end: number, index: number) => number): Range {
    return [change(lo, 0), change(hi, 1)];
  }

  #show(region: Region): void {
    const isDrawable = (range: Range) =>
      span(range) > 1e-10 * Math.abs(range[0]) + 1e-100 && span(range) < 1e100;
    if (isDrawable(region.w) && isDrawable(region.b)) this.own = region;
    this.host.invalidate();
  }

  /** The old window is a sheared one in the new units. Straightening it is what turns the valley round. */
  #startMorph(unit: Line): void {
    if (!this.host.canvasRatio || prefersStillness()) return;
    const { window, unit: old } = this.#last!;
    const shear = (old.b - unit.b + (window.shear ?? 0) * old.w) / unit.w;
    const from = { w: this.#map(window.w, (end) => (end * unit.w) / old.w), b: window.b, shear };
    const began = performance.now();
    this.#morph = { from, began };
    animate(() => (this.host.invalidate(), performance.now() < began + morphMs));
    // A timer, because a hidden tab gets no frames.
    this.waitFor(new Promise((done) => setTimeout(done, morphMs + 20)));
  }

  #morphed(to: Region): Window {
    if (!this.#morph) return to;
    const { from, began } = this.#morph;
    const time = (performance.now() - began) / morphMs;
    if (time >= 1) {
      this.#morph = undefined;
      return to;
    }
    // A window that shrinks a thousandfold does so at an even pace, rather than all at the end.
    const growth = Math.log(span(to.b) / span(from.b)) || 1e-9;
    const share = Math.expm1(growth * time * time * (3 - 2 * time)) / Math.expm1(growth);
    return {
      ...both((name) =>
        this.#map(from[name], (end, index) => along([end, to[name][index]], share)),
      ),
      shear: from.shear! * (1 - share),
    };
  }
}

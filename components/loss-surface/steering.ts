import type { Region } from '../engine/types.js';
import { arrowSteps, pixelOf, type Drag, type Gestures } from '../plot/gestures.js';
import { focusHandle } from '../plot/handle.js';
import { clamp, distance, type Pixel } from '../plot/plane.js';
import { lineOf, markersOf, move, spotOf, type Marker } from './markers.js';
import type { Navigator } from './navigator.js';
import type { Stage } from './stage.js';
import type { View } from './view.js';

interface Host {
  renderRoot: ParentNode;
  invalidate(): void;
}

/** Radians that the 3-D view turns for each pixel dragged. */
const turnRate = 0.008;
const zoomKeys: Partial<Record<string, number>> = { '+': 1, '=': 1, '-': -1, '0': 0 };

/** What pointers, wheels and keys do to the point and to the view. */
export class Steering implements Gestures {
  /** What was last drawn, which is what a gesture is aimed at. */
  drawn?: { view: View; stage: Stage };
  overMarker = false;
  /** Whether the view itself is being dragged or pinched. */
  moving = false;
  turning = false;
  #fingers: Pixel[] = [];

  constructor(
    private readonly host: Host,
    private readonly navigator: Navigator,
  ) {}

  grab(from: Pixel, reach: number, event: PointerEvent): Drag | undefined {
    if (!this.drawn) return;
    const { view, stage } = this.drawn;
    const marker = this.#markerAt(from, reach);
    // A finger anywhere else scrolls the page; see `#touch` for what else it can do.
    if (!marker && (event.pointerType === 'touch' || !this.#isOnPicture(from))) return;
    if (!marker && (stage.camera || event.shiftKey || view.settings.get('locked'))) {
      this.host.renderRoot
        .querySelector<SVGElement>('.camera')
        ?.focus({ preventScroll: true, focusVisible: false });
      let last = from;
      return (at, done) => {
        this.#hold(!done, true);
        this.#slide(at[0] - last[0], at[1] - last[1], !event.shiftKey);
        last = at;
      };
    }
    focusHandle(this.host.renderRoot, marker?.name ?? 'point');
    const [x, y] = marker ? spotOf(view, stage, marker) : from;
    let flat: Pixel | undefined;
    return (at, done) => {
      this.#hold(!done, false);
      // Off the edge of a 3-D surface the point waits where it last was.
      flat = stage.drop([at[0] + x - from[0], at[1] + y - from[1]]) ?? flat;
      if (flat) move(view, marker?.owner, lineOf(view, stage.point(stage.plane.clamp(flat))), done);
    };
  }

  click(at: Pixel): void {
    const line = this.#lineAt(at);
    if (!line || this.drawn!.view.settings.get('locked') || this.#markerAt(at, 8)) return;
    this.drawn!.view.scene.moveLine(line, true);
    focusHandle(this.host.renderRoot, 'point');
  }

  hover(at: Pixel | undefined, reach: number): void {
    const over = !!at && !!this.#markerAt(at, reach);
    if (over !== this.overMarker) this.host.invalidate();
    this.overMarker = over;
    this.drawn?.view.scene.showPreview(at && !over ? this.#lineAt(at) : undefined);
  }

  /** An element that leaves the page hears no more of the pointer. */
  letGo(): void {
    this.hover(undefined, 0);
    this.#hold(false, false);
  }

  listen(plot: HTMLElement): void {
    plot.onkeydown = (event) => this.#key(event);
    plot.addEventListener('wheel', (event) => this.#wheel(event, plot), { passive: false });
    for (const type of ['touchstart', 'touchmove', 'touchend', 'touchcancel'] as const) {
      plot.addEventListener(type, (event) => this.#touch(event, plot), { passive: false });
    }
  }

  /** Only with Ctrl or ⌘, which is also how a touchpad reports a pinch. */
  #wheel(event: WheelEvent, plot: HTMLElement): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#zoomAt(
      pixelOf(event, plot),
      Math.exp(clamp(event.deltaY * (event.deltaMode ? 30 : 1), -30, 30) / 120),
    );
  }

  /** Two fingers zoom and pan. One turns a 3-D view sideways, and leaves up and down to the page. */
  #touch(event: TouchEvent, plot: HTMLElement): void {
    const before = this.#fingers;
    const now = (this.#fingers = [...event.touches].map((touch) => pixelOf(touch, plot)));
    if (!this.drawn || (this.navigator.held && !this.moving)) return;
    if (now.length > 1 && event.cancelable) event.preventDefault();
    const acts =
      event.type === 'touchmove' &&
      now.length === before.length &&
      (now.length > 1 || (!!this.drawn.stage.camera && event.cancelable));
    if (acts || this.moving) this.#hold(acts, true);
    if (!acts) return;
    if (now.length === 1) return this.#slide(now[0][0] - before[0][0], 0, true);
    const [from, to] = [before, now].map(([a, b]): Pixel => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    this.#slide(to[0] - from[0], to[1] - from[1], true);
    this.#zoomAt(to, distance(before[0], before[1]) / distance(now[0], now[1]));
  }

  #key(event: KeyboardEvent): void {
    const zoom = zoomKeys[event.key];
    if (event.key === 'Escape') this.hover(undefined, 0);
    if (zoom !== undefined && !event.ctrlKey && !event.metaKey) return this.zoom(zoom);
    const steps = event.defaultPrevented ? undefined : arrowSteps(event);
    if (steps) this.step(...steps);
  }

  /** In for 1, out for −1, and back to the first view for 0. */
  zoom(way: number): void {
    if (way) this.navigator.zoom(this.#window, 1.5 ** -way);
    else this.navigator.home();
  }

  step(right: number, up: number): void {
    this.#slide(-30 * right, 30 * up, true);
  }

  /** Several events may come before the next drawing, and each goes on from the last. */
  get #window(): Region {
    return this.navigator.own ?? this.drawn!.stage.window;
  }

  #hold(held: boolean, moving: boolean): void {
    this.navigator.held = held;
    this.moving = held && moving;
    this.turning = false;
    this.host.invalidate();
  }

  /** Moves the picture by some pixels. */
  #slide(dx: number, dy: number, turns: boolean): void {
    const { camera, plane, axes } = this.drawn!.stage;
    this.turning = !!camera && turns && this.moving;
    if (camera && turns) return this.navigator.turn(dx * turnRate, dy * turnRate);
    const { turn = 0 } = camera ?? {};
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    this.navigator.pan(this.#window, {
      [axes[0]]: (dy * sin - dx * cos) / plane.width,
      [axes[1]]: (dy * cos + dx * sin) / plane.height,
    });
  }

  #zoomAt(at: Pixel, factor: number): void {
    const stage = this.drawn?.stage;
    if (stage)
      this.navigator.zoom(this.#window, factor, stage.camera ? undefined : stage.point(at));
  }

  #isOnPicture(at: Pixel): boolean {
    const { stage } = this.drawn!;
    return !!stage.camera || stage.plane.contains(at);
  }

  #lineAt(at: Pixel) {
    const flat = this.drawn && this.#isOnPicture(at) && this.drawn.stage.drop(at);
    return flat ? lineOf(this.drawn!.view, this.drawn!.stage.point(flat)) : undefined;
  }

  #markerAt(at: Pixel, reach: number): Marker | undefined {
    if (!this.drawn || this.drawn.view.settings.get('locked')) return;
    const { view, stage } = this.drawn;
    const gap = (marker: Marker) => distance(at, spotOf(view, stage, marker));
    return markersOf(view)
      .sort((a, b) => gap(a) - gap(b))
      .find((marker) => gap(marker) <= reach);
  }
}

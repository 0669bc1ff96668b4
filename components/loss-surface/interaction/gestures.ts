import { draggedCamera } from '../../plot/camera.js';
import { arrowSteps, type Drag, type Gestures } from '../../plot/gestures.js';
import { focusHandle } from '../../plot/handle.js';
import { clamp, distance, type Pixel } from '../../plot/plane.js';
import { pixelOf } from '../../plot/transform.js';
import type { PlotHost } from '../../plot/viewport.js';
import { moveLine, showPreview } from '../../scene/actions.js';
import type { Projection } from '../projections/projection.js';
import { perAxis, type Domain } from '../section/section.js';
import type { View } from '../view.js';
import {
  draggablePoints,
  handlePixel,
  movePoint,
  type DraggablePoint,
} from './draggable-points.js';
import type { PanZoom } from './pan-zoom.js';

/** One press of a key or a button: plain to see, without losing one's place. */
const [zoomFactor, panPixels] = [1.5, 30];
/** A mouse wheel's notch reports far more than a touchpad does, so it is capped at a zoom of 28%. */
const [mostWheelPixels, wheelPixelsPerE] = [30, 120];
/** A click this many pixels from a handle's centre is on its knob, and leaves it where it is. */
const knobReach = 8;
const zoomKeys: Partial<Record<string, number>> = { '+': 1, '=': 1, '-': -1, '0': 0 };

const isOnPicture = ({ camera, plane }: Projection, at: Pixel) => !!camera || plane.contains(at);

/** What pointers, wheels and keys do to the point and to the view. */
export class SurfaceGestures implements Gestures {
  /** What was last drawn, which is what a gesture is aimed at. */
  drawn?: { view: View; projection: Projection };
  /** Whether the view itself is being dragged or pinched. */
  moving = false;
  turning = false;
  #fingers: Pixel[] = [];

  constructor(
    private readonly host: PlotHost,
    private readonly panZoom: PanZoom,
  ) {}

  grab(from: Pixel, reach: number, event: PointerEvent): Drag | undefined {
    if (!this.drawn) return;
    const { view, projection } = this.drawn;
    const draggable = this.#handleAt(from, reach);
    // One finger turns a 3-D view. Anywhere else on a flat one it scrolls the page.
    const isFinger = event.pointerType === 'touch';
    if (!draggable && ((isFinger && !projection.camera) || !isOnPicture(projection, from))) return;
    if (!draggable && (projection.camera || event.shiftKey || view.isLocked)) {
      this.host.renderRoot
        .querySelector<SVGElement>('.camera')
        ?.focus({ preventScroll: true, focusVisible: false });
      let last = from;
      return (at, done) => {
        this.#hold(true, true);
        // A second finger makes it a pinch, which `#touch` handles.
        if (this.#fingers.length < 2)
          this.#slide(at[0] - last[0], at[1] - last[1], !event.shiftKey);
        last = at;
        if (done) this.#hold(false, true);
      };
    }
    focusHandle(this.host.renderRoot, draggable?.name ?? 'point');
    const [x, y] = draggable ? handlePixel(projection, draggable) : from;
    const onGlass = draggable && projection.isGlass?.(projection.positionOf(draggable.line));
    let position: Pixel | undefined;
    return (at, done) => {
      this.#hold(!done, false);
      // Off the edge of a 3-D surface the point waits where it last was.
      position =
        projection.fromScreen([at[0] + x - from[0], at[1] + y - from[1]], onGlass) ?? position;
      if (position)
        movePoint(
          view,
          draggable?.owner,
          projection.lineAt(projection.plane.clamp(position)),
          done,
        );
    };
  }

  click(at: Pixel): void {
    const line = this.drawn && this.#lineAt(at);
    if (!line || this.drawn!.view.isLocked || this.#handleAt(at, knobReach)) return;
    moveLine(this.drawn!.view.scene, line, true);
    focusHandle(this.host.renderRoot, 'point');
  }

  hover(at: Pixel | undefined, reach: number): boolean {
    const over = !!at && !!this.#handleAt(at, reach);
    if (this.drawn)
      showPreview(this.drawn.view.scene, (at && !over ? this.#lineAt(at) : undefined) as never);
    return over;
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
    const pixels = event.deltaY * (event.deltaMode ? mostWheelPixels : 1);
    const capped = clamp(pixels, -mostWheelPixels, mostWheelPixels);
    this.#zoomAt(pixelOf(event, plot), Math.exp(capped / wheelPixelsPerE));
  }

  /** Two fingers zoom and pan. */
  #touch(event: TouchEvent, plot: HTMLElement): void {
    const before = this.#fingers;
    const now = (this.#fingers = [...event.touches].map((touch) => pixelOf(touch, plot)));
    if (!this.drawn || (this.panZoom.held && !this.moving)) return;
    if (now.length > 1 && event.cancelable) event.preventDefault();
    if (now.length < 2 && before.length < 2) return;
    const pinches = event.type === 'touchmove' && now.length === before.length;
    this.#hold(pinches, true);
    if (!pinches) return;
    const [from, to] = [before, now].map(([a, b]): Pixel => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
    this.#slide(to[0] - from[0], to[1] - from[1], true);
    this.#zoomAt(to, distance(before[0], before[1]) / distance(now[0], now[1]));
  }

  #key(event: KeyboardEvent): void {
    const zoom = zoomKeys[event.key];
    // A key whose default is prevented stays in the figure, so only one that does something is.
    if (event.key === 'Escape' && this.drawn?.view.scene.preview) {
      event.preventDefault();
      return void this.hover(undefined, 0);
    }
    if (zoom !== undefined && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      return this.zoom(zoom);
    }
    const steps = event.defaultPrevented ? undefined : arrowSteps(event);
    if (steps) this.step(...steps);
  }

  /** In for 1, out for −1, and back to the first view for 0. */
  zoom(way: number): void {
    if (way) this.panZoom.zoom(this.#domain, zoomFactor ** -way);
    else this.panZoom.resetView();
  }

  step(right: number, up: number): void {
    this.#slide(-panPixels * right, panPixels * up, true);
  }

  /** Several events may come before the next drawing, and each goes on from the last. */
  get #domain(): Domain {
    return this.panZoom.chosen ?? this.drawn!.projection.domain;
  }

  #hold(held: boolean, moving: boolean): void {
    this.panZoom.held = held;
    this.moving = held && moving;
    this.turning = false;
    if (!held) this.panZoom.orbit.letGo();
    this.host.invalidate();
  }

  /** Moves the picture by some pixels. */
  #slide(dx: number, dy: number, turns: boolean): void {
    const { camera, plane, cut } = this.drawn!.projection;
    this.turning = !!camera && turns && this.moving;
    const { orbit } = this.panZoom;
    if (camera && turns) {
      orbit.turnTo(draggedCamera(orbit.camera, [0, 0], [dx, dy]));
      return this.moving ? undefined : orbit.letGo();
    }
    const { turn = 0 } = camera ?? {};
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    const [across, up] = [
      (dy * sin - dx * cos) / plane.width,
      (dy * cos + dx * sin) / plane.height,
    ];
    this.panZoom.pan(
      this.#domain,
      cut ? perAxis((axis) => (axis === cut.axis ? across : 0)) : [across, up],
    );
  }

  #zoomAt(at: Pixel, factor: number): void {
    const projection = this.drawn?.projection;
    const about = projection?.camera ? undefined : projection?.spotAt(at);
    if (projection) this.panZoom.zoom(this.#domain, factor, about);
  }

  #lineAt(at: Pixel) {
    const { projection } = this.drawn!;
    const position = isOnPicture(projection, at) && projection.fromScreen(at);
    return position ? projection.lineAt(position) : undefined;
  }

  #handleAt(at: Pixel, reach: number): DraggablePoint | undefined {
    if (!this.drawn || this.drawn.view.isLocked) return;
    const { view, projection } = this.drawn;
    const gap = (draggable: DraggablePoint) => distance(at, handlePixel(projection, draggable));
    return draggablePoints(view)
      .sort((a, b) => gap(a) - gap(b))
      .find((draggable) => gap(draggable) <= reach);
  }
}

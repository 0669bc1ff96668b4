import { svg } from 'lit';
import type { Range } from '../engine/types.js';
import { arrowSteps, type Drag } from '../plot/gestures.js';
import { handle } from '../plot/handle.js';
import { along, clamp, roundStep, snap, span, type Pixel, type Plane } from '../plot/plane.js';
import { editPoints } from '../scene/actions.js';
import { pointAt, withoutPoint, withPoint } from '../scene/dataset.js';
import type { View } from './view.js';

type Point = { x: number; y: number };

/** Past this many, one handle roves over the points, so that Tab gets past the figure quickly. */
export const mostHandles = 20;

/** Moves, adds and removes points, by pointer, key or field. It works on the latest edit, drawn or not. */
export class PointEditor {
  /** The point last touched, and the points that it was one of. */
  #selection?: { index: number; edition: number; count: number };

  constructor(
    /** Draws again, and then puts the focus on a handle if one is named. */
    private readonly redraw: (focus?: string) => void,
  ) {}

  /** The point last touched, for as long as its number means the same point. */
  selected({ scene }: View): number | undefined {
    const { index, edition, count } = this.#selection ?? {};
    if (edition !== scene.edits.edition || count !== scene.edits.current!.y.length)
      this.#selection = undefined;
    return this.#selection && index;
  }

  /** The nearest point to a pixel, and how far away it is. */
  nearest({ scene }: View, plane: Plane, at: Pixel): { index: number; gap: number } {
    const {
      features: [x],
      y,
    } = scene.edits.current!;
    const [atX, atY] = plane.value(at);
    const [perX, perY] = [plane.width / span(plane.x), plane.height / span(plane.y)];
    let index = -1;
    let least = Infinity;
    for (let i = 0; i < x.length; i++) {
      const square = ((x[i] - atX) * perX) ** 2 + ((y[i] - atY) * perY) ** 2;
      if (square < least) [index, least] = [i, square];
    }
    return { index, gap: Math.sqrt(least) };
  }

  grab(view: View, plane: Plane, index: number, from: Pixel): Drag {
    const {
      features: [x],
      y,
    } = view.scene.edits.current!;
    const start = plane.clamp(plane.pixel(x[index], y[index]));
    this.#select(view, index);
    const { edits } = view.scene;
    const { edition } = edits;
    return (at, done) => {
      // The page has put other points in the place of the one that was held.
      if (view.scene.loadPoints() || edits.edition !== edition) return;
      const to = plane.clamp([start[0] + at[0] - from[0], start[1] + at[1] - from[1]]);
      this.move(view, index, this.#placed(view, plane, to), done);
    };
  }

  move({ scene }: View, index: number, to: Point, committed = true): void {
    const { x } = pointAt(scene.edits.current!, index);
    const point = { x: [to.x, ...x.slice(1)], y: to.y };
    editPoints(scene, withPoint(scene.edits.current!, index, point), committed);
  }

  /** Adds a point at a pixel, or else in the middle. */
  add(view: View, plane: Plane, at = plane.pixel(along(plane.x, 0.5), along(plane.y, 0.6))): void {
    const dataset = view.scene.edits.current!;
    const count = dataset.y.length;
    const point = this.#placed(view, plane, at);
    editPoints(
      view.scene,
      withPoint(dataset, count, {
        x: view.across([point.x]).map((column) => column[0]),
        y: point.y,
      }),
    );
    this.#select(view, count);
  }

  remove(view: View, index: number): void {
    editPoints(view.scene, withoutPoint(view.scene.edits.current!, index));
  }

  render(view: View, plane: Plane): unknown {
    const {
      features: [x],
      y,
    } = view.snapshot.dataset;
    const count = x.length;
    const selected = this.selected(view);
    const roves = count > mostHandles;
    const indices = roves ? [selected ?? 0] : [...x.keys()];
    return svg`<g class=${roves ? 'roving' : ''}>${indices.map((index, place) =>
      handle(plane, {
        name: `point point-${place}`,
        selected: index === selected,
        at: plane.pixel(x[index], y[index]),
        label: `${view.say('point-handle', { number: index + 1, count })}${roves ? `. ${view.say('point-keys')}` : ''}`,
        value: y[index],
        valueText: `x = ${view.writeX(x[index])}, y = ${view.writeY(y[index])}`,
        onFocus: () => index === selected || this.#select(view, index, false),
        onKey: (event) => this.#onKey(view, plane, index, event),
      }),
    )}</g>`;
  }

  /** The values at a pixel: whole days for dates, and a class for the logistic model. */
  #placed({ model, scene }: View, plane: Plane, at: Pixel): Point {
    const [x, y] = plane.roundValue(at);
    const { xIsDate, yIsDate } = scene.edits.current!;
    const placed = (value: number, range: Range, isDate?: boolean) =>
      isDate && span(range) > 10 ? Math.round(value) : value;
    const toY = model.logistic ? +(y > 0.5) : placed(y, plane.y, yIsDate);
    return { x: placed(x, plane.x, xIsDate), y: toY };
  }

  #select({ scene }: View, index: number, focuses = true): void {
    const count = scene.edits.current!.y.length;
    this.#selection = count ? { index, count, edition: scene.edits.edition } : undefined;
    const name = count ? `point-${count > mostHandles ? 0 : index}` : 'shift-line';
    this.redraw(focuses ? name : undefined);
  }

  #onKey(view: View, plane: Plane, index: number, event: KeyboardEvent): void {
    const {
      features: [x],
      y,
    } = view.scene.edits.current!;
    const steps = arrowSteps(event);
    const turn = { PageUp: -1, PageDown: 1 }[event.key];
    const removes = event.key === 'Delete' || event.key === 'Backspace';
    if (turn || removes) event.preventDefault();
    if (view.scene.edits.dragging || view.scene.draggingLine || index >= x.length) return;
    if (steps) {
      const moved = (value: number, by: number, length: number) => {
        const step = roundStep(length / 12);
        return by ? snap(value + by * step, step / 1e6) : value;
      };
      const toY = view.model.logistic
        ? clamp(y[index] + steps[1], 0, 1)
        : moved(y[index], steps[1], span(plane.y));
      this.#select(view, index, false);
      this.move(view, index, { x: moved(x[index], steps[0], span(plane.x)), y: toY });
    } else if (turn) {
      this.#select(view, (index + turn + x.length) % x.length);
    } else if (removes) {
      this.remove(view, index);
      this.#select(view, Math.min(index, x.length - 2));
    }
  }
}

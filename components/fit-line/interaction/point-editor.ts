import { bisectLeft } from 'd3-array';
import { svg } from 'lit';
import { arrowSteps, type Drag } from '../../plot/gestures.js';
import { handle } from '../../plot/handle.js';
import { span, type Pixel } from '../../plot/plane.js';
import { editPoints } from '../../scene/actions.js';
import { pointAt, withoutPoint, withPoint, type Point } from '../../scene/dataset.js';
import type { Ready } from '../../scene/snapshot.js';
import { pixelOf, type Chart } from '../charts/chart.js';
import { featureSymbol } from '../features.js';
import { middlePoint, movedPoint, nudgedPoint } from './point-moves.js';
import type { View } from '../view.js';

/** Past this many, one handle roves over the points, so that Tab gets past the figure quickly. */
export const mostHandles = 20;

export const isHeldOut = ({ trainingRows }: Ready, index: number): boolean =>
  !!trainingRows && trainingRows[bisectLeft(trainingRows, index)] !== index;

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
  nearest(view: View, chart: Chart, at: Pixel): { index: number; gap: number } {
    const { plane } = chart;
    const { x, y } = chart.locate(view, view.snapshot.dataset);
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

  grab(view: View, chart: Chart, index: number, from: Pixel): Drag {
    const { edits } = view.scene;
    const { edition } = edits;
    const point = pointAt(edits.current!, index);
    const own = pixelOf(view, chart, point);
    const start = chart.plane.clamp(own);
    this.#select(view, index);
    return (at, done) => {
      // The page has put other points in the place of the one that was held.
      if (view.scene.loadPoints() || edits.edition !== edition) return;
      const to = chart.plane.clamp([start[0] + at[0] - from[0], start[1] + at[1] - from[1]]);
      this.move(view, index, movedPoint(view, chart, point, own, to), done);
    };
  }

  move({ scene }: View, index: number, to: Point, committed = true): void {
    editPoints(scene, withPoint(scene.edits.current!, index, to), committed);
  }

  /** Adds a point in the middle or, in the data view, at a pixel. Features that have no axis get their means. */
  add(view: View, chart: Chart, at?: Pixel): void {
    const count = view.scene.edits.current!.y.length;
    const middle = middlePoint(view);
    this.move(view, count, at ? movedPoint(view, chart, middle, at, at) : middle);
    this.#select(view, count);
  }

  remove(view: View, index: number): void {
    editPoints(view.scene, withoutPoint(view.scene.edits.current!, index));
  }

  render(view: View, chart: Chart): unknown {
    const { snapshot, say } = view;
    const { dataset } = snapshot;
    const count = dataset.y.length;
    const selected = this.selected(view);
    const roves = count > mostHandles;
    const indices = roves ? [selected ?? 0] : [...dataset.y.keys()];
    const spoken = view.axes.length ? view.axes : [view.feature];
    return svg`<g class=${roves ? 'roving' : ''}>${indices.map((index, place) => {
      const point = pointAt(dataset, index);
      const isTest = isHeldOut(snapshot, index);
      const at = pixelOf(view, chart, point);
      const label = say(isTest ? 'test-point-handle' : 'point-handle', {
        number: index + 1,
        count,
      });
      const values = spoken.map(
        (j) => `${featureSymbol(snapshot, j)} = ${view.writeX(point.x[j], j)}`,
      );
      return handle(chart.plane, {
        name: `point point-${place}${isTest ? ' held-out' : ''}`,
        selected: index === selected,
        at,
        label: roves ? `${label}. ${say('point-keys')}` : label,
        value: point.y,
        valueText: `${values.join(', ')}, y = ${view.writeY(point.y)}`,
        onFocus: () => index === selected || this.#select(view, index, false),
        onKey: (event) => this.#onKey(view, chart, index, event),
      });
    })}</g>`;
  }

  #select({ scene }: View, index: number, focuses = true): void {
    const count = scene.edits.current!.y.length;
    this.#selection = count ? { index, count, edition: scene.edits.edition } : undefined;
    const name = count ? `point-${count > mostHandles ? 0 : index}` : 'shift-line';
    this.redraw(focuses ? name : undefined);
  }

  #onKey(view: View, chart: Chart, index: number, event: KeyboardEvent): void {
    const dataset = view.scene.edits.current!;
    const count = dataset.y.length;
    const steps = arrowSteps(event);
    const turn = { PageUp: -1, PageDown: 1 }[event.key];
    const removes = event.key === 'Delete' || event.key === 'Backspace';
    if (turn || removes) event.preventDefault();
    if (view.scene.edits.dragging || view.scene.draggingLine || index >= count) return;
    if (steps) {
      this.#select(view, index, false);
      this.move(view, index, nudgedPoint(view, chart, pointAt(dataset, index), steps));
    } else if (turn) {
      this.#select(view, (index + turn + count) % count);
    } else if (removes) {
      this.remove(view, index);
      this.#select(view, Math.min(index, count - 2));
    }
  }
}

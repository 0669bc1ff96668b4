import { flushed } from '../../element/view.js';
import type { Range } from '../../engine/types.js';
import { arrowSteps, type Drag } from '../../plot/gestures.js';
import { handle } from '../../plot/handle.js';
import { along, clamp, Plane, roundStep, span, type Pixel } from '../../plot/plane.js';
import { moveLine } from '../../scene/actions.js';
import type { Point } from '../../scene/dataset.js';
import { Memo } from '../../scene/memo.js';
import { pixelOf, type Chart } from '../charts/chart.js';
import { withMeans } from '../charts/columns.js';
import { equation } from '../panels/equation.js';
import { draggedParameters, through } from './line-moves.js';
import { outputAt, type View } from '../view.js';

/** A handle on the model, at some value of each feature. */
interface LineHandle {
  name: string;
  label: string;
  x: number[];
  /** It moves the whole model. Any other moves its own place, while the rest of the anchors stay. */
  shifts?: boolean;
  /** The model is held there while another handle is dragged. */
  isAnchor: boolean;
}

export interface PlacedHandle extends LineHandle {
  /** Where the model is, and the part of the plot in which the handle may stand for it. */
  at: Pixel;
  bounds: Plane;
}

/** A logistic curve is nearly level beyond this far from ½, where a handle could not move it. */
const bendsWithin = 0.43;
/** A handle steps aside from up to this many points, by up to this many pixels: a finger's reach. */
const [mostAvoided, enoughClearance] = [20, 20];
/** The outer handles are this share of the way from the middle, just short of the ends. */
const outermost = 0.4;

/** Finds an x by its share of the stretch of the model that is in view and still bends. */
function placerOn(view: View, { plane, trace }: Chart): (share: number) => number[] {
  const { snapshot, feature } = view;
  const pieces = 100;
  const seen = trace!(view, snapshot.shown.parameters, pieces).flatMap((at, index) => {
    const flat = view.model.logistic && Math.abs(plane.value(at)[1] - 0.5) > bendsWithin;
    return plane.contains(at) && !flat ? [index / pieces] : [];
  });
  const stretch: Range = seen.length > 3 ? [seen[0], seen.at(-1)!] : [0, 1];
  const x = snapshot.dataset.features[feature];
  const pixelsTo = (at: number) =>
    x.map((other) => (Math.abs(other - at) * plane.width) / span(plane.x));
  const clearance = (at: number) => Math.min(enoughClearance, ...pixelsTo(at));
  // Among a few points, a handle steps aside so that it neither hides one nor is hidden.
  return (share) =>
    withMeans(snapshot, {
      [feature]: (x.length > mostAvoided ? [0] : [0, 0.03, -0.03, 0.06, -0.06])
        .map((aside) => along(plane.x, along(stretch, share + aside)))
        .reduce((chosen, other) => (clearance(other) > clearance(chosen) + 1 ? other : chosen)),
    });
}

function curveHandles(view: View, chart: Chart, dragged: string[]): LineHandle[] {
  const { say } = view;
  const place = placerOn(view, chart);
  const count = dragged.length;
  if (count > 2) {
    // Closer together towards the ends, as Chebyshev's nodes are, so that the curve stays calm between.
    return dragged.map((_, index) => ({
      name: `bend-${index + 1}`,
      label: say('bend-curve', { number: index + 1, count }),
      x: place(0.5 - outermost * Math.cos((Math.PI * index) / (count - 1))),
      isAnchor: true,
    }));
  }
  const [left, middle, right] = (['tilt-left', 'shift-line', 'tilt-right'] as const).map(
    (name, index) => ({
      name,
      label: say(name),
      x: place(0.5 + outermost * (index - 1)),
      shifts: index === 1,
      isAnchor: index !== 1 || count === 1,
    }),
  );
  if (count === 2) return [left, middle, right];
  // With b held the line turns about x = 0, so the handle goes at the far end.
  return [dragged[0] === 'b' ? middle : middle.x[view.feature] < 0 ? left : right];
}

/** One in the middle of a plane, and one towards an edge for each weight. */
function planeHandles(view: View, dragged: string[]): LineHandle[] {
  const { snapshot, axes, domain, say } = view;
  return dragged.map((name) => {
    const { feature, power } = view.termOf(name);
    const shareOf = (j: number) => (power && j === feature ? 0.5 + outermost : 0.5);
    const given = axes.map((j) => [j, along(domain.features[j], shareOf(j))]);
    return {
      name: power ? `tilt-${axes.indexOf(feature) + 1}` : 'shift-line',
      label: power ? say('tilt-plane', { feature: view.titleOf(feature) }) : say('shift-plane'),
      x: withMeans(snapshot, Object.fromEntries(given)),
      shifts: !power,
      isAnchor: true,
    };
  });
}

/** The model's point at some x, or halfway up where it is undefined. */
function pointOn({ snapshot, domain }: View, x: number[]): Point {
  const y = outputAt(snapshot, snapshot.shown.parameters, x);
  return { x, y: Number.isNaN(y) ? along(domain.y, 0.5) : y };
}

/** The handles by which a reader shifts, tilts and bends the model. */
export class LineHandles {
  /** They keep their places while one of them, or a point, is held. */
  #held?: LineHandle[];
  readonly #placed = new Memo<PlacedHandle[]>();

  place(view: View, chart: Chart): PlacedHandle[] {
    const { plane } = chart;
    const { dragging } = view.snapshot;
    if (!dragging || this.#held?.[0]?.x.length !== view.domain.features.length)
      this.#held = undefined;
    const handles = this.#held ?? this.#handlesOn(view, chart);
    if (dragging === 'point') this.#held = handles;
    const { parameters } = view.snapshot.shown;
    return this.#placed.get([handles, plane, parameters], () =>
      handles.map((one) => {
        const [bottom, top] = view.domain.y.map((y) => pixelOf(view, chart, { x: one.x, y })[1]);
        const bounds = new Plane({ ...plane.box, top, bottom }, plane.x, view.domain.y);
        return { ...one, at: pixelOf(view, chart, pointOn(view, one.x)), bounds };
      }),
    );
  }

  render(view: View, chart: Chart, placed: PlacedHandle[]): unknown {
    const valueText = placed.length ? equation(view, view.snapshot.shown.parameters) : '';
    return placed.map(({ name, label, at, bounds }) =>
      handle(bounds, {
        name,
        at,
        label,
        value: bounds.value(at)[1],
        valueText,
        onKey: (event) => this.#nudge(view, chart, name, event),
      }),
    );
  }

  /** Starts a drag of one handle, or of the curve itself at `from`. */
  grab(view: View, chart: Chart, name: string | undefined, from: Pixel): Drag | undefined {
    const { snapshot, model, feature } = view;
    const { plane } = chart;
    const start = snapshot.shown.parameters;
    const handles = this.#handlesOn(view, chart);
    const grabbed = handles.find((one) => one.name === name);
    if (!handles.length || (name && !grabbed)) return;
    // A model that is out of view comes back to the arrows that stand in for it.
    const anchorAt = ({ x }: LineHandle) => ({ x, y: clamp(pointOn(view, x).y, ...view.domain.y) });
    const anchors = handles.filter((one) => one.isAnchor);
    const shifts = !grabbed || grabbed.shifts;
    const still = shifts ? [] : anchors.filter((one) => one !== grabbed).map(anchorAt);
    let moving = (shifts ? anchors : [grabbed]).map(anchorAt);
    if (!grabbed && anchors.length === 1) {
      const [x, y] = plane.value(from);
      moving = [{ x: withMeans(snapshot, { [feature]: x }), y }];
    }
    const slides = view.axes.length === 1 && anchors.length <= 2 && (shifts || model.logistic);
    return (at, done) => {
      const now = flushed(view);
      // The page has put another model in the place of the one that was held.
      if (now?.snapshot.names !== snapshot.names) return;
      const across = slides ? ((at[0] - from[0]) / plane.width) * span(plane.x) : 0;
      const up = ((from[1] - at[1]) / plane.height) * span(plane.y);
      const moved = moving.map(({ x, y }) => ({
        x: x.map((value, j) => (j === feature ? value + across : value)),
        y: y + up,
      }));
      this.#held = done || (model.logistic && slides) ? undefined : handles;
      moveLine(view.scene, through(now, [...still, ...moved], start), done);
    };
  }

  #handlesOn(view: View, chart: Chart): LineHandle[] {
    const dragged = draggedParameters(view);
    if (!dragged.length) return [];
    return view.axes.length > 1 ? planeHandles(view, dragged) : curveHandles(view, chart, dragged);
  }

  #nudge(view: View, chart: Chart, name: string, event: KeyboardEvent): void {
    const steps = arrowSteps(event);
    const now = steps && flushed(view);
    if (now?.snapshot.names !== view.snapshot.names) return;
    const { plane } = chart;
    // A round step, of between a 120th and a 12th of the axis.
    const rise = (steps![0] + steps![1]) * roundStep(span(view.domain.y) / 12);
    this.grab(now, chart, name, [0, 0])?.([0, (-rise / span(plane.y)) * plane.height], true);
  }
}

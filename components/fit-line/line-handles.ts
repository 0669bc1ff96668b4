import { flushed } from '../element/view.js';
import type { Line } from '../engine/types.js';
import { arrowSteps, type Drag } from '../plot/gestures.js';
import { handle } from '../plot/handle.js';
import { along, clamp, roundStep, snap, span, type Pixel, type Plane } from '../plot/plane.js';
import { moveLine } from '../scene/actions.js';
import { problemOptions } from '../scene/problem-settings.js';
import { equation } from './equation.js';
import { curve } from './layers.js';
import type { View } from './view.js';

export type HandleName = 'tilt-left' | 'shift-line' | 'tilt-right';
export type PlacedHandle = readonly [HandleName, Pixel];
type Places = Record<HandleName, number>;

/** A logistic curve is nearly level beyond this far from ½, where a handle could not steer it. */
const bendsWithin = 0.43;
/** A handle steps aside from up to this many points, by up to this many pixels: a finger's reach. */
const [mostAvoided, enoughClearance] = [20, 20];

/** Where along x the handles sit: on the stretch of the model that is in view and still bends. */
function placesOn(view: View, plane: Plane): Places {
  const pieces = 100;
  const seen = curve(view, plane, view.snapshot.shown, pieces).flatMap((at, index) => {
    const flat = view.model.logistic && Math.abs(plane.value(at)[1] - 0.5) > bendsWithin;
    return plane.contains(at) && !flat ? [index / pieces] : [];
  });
  const stretch: [number, number] = seen.length > 3 ? [seen[0], seen.at(-1)!] : [0, 1];
  const {
    features: [x],
  } = view.snapshot.dataset;
  const pixelsTo = (at: number) =>
    x.map((other) => (Math.abs(other - at) * plane.width) / span(plane.x));
  const clearance = (at: number) => Math.min(enoughClearance, ...pixelsTo(at));
  // Among a few points, a handle steps aside so that it neither hides one nor is hidden.
  const place = (fraction: number) =>
    (x.length > mostAvoided ? [0] : [0, 0.03, -0.03, 0.06, -0.06])
      .map((aside) => along(plane.x, along(stretch, fraction + aside)))
      .reduce((chosen, other) => (clearance(other) > clearance(chosen) + 1 ? other : chosen));
  return { 'tilt-left': place(0.1), 'shift-line': place(0.5), 'tilt-right': place(0.9) };
}

/** The w and b that take the model through some pixels. One method serves every model: fit them. */
function through(
  { snapshot, model, grain }: View,
  plane: Plane,
  anchors: Pixel[],
  from: Line,
): Line {
  const values = anchors.map((at) => plane.value(at));
  const x = Float64Array.from(values, (value) => value[0]);
  // A probability of 0 or 1 is out of any logistic curve's reach.
  const y = Float64Array.from(values, ([, y]) => (model.logistic ? clamp(y, 0.01, 0.99) : y));
  const settings = { ...snapshot.settings, loss: undefined, scaling: 'none' } as const;
  const problem = snapshot.engine.problem(problemOptions(settings, { features: [x], y }));
  const fit = problem.best(from) ?? from;
  problem.dispose();
  if (model.formula) return { w: +fit.w.toPrecision(4), b: +fit.b.toPrecision(4) };
  // Rounded as a reader would write them; b takes up what rounding w would move.
  const w = Math.abs(fit.w - from.w) < grain.w / 2 ? from.w : snap(fit.w, grain.w);
  return { w, b: snap(fit.b + (fit.w - w) * x[0], grain.b) };
}

/** The handles by which a reader shifts and tilts the line. */
export class LineHandles {
  /** They keep their places while one is held. */
  #held?: Places;

  /** Where each handle goes. */
  place(view: View, plane: Plane): PlacedHandle[] {
    const places = this.#held ?? placesOn(view, plane);
    const fixed = view.snapshot.settings.fix;
    // With b held the line turns about x = 0, so the handle goes at the far end.
    const far = places['shift-line'] < 0 ? 'tilt-left' : 'tilt-right';
    const names = fixed ? [fixed === 'w' ? 'shift-line' : far] : Object.keys(places);
    return (names as HandleName[]).map((name) => [name, this.#pixel(view, plane, places[name])]);
  }

  render(view: View, plane: Plane, placed: PlacedHandle[]): unknown {
    const { snapshot } = view;
    return placed.map(([name, at]) =>
      handle(plane, {
        name,
        at,
        label: view.say(name),
        value: snapshot.shown[name === 'shift-line' ? 'b' : 'w'],
        valueText: equation(view, snapshot.shown),
        onKey: (event) => this.#nudge(view, plane, name, event),
      }),
    );
  }

  /** Starts a drag of one handle, or of the line itself at `from`. */
  grab(view: View, plane: Plane, name: HandleName | undefined, from: Pixel): Drag {
    const { snapshot, model } = view;
    const start = snapshot.shown;
    const places = placesOn(view, plane);
    // A line that is out of view comes back to the arrows that stand in for it.
    const anchor = (which: HandleName) => plane.clamp(this.#pixel(view, plane, places[which]));
    const [left, right] = [anchor('tilt-left'), anchor('tilt-right')];
    const only = name ? anchor(name) : from;
    const tilts = name === 'tilt-left' || name === 'tilt-right';
    const pivot = name === 'tilt-left' ? right : left;
    const fixed = snapshot.settings.fix;
    return (at, done) => {
      const sideways = tilts && !model.logistic ? 0 : at[0] - from[0];
      const moved = ([x, y]: Pixel): Pixel => [x + sideways, y + at[1] - from[1]];
      const anchors = fixed
        ? [moved(only)]
        : tilts
          ? [pivot, moved(only)]
          : [left, right].map(moved);
      this.#held = done || model.logistic ? undefined : places;
      moveLine(view.scene, through(view, plane, anchors, start), done);
    };
  }

  #pixel({ snapshot }: View, plane: Plane, x: number): Pixel {
    const [y] = snapshot.problem.predict(snapshot.shown, [x]);
    return plane.pixel(x, Number.isNaN(y) ? along(plane.y, 0.5) : y);
  }

  #nudge(view: View, plane: Plane, name: HandleName, event: KeyboardEvent): void {
    const steps = arrowSteps(event);
    const now = steps && flushed(view);
    if (!now) return;
    // A round step, of between a 120th and a 12th of the axis.
    const rise = (steps[0] + steps[1]) * roundStep(span(plane.y) / 12);
    this.grab(now, plane, name, [0, 0])([0, (-rise / span(plane.y)) * plane.height], true);
  }
}

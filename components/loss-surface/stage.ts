import { svg, type TemplateResult } from 'lit';
import type { Camera } from '../engine/painter.js';
import type { Line } from '../engine/types.js';
import { layOutAxes } from '../plot/axes.js';
import { polyline } from '../plot/paths.js';
import { along, span, type Box, type Pixel, type Plane } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { lossAt, type Field } from './field.js';
import { both, type Parameter, type View, type Window } from './view.js';
import { around } from './window.js';

/**
 * One of the three views, as the layers see it. They lay things out on a flat plane, and the stage
 * takes those to the screen, which only in 3-D is somewhere else.
 */
export interface Stage {
  window: Window;
  plane: Plane;
  /** The parameters along the plane's x and, but for a slice, its y. */
  axes: readonly Parameter[];
  /** Where the picture goes, and in 3-D how it is seen. */
  box: Box;
  camera?: Camera;
  /** Axes, and whatever else this view alone draws. */
  frame: unknown;
  /** Where a scaled point is on the plane. */
  flat(point: Line & { loss?: number }): Pixel;
  lift(flat: Pixel): Pixel;
  /** Whether it is in the window and not behind a hill. */
  sees(flat: Pixel): boolean;
  /** Path data for what can be seen of some segments; in 3-D they follow the ground unless `taut`. */
  trace(flats: Pixel[], taut?: boolean): string;
  /** Where on the plane a pixel of the screen shows, if anywhere. */
  drop(at: Pixel): Pixel | undefined;
  /** The scaled point at a place on the plane, rounded to what a pixel can tell apart. */
  point(flat: Pixel): Line;
  /** In a slice, whether a scaled point is on the cut. */
  holds?(point: Line): boolean;
  /** In a slice, the point of the cut that is level with a scaled one along the axis. */
  onto?(point: Line): Line;
}

export const between = (from: Pixel, to: Pixel, share: number): Pixel => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

export const stroke = (name: string, d: string): TemplateResult =>
  svg`<path class=${name} part=${name} d=${d} />`;

/** The window, widened until a unit is as long on both axes, if the page asks for that. */
export function equalized(
  { settings, window, axes: [x] }: View,
  width: number,
  height: number,
): Window {
  if (!settings.get('equalScale')) return window;
  const pixels = both((name) => (name === x ? width : height));
  const unit = Math.max(span(window.w) / pixels.w, span(window.b) / pixels.b);
  return {
    ...window,
    ...both((name) => around(along(window[name], 0.5), (unit * pixels[name]) / 2)),
  };
}

export function flatStage({ axes }: View, window: Window, plane: Plane, frame: unknown): Stage {
  const { shear = 0 } = window;
  const isW = axes[0] === 'w';
  return {
    window,
    plane,
    axes,
    box: plane.box,
    frame,
    flat: ({ w, b }) => (isW ? plane.pixel(w, b + shear * w) : plane.pixel(b + shear * w, w)),
    lift: (flat) => flat,
    sees: (flat) => plane.contains(flat),
    trace: (flats) => polyline(flats, plane.box),
    drop: (at) => at,
    point(flat) {
      const values = plane.roundValue(flat);
      const [w, b] = isW ? values : values.reverse();
      return { w, b: b - shear * w };
    },
  };
}

export function mapStage(view: View, size: Size): Stage {
  const layOut = (window: Window) => {
    const [x, y] = view.axes.map((name) => ({ range: window[name], title: view.title(name) }));
    return layOutAxes(size, x, y, view.numbers);
  };
  let { window } = view;
  let { plane, frame } = layOut(window);
  // Other ranges may bring wider labels, and so another size.
  for (let pass = 0; pass < 2 && view.settings.get('equalScale'); pass++) {
    window = equalized(view, plane.width, plane.height);
    ({ plane, frame } = layOut(window));
  }
  return flatStage(view, window, plane, frame);
}

/** The loss at a place on the plane, as a share of the way from the field's bottom to its top. */
export function heightOn(
  { axes }: View,
  { box, width, height }: Plane,
  field: Field | undefined,
): (flat: Pixel) => number {
  const isW = axes[0] === 'w';
  return (flat) => {
    if (!field) return 0;
    const x = (flat[0] - box.left) / width;
    const y = (box.bottom - flat[1]) / height;
    return (lossAt(field, isW ? x : y, isW ? y : x) - field.low) / (field.top - field.low);
  };
}

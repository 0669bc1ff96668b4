// What a pointer or a key makes of a point, in each view.
import type { Range } from '../../engine/types.js';
import { along, clamp, roundStep, snap, span, type Pixel } from '../../plot/plane.js';
import type { Point } from '../../scene/dataset.js';
import type { Chart } from '../charts/chart.js';
import { withMeans } from '../charts/columns.js';
import type { View } from '../view.js';

/** A new point's values that no axis gives are rounded to about this share of their range. */
const unplacedStep = 1 / 100;

export const withFeature = ({ x, y }: Point, feature: number, value: number): Point => ({
  x: x.map((other, j) => (j === feature ? value : other)),
  y,
});

/** A value as a hand would place it: rounded to a step, and to whole days for dates. */
const placed = (value: number, step: number, range: Range, isDate: boolean): number =>
  isDate && span(range) > 10 ? Math.round(value) : snap(value, roundStep(step));

/** The point whose place in the plot has moved from one pixel to another. It changes only what the view shows. */
export function movedPoint(view: View, chart: Chart, point: Point, from: Pixel, to: Pixel): Point {
  const { plane, yAlong } = chart;
  const { feature, domain } = view;
  const { xAreDates, yIsDate } = view.scene.edits.current!;
  /** What two pixels stand for, across and up. */
  const steps = [(2 * span(plane.x)) / plane.width, (2 * span(plane.y)) / plane.height];
  const [x, up] = plane.value(to);
  const free = view.name === 'data' ? up : point.y + [x, up][yAlong] - plane.value(from)[yAlong];
  const within = view.axes.length ? clamp(free, ...domain.y) : free;
  const y = view.model.logistic ? +(free > 0.5) : placed(within, steps[yAlong], domain.y, yIsDate);
  if (view.name !== 'data') return { ...point, y };
  return withFeature({ ...point, y }, feature, placed(x, steps[0], plane.x, xAreDates[feature]));
}

/** After the steps of an arrow key. Where no feature has an axis, every arrow changes y. */
export function nudgedPoint(view: View, chart: Chart, point: Point, [right, up]: number[]): Point {
  const { feature, domain, axes } = view;
  const moved = (value: number, by: number, range: Range) => {
    const step = roundStep(span(range) / 12);
    return by ? snap(value + by * step, step / 1e6) : value;
  };
  const [rise, yRange] = axes.length
    ? [up, domain.y]
    : [right + up, chart.yAlong ? chart.plane.y : chart.plane.x];
  const y = view.model.logistic ? clamp(point.y + rise, 0, 1) : moved(point.y, rise, yRange);
  const x = moved(point.x[feature], axes.length && right, domain.features[feature]);
  return withFeature({ ...point, y }, feature, x);
}

/** A new point, a little above the middle of the plot. */
export function middlePoint(view: View): Point {
  const { snapshot, domain, axes } = view;
  const { xAreDates, yIsDate } = view.scene.edits.current!;
  const rounded = (value: number, range: Range, isDate: boolean) =>
    placed(value, span(range) * unplacedStep, range, isDate);
  const middles = axes.map((j) => [j, along(domain.features[j], 0.5)]);
  return {
    x: withMeans(snapshot, Object.fromEntries(middles)).map((value, j) =>
      rounded(value, domain.features[j], xAreDates[j]),
    ),
    y: view.model.logistic ? 1 : rounded(along(domain.y, 0.6), domain.y, yIsDate),
  };
}

// The layers that cost something for each point.
import { guard } from 'lit/directives/guard.js';
import { dots, stroke, tenth, xy } from '../../plot/paths.js';
import { clamp, type Pixel } from '../../plot/plane.js';
import { subset, type Columns } from '../../scene/dataset.js';
import { batchOf } from '../../scene/descent.js';
import type { Ready } from '../../scene/snapshot.js';
import { pixelsOf, type Chart } from '../charts/chart.js';
import { setsOf } from '../charts/columns.js';
import { outputsOf, type View } from '../view.js';
import { byPoint } from './moved-point.js';
import { inStrips } from './strips.js';

/** Past this many, points are drawn as density and have no residuals of their own. */
const mostDrawnPoints = 2000;
/** Over a density, an even sample of this many test points is ringed. More would hide it. */
const mostRings = 200;

export const countOf = (snapshot: Ready): number =>
  setsOf(snapshot).reduce((count, { y }) => count + y.length, 0);

export const isDense = (snapshot: Ready): boolean => countOf(snapshot) > mostDrawnPoints;

/** Marks get smaller and fainter past these many points, so that they do not merge. */
export function crowdClass(snapshot: Ready): string {
  const count = countOf(snapshot);
  return count > 300 ? 'crowd' : count > 30 ? 'many' : '';
}

/** All but the points themselves that their places depend on. */
export const placesInputs = ({ snapshot, axes, line }: View, { plane }: Chart): unknown[] =>
  axes.length ? [plane, axes[0]] : [plane, line.parameters, snapshot.settings];

/** In pixels, from a point to its own prediction. `side` is its length before the plot cuts it, with a sign. */
type Residual = [x: number, from: number, to: number, side: number];

function residualsOf(view: View, chart: Chart, points: Columns): Residual[] {
  const { plane } = chart;
  const { left, right, top, bottom } = plane.box;
  const { x, y } = chart.locate(view, points);
  const outputs = outputsOf(view, points);
  const residuals: Residual[] = [];
  for (let i = 0; i < x.length; i++) {
    const error = outputs[i] - points.y[i];
    const point = plane.pixel(x[i], y[i]);
    const foot = plane.pixel(x[i], y[i] + (chart.yAlong ? error : -error))[1];
    const side = point[1] - foot;
    if (Number.isNaN(side) || !plane.contains([point[0], top])) continue;
    const across = clamp(point[0], left, right);
    residuals.push([across, clamp(point[1], top, bottom), foot, side]);
  }
  return residuals;
}

/** Only training points have squares, which add up to the loss. */
export function residualLayer(view: View, chart: Chart): unknown {
  const { snapshot, shows, line } = view;
  const { plane } = chart;
  const [hasResiduals, hasSquares] = [shows('residuals'), shows('squares')];
  if (isDense(snapshot) || !(hasResiduals || hasSquares)) return '';
  const endOf = (to: number) => clamp(to, plane.box.top, plane.box.bottom);
  // A tick marks a prediction that is not on a line.
  const hasTicks = view.axes.length > 0 && snapshot.dataset.features.length > 1;
  const segment = ([x, from, to]: Residual) =>
    `M${xy([x, from])}V${tenth(endOf(to))}${hasTicks && plane.contains([x, to]) ? 'm-3 0h6' : ''}`;
  const falls = view.name === 'data' && line.parameters[snapshot.names[view.feature]] < 0;
  const square = ([x, from, to, side]: Residual) => {
    // On the side where the line does not cut through it, unless the plot ends there.
    let width = falls ? -side : side;
    if (!plane.contains([x + width, plane.box.top])) width = -width;
    return `M${xy([x, from])}H${plane.clamp([x + width, 0])[0]}V${endOf(to)}H${x}Z`;
  };
  const inputs = [...placesInputs(view, chart), line.parameters, snapshot.settings];
  const segments = (name: string, points?: Columns) =>
    points && hasResiduals
      ? byPoint(points, inputs, (some) =>
          inStrips(name, plane, residualsOf(view, chart, some), (own) => own.map(segment).join('')),
        )
      : '';
  const [training, test] = setsOf(snapshot);
  return [
    guard([...inputs, training, hasSquares], () =>
      stroke('squares', hasSquares ? residualsOf(view, chart, training).map(square).join('') : ''),
    ),
    segments('residuals', training),
    segments('test-residuals', test),
  ];
}

function evenSample(points: Columns, most: number): Columns {
  const count = Math.min(points.y.length, most);
  const pick = (_: unknown, place: number) => Math.floor((place * points.y.length) / count);
  return subset(points, Array.from({ length: count }, pick));
}

/** The points: hollow if they are held out, and picked out if the step on show used them. */
export function pointLayer(view: View, chart: Chart): unknown {
  const { snapshot } = view;
  const [training, test] = setsOf(snapshot);
  const dense = isDense(snapshot);
  const placesOf = (points: Columns, line?: View['line']) =>
    pixelsOf(chart, chart.locate(view, points, line)).filter((at) => chart.plane.contains(at));
  const dotsAt = (name: string, places: Pixel[]) => inStrips(name, chart.plane, places, dots);
  const inputs = [...placesInputs(view, chart), dense];
  const rings = (some: Columns) => {
    const places = placesOf(dense ? evenSample(some, mostRings) : some);
    return places.length ? [dotsAt('test-points', places), dotsAt('holes', places)] : '';
  };
  const points = [
    dense ? '' : byPoint(training, inputs, (some) => dotsAt('points', placesOf(some))),
    test && (dense ? guard([...inputs, test], () => rings(test)) : byPoint(test, inputs, rings)),
  ];
  if (dense) return points;
  const batch = batchOf(snapshot.problem, snapshot.active);
  return [
    hasBestPoints(view) ? dotsAt('best-points', placesOf(training, snapshot.best)) : '',
    stroke('batch', batch.length ? dots(placesOf(subset(training, batch))) : ''),
    points,
  ];
}

/** A chart of errors has no place for a second line, so it shows where the best fit would put the points. */
export const hasBestPoints = ({ snapshot, axes, shows, line }: View): boolean =>
  !axes.length && shows('best') && !!snapshot.best && line !== snapshot.best && !isDense(snapshot);

/** Whether the page's ranges leave the plot empty, as when a copied figure is given other data. */
export function missesAllPoints(view: View, chart: Chart): boolean {
  const { snapshot, settings } = view;
  if (!(settings.xRange ?? settings.yRange) || !countOf(snapshot)) return false;
  const { plane } = chart;
  return setsOf(snapshot).every((points) => {
    const { x, y } = chart.locate(view, points);
    return !x.some((at, index) => plane.contains(plane.pixel(at, y[index])));
  });
}

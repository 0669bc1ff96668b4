// The layers that cost something for each point.
import { svg } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { dots, stroke, xy } from '../../plot/paths.js';
import { subset, type Columns } from '../../scene/dataset.js';
import { batchOf } from '../../scene/descent.js';
import type { Ready } from '../../scene/snapshot.js';
import { pixelsOf, type Chart } from '../charts/chart.js';
import { setsOf } from '../charts/columns.js';
import { outputsOf, type View } from '../view.js';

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

/** All that the points' places depend on. */
export const placesInputs = ({ snapshot, axes, line }: View, { plane }: Chart): unknown[] => [
  snapshot.training,
  snapshot.test,
  plane,
  axes.length ? axes[0] : line,
];

/** Path data for each point's residual, which ends at its own prediction, and for its square. */
function residualPaths(view: View, chart: Chart, points: Columns, hasSquares: boolean) {
  const { plane } = chart;
  const { x, y } = chart.locate(view, points);
  const outputs = outputsOf(view, points);
  const weight = view.snapshot.names[view.feature];
  const falls = view.name === 'data' && view.line.parameters[weight] < 0;
  // A tick marks a prediction that is not on a line.
  const hasEnds = view.axes.length > 0 && points.features.length > 1;
  let [residuals, squares] = ['', ''];
  for (let i = 0; i < x.length; i++) {
    const error = outputs[i] - points.y[i];
    const point = plane.pixel(x[i], y[i]);
    const foot = plane.pixel(x[i], y[i] + (chart.yAlong ? error : -error));
    const side = point[1] - foot[1];
    if (Number.isNaN(side) || !plane.contains([point[0], plane.box.top])) continue;
    const [near, far] = [plane.clamp(point), plane.clamp(foot)];
    residuals += `M${xy(near)}V${Math.round(far[1] * 10) / 10}`;
    if (hasEnds && plane.contains(foot)) residuals += 'm-3 0h6';
    if (!hasSquares) continue;
    // On the side where the line does not cut through it, unless the plot ends there.
    let width = falls ? -side : side;
    if (!plane.contains([point[0] + width, plane.box.top])) width = -width;
    const edge = plane.clamp([point[0] + width, 0])[0];
    squares += `M${xy(near)}H${edge}V${far[1]}H${near[0]}Z`;
  }
  return { residuals, squares };
}

/** Only training points have squares, which add up to the loss. */
export function residualLayer(view: View, chart: Chart): unknown {
  const { snapshot, shows, line } = view;
  const [hasResiduals, hasSquares] = [shows('residuals'), shows('squares')];
  if (isDense(snapshot) || !(hasResiduals || hasSquares)) return '';
  return guard([...placesInputs(view, chart), line, hasResiduals, hasSquares], () => {
    const [training, test] = setsOf(snapshot);
    const { residuals, squares } = residualPaths(view, chart, training, hasSquares);
    return [
      stroke('squares', squares),
      stroke('residuals', hasResiduals ? residuals : ''),
      test && hasResiduals
        ? stroke('test-residuals', residualPaths(view, chart, test, false).residuals)
        : '',
    ];
  });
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
  const dotsOf = (points: Columns, line?: View['line']) =>
    dots(
      pixelsOf(chart, chart.locate(view, points, line)).filter((at) => chart.plane.contains(at)),
    );
  const points = guard(placesInputs(view, chart), () => {
    const rings = test && dotsOf(dense ? evenSample(test, mostRings) : test);
    return [
      dense ? '' : stroke('points', dotsOf(training)),
      rings ? svg`${stroke('test-points', rings)}<path class="holes" d=${rings} />` : '',
    ];
  });
  if (dense) return points;
  const batch = batchOf(snapshot.problem, snapshot.active);
  return [
    hasBestPoints(view) ? stroke('best-points', dotsOf(training, snapshot.best)) : '',
    stroke('batch', batch.length ? dotsOf(subset(training, batch)) : ''),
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

import type { Range } from '../../engine/types.js';
import { cachedAxes } from '../../plot/axes.js';
import { span } from '../../plot/plane.js';
import { drawable, roomy } from './auto-domain.js';
import { yAxis, type Chart, type LayOut } from './chart.js';
import { extentOf, setsOf } from './columns.js';
import { outputsOf, type View } from '../view.js';

/** Room around the points, as a share of their extent. */
const margin = 0.12;
/** An axis draws in once it is this many times as long as it need be. */
const mostSlack = 2.5;
/** Residuals under this share of y's range are rounding, in which nobody should look for a pattern. */
const leastResidual = 1e-9;

const locateResiduals: Chart['locate'] = (view, points, line) => {
  const x = outputsOf(view, points, line);
  return { x, y: x.map((output, index) => points.y[index] - output) };
};

const locatePredictions: Chart['locate'] = (view, points, line) => ({
  x: points.y,
  y: outputsOf(view, points, line),
});

/** What the axes must hold: the points of the line that is written out, and of the best if it is shown. */
function extentsOf(view: View): Record<'x' | 'y', Range> {
  const { snapshot, line, domain } = view;
  const sets = setsOf(snapshot);
  const lines = new Set([line, (view.shows('best') && snapshot.best) || line]);
  const places = [...lines].flatMap((line) => sets.map((set) => locateResiduals(view, set, line)));
  const x = extentOf(...places.map(({ x }) => x), ...sets.map(({ y }) => y));
  if (view.name === 'predicted') return { x, y: x };
  const [lo, hi] = extentOf(0, ...places.map(({ y }) => y));
  const largest = Math.max(-lo, hi);
  const reach = largest > leastResidual * span(domain.y) ? largest : span(domain.y) / 4;
  return { x, y: [-reach, reach] };
}

/** The points move with the line here, so an axis changes only when it no longer suits them. */
function following(range: Range | undefined, extent: Range): Range {
  const fresh = roomy(extent, margin, 0);
  const holds = range && range[0] <= drawable(extent[0]) && drawable(extent[1]) <= range[1];
  return holds && span(range) < mostSlack * span(fresh) ? range : fresh;
}

/** Each residual against its prediction, or each prediction against its y. */
export function errorChart(): LayOut {
  const layOutAxes = cachedAxes();
  let last: { name: string; x: Range; y: Range } | undefined;
  return (view, size, dateTicks) => {
    const { snapshot, say, name } = view;
    if (last?.name !== name) last = undefined;
    if (!last || !snapshot.dragging) {
      const { x, y } = extentsOf(view);
      last = { name, x: following(last?.x, x), y: following(last?.y, y) };
    }
    const given = snapshot.dataset.imported ? undefined : view.settings;
    const [xRange, yRange] = [given?.xRange ?? last.x, given?.yRange ?? last.y];
    const { output } = snapshot.symbols;
    const actual = yAxis(view, dateTicks);
    const predicted = { ...actual, title: say('predicted-axis', { output }) };
    const isResiduals = name === 'residuals';
    const [x, y] = isResiduals
      ? [predicted, { title: say('residual-axis', { output }) }]
      : [actual, predicted];
    const axes = layOutAxes(size, { ...x, range: xRange }, { ...y, range: yRange }, view.numbers);
    return {
      ...axes,
      yAlong: isResiduals ? 1 : 0,
      locate: isResiduals ? locateResiduals : locatePredictions,
      reference: xRange.map((end) => axes.plane.pixel(end, isResiduals ? 0 : end)),
    };
  };
}

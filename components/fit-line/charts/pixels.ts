// Between a plot's own pixels and the values on its axes.
import { along, type Pixel } from '../../plot/plane.js';
import { pixelOf } from './chart.js';
import { withMeans } from './columns.js';
import type { Plot } from '../interaction/hit-test.js';

function projected({ view, chart }: Plot, x: number | readonly number[], y: number): Pixel {
  const given = typeof x === 'number' ? { [view.feature]: x } : x;
  if (view.axes.length) return pixelOf(view, chart, { x: withMeans(view.snapshot, given), y });
  return chart.plane.pixel(Number(x), y);
}

export function pixelAt(plot: Plot, x: number | readonly number[], y: number): Pixel | undefined {
  const at = projected(plot, x, y);
  return plot.chart.plane.contains(at) ? at : undefined;
}

export function valuesAt(plot: Plot, at: Pixel): { x: number; y: number } | undefined {
  const { view, chart } = plot;
  const { plane } = chart;
  let [x, y] = plane.value(at);
  if (view.name === '3d') {
    // In the box, x follows from how far across the pixel is, and y from how far above the floor.
    const [range, [floor]] = [view.domain.features[view.feature], view.domain.y];
    const [from, to] = range.map((end) => projected(plot, end, floor)[0]);
    x = along(range, (at[0] - from) / (to - from));
    y += floor - plane.value(projected(plot, x, floor))[1];
  }
  return Number.isFinite(x + y) ? { x, y } : undefined;
}

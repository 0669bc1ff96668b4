import { distance, type Pixel } from '../../plot/plane.js';
import { pointAt } from '../../scene/dataset.js';
import { pixelOf, type Chart } from '../charts/chart.js';
import type { PlacedHandle } from './line-handles.js';
import { mostHandles, type PointEditor } from './point-editor.js';
import type { View } from '../view.js';

/** A point by its index, a handle, or the curve between its handles. */
export type Target = number | PlacedHandle | 'line';

/** Up to this many points can be told apart by eye. */
const mostScattered = 300;

/** A plot as it is drawn, which is what a gesture is aimed at. */
export interface Plot {
  view: View;
  chart: Chart;
  lineHandles: PlacedHandle[];
  editor?: PointEditor;
}

/** A plane is moved by its handles alone: a drag anywhere else on it turns the view. */
function gapToLine({ view, chart: { plane, trace }, lineHandles }: Plot, at: Pixel): number {
  if (!lineHandles.length || view.axes.length !== 1) return Infinity;
  const pixels = trace!(view, view.snapshot.shown.parameters, Math.ceil(plane.width));
  return Math.min(...pixels.filter((on) => plane.contains(on)).map((on) => distance(on, at)));
}

/**
 * What a press takes hold of: the nearest handle, else the line, else a point that has no handle.
 * In a cloud some point is always nearer than the line, and is seldom what the reader aims at.
 */
export function targetAt(plot: Plot, at: Pixel, reach: number): Target | undefined {
  const { view, chart, lineHandles, editor } = plot;
  const { dataset } = view.snapshot;
  const count = dataset.y.length;
  const selected = editor?.selected(view);
  const isCloud = count > mostHandles;
  const points =
    editor && !isCloud ? [...dataset.y.keys()] : selected === undefined ? [] : [selected];
  const [nearest] = [
    ...lineHandles.map((target) => ({ target, pixel: target.bounds.clamp(target.at) })),
    ...points.map((target) => ({
      target,
      pixel: chart.plane.clamp(pixelOf(view, chart, pointAt(dataset, target))),
    })),
  ]
    .map(({ target, pixel }) => ({ target, gap: distance(at, pixel) }))
    .filter(({ gap }) => gap <= reach)
    .sort((a, b) => a.gap - b.gap);
  if (nearest) return nearest.target;

  const lineGap = gapToLine(plot, at);
  const point = isCloud ? editor?.nearest(view, chart, at) : undefined;
  // Among scattered points, a press squarely on one means it, unless the line is nearer still.
  const isOnPoint = point && count <= mostScattered && point.gap < Math.min(reach / 3, lineGap);
  if (lineGap <= reach && !isOnPoint) return 'line';
  // In a box, a drag between the points turns it.
  if (point && point.gap <= (view.name === '3d' ? reach / 2 : reach)) return point.index;
}

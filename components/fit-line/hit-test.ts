import { distance, type Pixel, type Plane } from '../plot/plane.js';
import { curve } from './layers.js';
import type { HandleName, PlacedHandle } from './line-handles.js';
import { mostHandles, type PointEditor } from './point-editor.js';
import type { View } from './view.js';

/** A point by its index, a handle by its name, or the line between its handles. */
export type Target = number | HandleName | 'line';

/** Up to this many points can be told apart by eye. */
const mostScattered = 100;

/** A plot as it is drawn, which is what a gesture is aimed at. */
export interface Plot {
  view: View;
  plane: Plane;
  lineHandles: PlacedHandle[];
  editor?: PointEditor;
}

function gapToLine({ view, plane }: Plot, at: Pixel): number {
  const pixels = curve(view, plane, view.snapshot.shown, Math.ceil(plane.width));
  return Math.min(...pixels.filter((on) => plane.contains(on)).map((on) => distance(on, at)));
}

/**
 * What a press takes hold of: the nearest handle, else the line, else a point that has no handle.
 * In a cloud some point is always nearer than the line, and is seldom what the reader aims at.
 */
export function targetAt(plot: Plot, at: Pixel, reach: number): Target | undefined {
  const { view, plane, lineHandles, editor } = plot;
  const {
    features: [x],
    y,
  } = view.snapshot.dataset;
  const selected = editor?.selected(view);
  const isCloud = x.length > mostHandles;
  const points = !editor ? [] : !isCloud ? [...x.keys()] : selected === undefined ? [] : [selected];
  const handles: (readonly [Target, Pixel])[] = [
    ...lineHandles,
    ...points.map((index) => [index, plane.pixel(x[index], y[index])] as const),
  ];
  const [nearest] = handles
    .map(([target, pixel]) => ({ target, gap: distance(at, plane.clamp(pixel)) }))
    .sort((a, b) => a.gap - b.gap);
  if (nearest?.gap <= reach) return nearest.target;

  const lineGap = lineHandles.length ? gapToLine(plot, at) : Infinity;
  const point = isCloud ? editor?.nearest(view, plane, at) : undefined;
  // Among scattered points, a press squarely on one means it, unless it is squarely on the line too.
  const isOnPoint =
    point && x.length <= mostScattered && point.gap < reach / 3 && lineGap > reach / 3;
  if (lineGap <= reach && !isOnPoint) return 'line';
  if (point && point.gap <= reach) return point.index;
}

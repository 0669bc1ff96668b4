import { distance, type Pixel, type Plane } from '../plot/plane.js';
import type { GripName, Grips } from './grips.js';
import { curve } from './layers.js';
import { mostHandles, type PointEditor } from './point-editor.js';
import type { View } from './view.js';

/** A point by its index, a grip by its name, or the line between its grips. */
export type Target = number | GripName | 'line';

/** Up to this many points can be told apart by eye. */
const mostScattered = 100;

interface Drawing {
  view: View;
  plane: Plane;
  grips: Grips;
  editor?: PointEditor;
}

function gapToLine({ view, plane }: Drawing, at: Pixel): number {
  const pixels = curve(view, plane, view.scene.reading, Math.ceil(plane.width));
  return Math.min(...pixels.filter((on) => plane.contains(on)).map((on) => distance(on, at)));
}

/**
 * What a press takes hold of: the nearest handle, else the line, else a point that has no handle.
 * In a cloud some point is always nearer than the line, and is seldom what the reader aims at.
 */
export function targetAt(drawing: Drawing, at: Pixel, reach: number): Target | undefined {
  const { view, plane, grips, editor } = drawing;
  const { x, y } = view.scene.dataset;
  const selected = editor?.selected(view);
  const isCloud = x.length > mostHandles;
  const points = !editor ? [] : !isCloud ? [...x.keys()] : selected === undefined ? [] : [selected];
  const handles: (readonly [Target, Pixel])[] = [
    ...grips.shown,
    ...points.map((index) => [index, plane.pixel(x[index], y[index])] as const),
  ];
  const [nearest] = handles
    .map(([target, pixel]) => ({ target, gap: distance(at, plane.clamp(pixel)) }))
    .sort((a, b) => a.gap - b.gap);
  if (nearest?.gap <= reach) return nearest.target;

  const lineGap = grips.shown.length ? gapToLine(drawing, at) : Infinity;
  const point = isCloud ? editor?.nearest(view, plane, at) : undefined;
  // Among scattered points, a press squarely on one means it, unless it is squarely on the line too.
  const isOnPoint =
    point && x.length <= mostScattered && point.gap < reach / 3 && lineGap > reach / 3;
  if (lineGap <= reach && !isOnPoint) return 'line';
  if (point && point.gap <= reach) return point.index;
}

// Geometry that several layers share.
import { range } from 'd3-array';
import type { Line } from '../../engine/types.js';
import { arrowhead, samplesAlong, stroke } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import type { View } from '../view.js';

/** Where a line of the data's units is on the projection's plane. */
export const positionOf = (
  { snapshot }: View,
  projection: Projection,
  line: Line & { loss?: number },
): Pixel => {
  const { w, b } = snapshot.problem.toScaled(line);
  return projection.toPlane({ w, b, loss: line.loss });
};

/** The settings whose line goes through (x, y), across the whole domain. */
export function linesThrough(
  { snapshot: { problem } }: View,
  projection: Projection,
  x: number,
  y: number,
): Pixel[] {
  const unit = problem.toScaled({ w: 1, b: 0 });
  return projection.domain.w.map((w) =>
    projection.toPlane({ w, b: y - (w * (x - unit.b)) / unit.w }),
  );
}

/** What is out of the domain is an arrow at its edge. */
export function edgeArrow(projection: Projection, position: Pixel, name: string): unknown {
  const tip = projection.toScreen(projection.plane.clamp(position, 2));
  return position[0] + position[1]
    ? stroke(name, arrowhead(tip, projection.toScreen(position), 11))
    : '';
}

/** Evenly spaced pixels of the screen along what can be seen of a path. */
export const visibleSamples = (projection: Projection, positions: Pixel[]): Pixel[] =>
  samplesAlong(positions, projection.plane.box)
    .filter(projection.isVisible)
    .map(projection.toScreen);

/** A lattice has no more cells a side than this, however large the plot, which bounds its cost. */
const mostLatticeCells = 120;

/** The centres of cells about `gap` pixels wide, over the projection's plane. */
export function lattice({ plane: { box, width, height } }: Projection, gap: number): Pixel[] {
  const [columns, rows] = [width, height].map((pixels) =>
    Math.min(Math.ceil(pixels / gap), mostLatticeCells),
  );
  return range(columns * rows).map((cell) => [
    box.left + (((cell % columns) + 0.5) * width) / columns,
    box.top + ((Math.floor(cell / columns) + 0.5) * height) / rows,
  ]);
}

/** How the height changes for each pixel to the right, and down. */
export const slopeOf = (
  heightAt: (position: Pixel) => number,
  [x, y]: Pixel,
  [dx, dy]: Pixel,
): Pixel => [
  (heightAt([x + dx, y]) - heightAt([x - dx, y])) / 2 / dx,
  (heightAt([x, y + dy]) - heightAt([x, y - dy])) / 2 / dy,
];

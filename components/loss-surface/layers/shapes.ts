// Geometry that several layers share.
import { range } from 'd3-array';
import { svg } from 'lit';
import { arrowhead, samplesAlong, stroke } from '../../plot/paths.js';
import { between, span, type Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import { perAxis, type Pair, type Spot } from '../section/section.js';

/** A path with an edge in the page's colour, which shows on any part of the shading. */
export const cased = (name: string, d: string): unknown => [
  svg`<path class="casing under-${name}" part="casing" d=${d} />`,
  stroke(name, d),
];

/** The straight line through a spot in some direction, across the whole domain. */
export function lineThrough(
  { domain, toPlane }: Projection,
  spot: Spot,
  way: Pair<number>,
): Pixel[] {
  const main = Math.abs(way[0]) / span(domain[0]) > Math.abs(way[1]) / span(domain[1]) ? 0 : 1;
  return domain[main].map((end) =>
    toPlane(perAxis((axis) => spot[axis] + ((end - spot[main]) * way[axis]) / way[main])),
  );
}

/** The way round a square, in columns and rows from its lower right corner. */
const square: Pixel[] = [
  [-1, 0],
  [0, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
];
/** Parts two segments of a path. */
const penUp: Pixel = [NaN, NaN];

/** Where values on a lattice over the plane cross a level (marching squares): two ends and a gap for each segment. */
export function contourOf(
  { plane: { box, width, height } }: Projection,
  values: ArrayLike<number>,
  columns: number,
  level: number,
): Pixel[] {
  const across = width / (columns - 1);
  const up = height / (values.length / columns - 1);
  const pixels: Pixel[] = [];
  for (let row = 0, first = 0; first < values.length - columns; row++, first += columns) {
    for (let column = 0, left = 0; column < columns; column++) {
      // Corners under the level, on the right side of the square that ends at this column.
      const cell = first + column;
      const right = (values[cell] < level ? 1 : 0) + (values[cell + columns] < level ? 1 : 0);
      const isCrossed = column > 0 && (left + right) % 4 > 0;
      left = right;
      for (let side = 0, found = 0; isCrossed && side < 4; side++) {
        const from = square[side];
        const to = square[side + 1];
        const start = values[cell + from[0] + from[1] * columns];
        const end = values[cell + to[0] + to[1] * columns];
        if (start < level === end < level) continue;
        const at = between(from, to, (level - start) / (end - start));
        pixels.push([box.left + (column + at[0]) * across, box.bottom - (row + at[1]) * up]);
        if (++found % 2 === 0) pixels.push(penUp);
      }
    }
  }
  return pixels;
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

import { samplesAlong, stroke, xy } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import { heightOn, type Projection } from '../projections/projection.js';
import { thinned, type LossGrid } from '../sampling/loss-grid.js';
import { contourOf } from './shapes.js';

/** So many contours go on round the near wall, below the rim: enough to show its shape. */
const rings = 3;

/** Path data for the parts of a contour that are on glass. */
function trace(projection: Projection, { losses, columns }: LossGrid, level: number): string {
  const ends = contourOf(projection, losses, columns, level);
  let path = '';
  for (let i = 0; i < ends.length; i += 3)
    if (ends[i][0] + ends[i + 1][0] && projection.isGlass!(ends[i]))
      path += `M${xy(projection.toScreen(ends[i]))}L${xy(projection.toScreen(ends[i + 1]))}`;
  return path;
}

/** Where the end of the domain cuts a glass wall. Without it, the wall's contours would hang in the air. */
function edgeOf({ plane, isGlass }: Projection, grid: LossGrid): Pixel[] {
  const { left, right, top, bottom } = plane.box;
  const corners: Pixel[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ];
  const edge = corners
    .slice(1)
    .flatMap((to, i) => [...samplesAlong([corners[i], to], plane.box), to]);
  const heightAt = heightOn(plane, grid);
  if (!edge.some((at) => heightAt(at) < 1)) return [];
  return edge.map((at) => (isGlass!(plane.clamp(at, 1)) ? at : [NaN, NaN]));
}

/** In 3-D, the rim and some contours of the walls that the painter leaves out, since they would hide the inside. */
export function glassLayer(
  projection: Projection,
  grid: LossGrid,
  levels: readonly number[],
  isMoving: boolean,
): unknown {
  if (!projection.isGlass) return '';
  const traced = isMoving ? thinned(grid) : grid;
  const inside = levels.filter((level) => level > grid.low && level < grid.top).reverse();
  const some = inside.filter((_, index) => index % 2 === 1).slice(0, rings);
  return [
    stroke('glass', some.map((level) => trace(projection, traced, level)).join('')),
    stroke(
      'rim',
      trace(projection, traced, grid.top) + projection.pathData(edgeOf(projection, grid)),
    ),
  ];
}

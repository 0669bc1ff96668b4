import { stroke, xy } from '../../plot/paths.js';
import type { Projection } from '../projections/projection.js';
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
    stroke('rim', trace(projection, traced, grid.top)),
  ];
}

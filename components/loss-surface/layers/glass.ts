import { stroke, xy } from '../../plot/paths.js';
import type { Projection } from '../projections/projection.js';
import { thinned, type LossGrid } from '../sampling/loss-grid.js';
import { contourOf } from './shapes.js';

/** So many contours go on round the near wall, below the rim: enough to show its shape. */
const rings = 3;

/** In 3-D, the rim and some contours of the walls that the painter leaves out, since they would hide the inside. */
export function glassLayer(
  projection: Projection,
  grid: LossGrid,
  levels: readonly number[],
  isMoving: boolean,
): unknown {
  const { isGlass, toScreen } = projection;
  if (!isGlass) return '';
  const { losses, columns } = isMoving ? thinned(grid) : grid;
  const trace = (level: number) => {
    const ends = contourOf(projection, losses, columns, level);
    let path = '';
    for (let i = 0; i < ends.length; i += 3)
      if (ends[i][0] + ends[i + 1][0] && isGlass(ends[i]))
        path += `M${xy(toScreen(ends[i]))}L${xy(toScreen(ends[i + 1]))}`;
    return path;
  };
  const inside = levels.filter((level) => level > grid.low && level < grid.top).reverse();
  const some = inside.filter((_, index) => index % 2 === 1).slice(0, rings);
  return [stroke('glass', some.map(trace).join('')), stroke('rim', trace(grid.top))];
}

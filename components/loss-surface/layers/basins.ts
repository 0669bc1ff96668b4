import { svg } from 'lit';
import { stroke } from '../../plot/paths.js';
import { runClass } from '../../scene/descent.js';
import type { Projection } from '../projections/projection.js';
import type { Basins } from '../sampling/loss-sampler.js';
import { spotIn } from '../section/section.js';

/** Each start, tinted by the minimum that descent from it ends in. */
export function basinsLayer(projection: Projection, basins: Basins): unknown {
  const side = Math.sqrt(basins.length);
  const { domain, plane, camera } = projection;
  const corner = (column: number, row: number) =>
    plane.clamp(
      projection.toPlane(spotIn(domain, [(column - 0.5) / (side - 1), (row - 0.5) / (side - 1)])),
    );
  const paths: string[] = [];
  // One strip for each stretch of a row. A filled shape could not go behind a hill, so 3-D is hatched.
  for (let row = 0; row < side; row += camera ? 3 : 1) {
    for (let from = 0, to = 1; to <= side; to++) {
      const basin = basins[row * side + from];
      if (to < side && basins[row * side + to] === basin) continue;
      const [start, [x, y]] = [corner(from, row), corner(to, camera ? row : row + 1)];
      if (basin >= 0)
        paths[basin] =
          (paths[basin] ?? '') +
          (camera ? projection.pathData([start, [x, y]]) : `M${start}H${x}V${y}H${start[0]}Z`);
      from = to;
    }
  }
  // The first two colours are left to the paths that cross them.
  return Array.from(
    paths,
    (d = '', basin) =>
      svg`<g class=${runClass(basin + 2)}>${stroke(camera ? 'hatch' : 'basin', d)}</g>`,
  );
}

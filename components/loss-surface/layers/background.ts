import type { Size } from '../../plot/viewport.js';
import { extras } from '../load.js';
import type { Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { Basins } from '../sampling/loss-sampler.js';
import type { View } from '../view.js';
import { contourLabels } from './contour-labels.js';
import { legend } from './legend.js';
import type { Shading } from './shading.js';
import { levelsOf } from './surface-image.js';
import { floorLayer, levelMinimaLayer } from './valley-floor.js';

/** The layers that describe the whole surface. None depends on the point, so they are kept between frames. */
export function backgroundOf(
  view: View,
  projection: Projection,
  size: Size,
  grid: LossGrid,
  isMoving: boolean,
  shading?: Shading,
  basins?: Basins,
) {
  const { shows } = view;
  // Descent feels the penalty, even where the picture leaves it out.
  const whole = grid.whole ?? grid;
  const [floorShape, floor] = floorLayer(view, projection, whole);
  return {
    shapes: [
      projection.isGlass
        ? extras().glassLayer(projection, grid, levelsOf(view, grid), isMoving)
        : '',
      basins ? extras().basinsLayer(projection, basins) : '',
      shows('field') ? extras().gradientFieldLayer(view, projection, whole) : '',
      shows('troughs') ? extras().troughsLayer(view, projection) : '',
      floorShape,
      levelMinimaLayer(view, projection, whole),
      shading && shows('legend') ? legend(view, projection, grid, shading, size) : '',
    ],
    floor,
    contourLabels: contourLabels(view, projection, grid),
  };
}

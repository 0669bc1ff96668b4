import { createPainter } from '../../engine/painter.js';
import type { Viewport } from '../../plot/viewport.js';
import type { Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { View } from '../view.js';
import type { Shading } from './shading.js';

/** The painter's tone is this root of the height, which spends most of the ramp near the bottom. */
export const rampPower = 4;
/** Contours start at this tone: a lower one would be a ring too small to see. */
const lowestTone = 0.13;

/** The page's levels, or some evenly spread in tone, which are closest near the bottom. */
export function levelsOf({ snapshot, settings, shows }: View, { low, top }: LossGrid): number[] {
  const levels = shows('contours') ? settings.levels : [];
  if (typeof levels !== 'number') return levels;
  // A saddle has no bottom to look closely at.
  const power = snapshot.model.formula && !snapshot.best ? 1.5 : rampPower;
  return Array.from(
    { length: levels },
    (_, index) =>
      low + (top - low) * (lowestTone + ((1 - lowestTone) * (index + 0.5)) / levels) ** power,
  );
}

/** Paints the shaded contours. The canvas is stretched over the box, whatever its size. */
export function paintSurface(
  viewport: Viewport,
  view: View,
  { box, camera }: Projection,
  grid: LossGrid,
  colors: Shading,
  [width, height]: readonly number[],
  hasContours: boolean,
): void {
  const ratio = width / (box.right - box.left);
  const stretch = height / (box.bottom - box.top) / ratio;
  createPainter(view.snapshot.engine)(
    {
      ...grid,
      levels: hasContours ? levelsOf(view, grid) : [],
      colors,
      width,
      height,
      ratio,
      camera: camera && {
        ...camera,
        y: camera.y * stretch,
        depth: camera.depth! * stretch,
        tall: camera.tall * stretch,
      },
    },
    (pixels) => viewport.showImage(new ImageData(pixels, width), box),
  );
}

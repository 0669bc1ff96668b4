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
/** More than a large screen shows, and within every browser's limits for a canvas. */
const [mostPixels, longestSide] = [2 ** 23, 8192];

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

/** Paints the shaded contours. `wanted` is the canvas pixels for each CSS pixel. */
export function paintSurface(
  viewport: Viewport,
  view: View,
  { box, camera }: Projection,
  grid: LossGrid,
  colors: Shading,
  wanted: number,
  hasContours: boolean,
): void {
  const sides = [box.right - box.left, box.bottom - box.top];
  const ratio = Math.min(
    wanted,
    Math.sqrt(mostPixels / sides[0] / sides[1]),
    longestSide / Math.max(...sides),
  );
  const [width, height] = sides.map((side) => Math.ceil(side * ratio));
  createPainter(view.snapshot.engine)(
    {
      ...grid,
      levels: hasContours ? levelsOf(view, grid) : [],
      colors,
      width,
      height,
      ratio,
      camera,
    },
    (pixels) => viewport.showImage(new ImageData(pixels, width), box),
  );
}

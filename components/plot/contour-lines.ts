// Contours as lines, for a vector export. On screen the painter draws them into the shading, far faster.
import { contours } from 'd3-contour';
import { distance, type Pixel, type Plane } from './plane.js';

/** Pixels between the points that are kept: the curve stays smooth, and the file small. */
const leastGap = 2;

/**
 * The rings on which a grid of values, row by row from the bottom, has each level. They close outside
 * the plane's box, so clipping to it leaves only the contours.
 */
export function contourLines(
  { losses, columns }: { losses: Float64Array; columns: number },
  levels: readonly number[],
  { box, width, height }: Plane,
): Pixel[][] {
  const rows = losses.length / columns;
  const values = Array.from(losses);
  const traced = contours().size([columns, rows]);
  const pixelOf = ([across, up]: number[]): Pixel => [
    box.left + ((across - 0.5) / (columns - 1)) * width,
    box.bottom - ((up - 0.5) / (rows - 1)) * height,
  ];
  const inside = (at: Pixel) =>
    at[0] > box.left && at[0] < box.right && at[1] > box.top && at[1] < box.bottom;
  const thinned = (ring: Pixel[]) => {
    let kept = ring[0];
    // Points at the edge all stay, so that no short cut crosses a corner.
    const isNeeded = (at: Pixel, i: number) =>
      [i - 1, i, i + 1].some((near) => !ring[near] || !inside(ring[near])) ||
      distance(at, kept) >= leastGap;
    return ring.filter((at, i) => isNeeded(at, i) && (kept = at));
  };
  return levels.flatMap((level) =>
    traced
      .contour(values, level)
      .coordinates.flat()
      .map((ring) => thinned(ring.map(pixelOf))),
  );
}

// Whether boxes and lines meet.
import { distance, type Box, type Pixel } from './plane.js';

export const boxAround = (at: Pixel, halfWidth: number, halfHeight = halfWidth): Box => ({
  left: at[0] - halfWidth,
  right: at[0] + halfWidth,
  top: at[1] - halfHeight,
  bottom: at[1] + halfHeight,
});

export const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const encloses = (a: Box, b: Box): boolean =>
  a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;

/** How far to one side of the line through two pixels a third lies, times the distance between the two. */
const sideOf = (from: Pixel, to: Pixel, x: number, y: number): number =>
  (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);

/** The separating axis test, which unlike clipping allocates nothing: it runs for every place tried. */
export function crosses(corners: Pixel[], { left, right, top, bottom }: Box): boolean {
  for (let i = 1; i < corners.length; i++) {
    const from = corners[i - 1];
    const to = corners[i];
    if (Math.max(from[0], to[0]) < left || Math.min(from[0], to[0]) > right) continue;
    if (Math.max(from[1], to[1]) < top || Math.min(from[1], to[1]) > bottom) continue;
    const reach =
      Math.abs(to[0] - from[0]) * (bottom - top) + Math.abs(to[1] - from[1]) * (right - left);
    if (2 * Math.abs(sideOf(from, to, (left + right) / 2, (top + bottom) / 2)) <= reach)
      return true;
  }
  return false;
}

/** Leaves out the pixels at which a line goes straight on, to within half a pixel. */
export function cornersOf(line: Pixel[]): Pixel[] {
  let last = line[0];
  return line.filter((at, index) => {
    const next = line[index + 1];
    const isCorner =
      !index || !next || Math.abs(sideOf(last, next, at[0], at[1])) > distance(last, next) / 2;
    if (isCorner) last = at;
    return isCorner;
  });
}

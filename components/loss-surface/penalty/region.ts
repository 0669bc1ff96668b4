import { between, distance, type Box, type Pixel } from '../../plot/plane.js';

/** A corner this many pixels outside the region is as good as on its edge. */
const tolerance = 0.1;
/** A circle that fills a wide plot takes about half of so many cuts. */
const mostCuts = 256;
/** Pixels over which a slope is measured. */
const step = 1e-3;

/**
 * The part of a box in which a convex function is at most 0. Each corner that lies outside is cut off
 * along a tangent, which leaves a diamond's corners exact, and makes a circle as round as can be seen.
 */
export function convexRegion(
  { left, right, top, bottom }: Box,
  excess: (at: Pixel) => number,
): Pixel[] {
  let corners: Pixel[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  const settled = new Set<Pixel>();
  for (let cuts = 0; cuts < mostCuts;) {
    const corner = corners.find((one) => !settled.has(one));
    if (!corner) break;
    const [x, y] = corner;
    const over = excess(corner);
    const slope: Pixel = [
      (excess([x + step, y]) - excess([x - step, y])) / 2 / step,
      (excess([x, y + step]) - excess([x, y - step])) / 2 / step,
    ];
    const steepness = distance(slope, [0, 0]);
    settled.add(corner);
    if (!(over > tolerance * steepness)) continue;
    // Half the tolerance is spared, so that a region with no width is still a line.
    const beyond = (at: Pixel) =>
      over - (tolerance / 2) * steepness + slope[0] * (at[0] - x) + slope[1] * (at[1] - y);
    corners = corners.flatMap((from, index, all) => {
      const to = all[(index + 1) % all.length];
      const [one, other] = [beyond(from), beyond(to)];
      return [
        ...(one > 0 ? [] : [from]),
        ...(one > 0 === other > 0 ? [] : [between(from, to, one / (one - other))]),
      ];
    });
    cuts++;
  }
  return corners;
}

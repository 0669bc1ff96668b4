import { interpolateMagma, interpolateViridis } from 'd3-scale-chromatic';

/** Each gives the colour at a share of the way from the least loss to the greatest. */
export const colormaps = {
  viridis: interpolateViridis,
  magma: interpolateMagma,
  // Short of black, on which no contour would show.
  gray: (share: number) => `hsl(0 0% ${25 + 72 * share}%)`,
};

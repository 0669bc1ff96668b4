// What the kernels and the painter agree on.

/** A palette has a row for each tone, then one for blank; along a row the contour ink thickens. */
export const TONES = 128;
export const INKS = 128;
/** Entries in the table of nearest levels, which like the tones go by the height's fourth root. */
export const RUNGS = 1024;
/** Heights along each side of the ground in 3-D. */
export const MESH = 256;
/** The height of a pixel that shows no surface. Others are from about 0, the bottom, to 1. */
export const BLANK = -1;

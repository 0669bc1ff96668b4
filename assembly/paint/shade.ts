import { F32s, U32s } from '../arrays';
import {
  add,
  anyLess,
  atLeast,
  atMost,
  div,
  ifLess,
  lookUp,
  magnitude,
  mul,
  mulAdd,
  QUAD,
  read,
  root,
  splat,
  sub,
  whole,
  writeColor,
} from './quads';
import { BLANK, INKS, RUNGS, TONES } from './sizes';

/**
 * Colours heights that have a border of one pixel. A contour covers a pixel by the distance to the
 * nearest level over the local slope, and reaches `reach` pixels to each side.
 *
 * With `tall`, the heights are those of a surface seen from an elevation of that sine and cosine,
 * and it is lit: `gloom` is the ink on a face turned from the light, `glare` what facing it adds.
 */
export function shade(
  heights: F32s,
  width: i32,
  height: i32,
  levels: F32s,
  palette: U32s,
  pixels: U32s,
  reach: f64,
  tall: f64,
  sine: f64,
  cosine: f64,
  gloom: f64,
  glare: f64,
): void {
  const stride = width + 2;
  const zero = splat(0),
    one = splat(1),
    blank = splat(BLANK),
    edge = splat(reach),
    edgeSquared = mul(edge, edge);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column += QUAD) {
      const at = (row + 1) * stride + column + 1;
      const here = atLeast(blank, read(heights, at));
      const left = read(heights, at - 1),
        right = read(heights, at + 1),
        above = read(heights, at - stride),
        below = read(heights, at + stride);
      // The rise to the higher neighbour: on a valley's floor a central difference would be 0.
      const across = sub(atLeast(atLeast(blank, left), right), here),
        up = sub(atLeast(atLeast(blank, above), below), here);
      const steepness = mulAdd(across, across, mul(up, up));
      // No lower than the pixel's own spread, so that a thin valley is even along its length.
      const spread = mul(atLeast(atLeast(zero, across), up), splat(0.35));
      const tone = root(root(atMost(atLeast(here, spread), one)));
      // Blank is on a level of its own, which outlines the surface.
      const gap = atMost(
        magnitude(sub(here, lookUp(levels, mul(tone, splat(RUNGS - 1))))),
        add(here, one),
      );
      let ink = zero;
      // Most pixels are far from any contour, and their colour need not wait for the division.
      if (anyLess(mul(gap, gap), mul(steepness, edgeSquared))) {
        ink = mul(atMost(atLeast(zero, sub(edge, div(gap, root(steepness)))), one), splat(0.6));
      }
      if (tall) {
        const x = mul(sub(left, right), splat(tall / 2)),
          rise = mul(sub(below, above), splat(tall / 2));
        const y = mul(rise, splat(sine)),
          z = mulAdd(rise, splat(cosine), one);
        const facing = div(
          mulAdd(x, splat(-0.5), mulAdd(y, splat(-0.2), mul(z, splat(0.84)))),
          root(mulAdd(x, x, mulAdd(y, y, mul(z, z)))),
        );
        const shadow = atLeast(zero, mulAdd(facing, splat(glare), splat(gloom)));
        ink = mulAdd(ifLess(blank, here, shadow, zero), sub(one, ink), ink);
      }
      const line = ifLess(blank, here, whole(mul(tone, splat(TONES - 1))), splat(TONES));
      writeColor(
        pixels,
        row * width + column,
        palette,
        mulAdd(line, splat(INKS), mul(ink, splat(INKS - 1))),
      );
    }
  }
}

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
  Quad,
  QUAD,
  read,
  root,
  splat,
  sub,
  whole,
  write,
  writeColor,
} from './quads';
import { BLANK, INKS, RUNGS, TONES } from './sizes';

/** The height of the higher neighbour on either side, `apart` places away. */
// @inline
function beside(heights: F32s, at: i32, apart: i32, blank: Quad): Quad {
  return atLeast(atLeast(blank, read(heights, at - apart)), read(heights, at + apart));
}

// @inline
function isClear(heights: F32s, at: i32, stride: i32, blank: Quad): bool {
  const around = atLeast(beside(heights, at, 1, blank), beside(heights, at, stride, blank));
  return !anyLess(blank, atLeast(around, read(heights, at)));
}

/**
 * Colours heights that have a border of one pixel, into the `pixels` from `firstRow` on. A contour covers
 * a pixel by the distance to the nearest level over the local slope, and reaches `reach` pixels to each side.
 *
 * With `tall`, the heights are those of a surface seen from an elevation of that sine and cosine,
 * and it is lit: `gloom` is the ink on a face turned from the light, `glare` what facing it adds.
 *
 * `tones` and `inks` are room for a row. Short loops over them keep the processor far busier than
 * one long one, in which each step waits for the last.
 */
export function shade(
  heights: F32s,
  width: i32,
  height: i32,
  levels: F32s,
  palette: U32s,
  pixels: U32s,
  firstRow: i32,
  tones: F32s,
  inks: F32s,
  reach: f64,
  tall: f64,
  sine: f64,
  cosine: f64,
  gloom: f64,
  glare: f64,
): void {
  const stride = width + 2;
  // V8 builds a constant vector anew at each use, but keeps one that it cannot foresee in a register.
  const zero = splat(0 * reach),
    one = add(zero, splat(1)),
    blank = add(zero, splat(BLANK)),
    lastRung = add(zero, splat(RUNGS - 1)),
    lastTone = add(zero, splat(TONES - 1)),
    lastInk = add(zero, splat(INKS - 1)),
    spreading = add(zero, splat(0.35)),
    thickest = add(zero, splat(0.6)),
    clear = splat(TONES * INKS);
  for (let row = 0; row < height; row++) {
    const first = (row + 1) * stride + 1,
      firstPixel = (firstRow + row) * width;
    // Most of a 3-D view is the blank around the surface.
    let from = 0,
      to = (width + QUAD - 1) & -QUAD;
    for (; from < to && isClear(heights, first + from, stride, blank); from += QUAD)
      writeColor(pixels, firstPixel + from, palette, clear);
    for (; from < to && isClear(heights, first + to - QUAD, stride, blank); to -= QUAD)
      writeColor(pixels, firstPixel + to - QUAD, palette, clear);

    for (let column = from; column < to; column += QUAD) {
      const here = atLeast(blank, read(heights, first + column));
      // The rise to the higher neighbour: on a valley's floor a central difference would be 0.
      const across = sub(beside(heights, first + column, 1, blank), here),
        up = sub(beside(heights, first + column, stride, blank), here);
      // No lower than the pixel's own spread, so that a thin valley is even along its length.
      const spread = mul(atLeast(atLeast(zero, across), up), spreading);
      write(tones, column, root(root(atMost(atLeast(here, spread), one))));
      write(inks, column, mulAdd(across, across, mul(up, up)));
    }
    for (let column = from; column < to; column += QUAD) {
      const here = atLeast(blank, read(heights, first + column)),
        tone = read(tones, column);
      // Blank is on a level of its own, which outlines the surface.
      const gap = atMost(magnitude(sub(here, lookUp(levels, mul(tone, lastRung)))), add(here, one));
      const cover = sub(splat(reach), div(gap, root(read(inks, column))));
      write(inks, column, mul(atMost(atLeast(zero, cover), one), thickest));
      write(tones, column, ifLess(blank, here, whole(mul(tone, lastTone)), add(lastTone, one)));
    }
    for (let column = tall ? from : to; column < to; column += QUAD) {
      const at = first + column;
      const x = mul(sub(read(heights, at - 1), read(heights, at + 1)), splat(tall / 2)),
        rise = mul(sub(read(heights, at + stride), read(heights, at - stride)), splat(tall / 2));
      const y = mul(rise, splat(sine)),
        z = mulAdd(rise, splat(cosine), one);
      const facing = div(
        mulAdd(x, splat(-0.5), mulAdd(y, splat(-0.2), mul(z, splat(0.84)))),
        root(mulAdd(x, x, mulAdd(y, y, mul(z, z)))),
      );
      const shadow = atLeast(zero, mulAdd(facing, splat(glare), splat(gloom))),
        ink = read(inks, column);
      write(
        inks,
        column,
        mulAdd(ifLess(blank, read(heights, at), shadow, zero), sub(one, ink), ink),
      );
    }
    for (let column = from; column < to; column += QUAD) {
      const ink = mul(read(inks, column), lastInk);
      writeColor(
        pixels,
        firstPixel + column,
        palette,
        mulAdd(read(tones, column), add(lastInk, one), ink),
      );
    }
  }
}

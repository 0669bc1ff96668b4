// From a grid of losses to a height for each pixel.
import { F32s, F64s } from '../arrays';
import { atLeast, mul, mulAdd, QUAD, read, splat, write } from './quads';

/** Measured from the bottom, losses fit single precision however large they are. */
export function normalize(losses: F64s, count: i32, low: f64, top: f64, heights: F32s): void {
  const scale = 1 / (top - low);
  for (let i = 0; i < count; i++) {
    const height = (losses[i] - low) * scale;
    heights[i] = f32(height > 4 ? 4 : height);
  }
}

export function transpose(source: F32s, length: i32, rows: i32, target: F32s): void {
  for (let column = 0, at = 0; column < length; column++) {
    for (let row = 0; row < rows; row++) target[at++] = source[row * length + column];
  }
}

/**
 * Makes `count` rows, the first at row `from` of the source and the rest `step` apart, each by the
 * cubic through the four nearest. That is exact for a squared loss, however thin its valley.
 */
export function stretch(
  source: F32s,
  length: i32,
  rows: i32,
  target: F32s,
  count: i32,
  from: f64,
  step: f64,
): void {
  for (let row = 0; row < count; row++) {
    const place = from + row * step;
    const first = max(min(i32(place) - 1, rows - 4), 0);
    const t = place - first;
    const early = t * (t - 1),
      late = (t - 2) * (t - 3);
    const a = splat(((1 - t) * late) / 6),
      b = splat((t * late) / 2),
      c = splat((early * (3 - t)) / 2),
      d = splat((early * (t - 2)) / 6);
    for (let i = 0; i < length; i += QUAD) {
      const at = first * length + i;
      const near = mulAdd(a, read(source, at), mul(b, read(source, at + length)));
      const height = mulAdd(
        c,
        read(source, at + 2 * length),
        mulAdd(d, read(source, at + 3 * length), near),
      );
      // Beside a cliff a cubic overshoots, and must not pass for blank.
      write(target, row * length + i, atLeast(height, splat(-0.25)));
    }
  }
}

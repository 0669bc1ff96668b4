// A linear model's scores and slopes, from its features wherever they lie.
import { F64s } from './arrays';
import { LANES, mulAdd, read, readOn, splat, write, writeOn } from './lanes';
import { CENTRE, END, FIRST, RECORD, SHRINK } from './state';

/** Room for each of the most features twice over. */
const weights = changetype<F64s>(memory.data(64 * 16, 16));

/**
 * Puts Σ parameter · feature for `count` points at `to` in `r`, with the parameters taken from `slot`
 * of their records. The features lie `stride` apart in `x`. If `isRaw`, they are not yet scaled.
 */
export function score(
  s: F64s,
  slot: i32,
  x: F64s,
  from: i32,
  stride: i32,
  isRaw: bool,
  count: i32,
  r: F64s,
  to: i32,
): void {
  const intercept = i32(s[END]) - RECORD;
  let base = s[intercept + slot],
    features = 0;
  for (let p = FIRST; p < intercept; p += RECORD, features++) {
    const weight = isRaw ? s[p + slot] * s[p + SHRINK] : s[p + slot];
    write(weights, 2 * features, splat(weight));
    if (isRaw) base -= weight * s[p + CENTRE];
  }
  let i = 0;
  // Eight runs at once, so that no sum waits for the one before.
  for (; i + 8 * LANES <= count; i += 8 * LANES) {
    let a = splat(base),
      b = a,
      c = a,
      d = a,
      e = a,
      f = a,
      g = a,
      h = a;
    for (let j = 0, at = from + i; j < features; j++, at += stride) {
      const weight = read(weights, 2 * j);
      a = mulAdd(weight, read(x, at), a);
      b = mulAdd(weight, readOn(x, at, 1), b);
      c = mulAdd(weight, readOn(x, at, 2), c);
      d = mulAdd(weight, readOn(x, at, 3), d);
      e = mulAdd(weight, readOn(x, at, 4), e);
      f = mulAdd(weight, readOn(x, at, 5), f);
      g = mulAdd(weight, readOn(x, at, 6), g);
      h = mulAdd(weight, readOn(x, at, 7), h);
    }
    write(r, to + i, a);
    writeOn(r, to + i, 1, b);
    writeOn(r, to + i, 2, c);
    writeOn(r, to + i, 3, d);
    writeOn(r, to + i, 4, e);
    writeOn(r, to + i, 5, f);
    writeOn(r, to + i, 6, g);
    writeOn(r, to + i, 7, h);
  }
  for (; i < count; i += LANES) {
    let sum = splat(base);
    for (let j = 0; j < features; j++)
      sum = mulAdd(read(weights, 2 * j), read(x, from + i + j * stride), sum);
    write(r, to + i, sum);
  }
}

// A pass of a linear model on several features, which reads them where they lie, a few at a time.
// A group that is short repeats the last feature, with no weight.
import { F64s } from './arrays';
import { fill } from './blocks';
import { add, LANES, mul, mulAdd, read, splat, sub, total, write } from './lanes';
import { CENTRE, COLUMN, FIRST, RECORD, SHRINK, SIZE, SLOPE, VALUE } from './state';

// @inline
function recordOf(feature: i32, last: i32): i32 {
  return FIRST + min(feature, last) * RECORD;
}

// @inline
function weightOf(s: F64s, feature: i32, last: i32): f64 {
  const p = recordOf(feature, last);
  return feature > last ? 0 : s[p + VALUE] * s[p + SHRINK];
}

/** Puts the scores of `count` points at `to` in `r`. */
export function scoreColumns(s: F64s, x: F64s, from: i32, count: i32, r: F64s, to: i32): void {
  const last = i32(s[SIZE]) - 2,
    stride = i32(s[COLUMN]);
  fill(r, to, s[FIRST + (last + 1) * RECORD + VALUE], count);
  for (let j = 0; j <= last; j += 2) {
    const a = from + j * stride,
      b = from + min(j + 1, last) * stride;
    const centreA = splat(s[recordOf(j, last) + CENTRE]),
      centreB = splat(s[recordOf(j + 1, last) + CENTRE]);
    const weightA = splat(weightOf(s, j, last)),
      weightB = splat(weightOf(s, j + 1, last));
    for (let i = 0; i < count; i += LANES) {
      const part = mul(weightA, sub(read(x, a + i), centreA));
      write(r, to + i, add(mulAdd(weightB, sub(read(x, b + i), centreB), part), read(r, to + i)));
    }
  }
}

/** Adds to each weight's slope, from the slopes at `at` in `r`. */
export function addColumnSlopes(
  s: F64s,
  x: F64s,
  from: i32,
  count: i32,
  r: F64s,
  at: i32,
  weight: f64,
): void {
  const last = i32(s[SIZE]) - 2,
    stride = i32(s[COLUMN]);
  const even = count & -LANES;
  for (let j = 0; j <= last; j += 4) {
    const a = from + j * stride,
      b = from + min(j + 1, last) * stride,
      c = from + min(j + 2, last) * stride,
      d = from + min(j + 3, last) * stride;
    const centreA = splat(s[recordOf(j, last) + CENTRE]),
      centreB = splat(s[recordOf(j + 1, last) + CENTRE]),
      centreC = splat(s[recordOf(j + 2, last) + CENTRE]),
      centreD = splat(s[recordOf(j + 3, last) + CENTRE]);
    let p = splat(0),
      q = p,
      t = p,
      u = p;
    for (let i = 0; i < even; i += LANES) {
      const slope = read(r, at + i);
      p = mulAdd(slope, sub(read(x, a + i), centreA), p);
      q = mulAdd(slope, sub(read(x, b + i), centreB), q);
      t = mulAdd(slope, sub(read(x, c + i), centreC), t);
      u = mulAdd(slope, sub(read(x, d + i), centreD), u);
    }
    for (let k = j; k <= min(j + 3, last); k++) {
      const record = recordOf(k, last);
      let sum = total(k == j ? p : k == j + 1 ? q : k == j + 2 ? t : u);
      if (even < count) sum += r[at + even] * (x[from + k * stride + even] - s[record + CENTRE]);
      s[record + SLOPE] += weight * s[record + SHRINK] * sum;
    }
  }
}

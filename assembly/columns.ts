// A pass of a linear model on several features, which reads them where they lie. Each loop takes
// four runs of lanes at once, so that no sum waits for the one before.
import { F64s } from './arrays';
import {
  add,
  Lanes,
  LANES,
  mulAdd,
  read,
  readOn,
  splat,
  sub,
  total,
  write,
  writeOn,
} from './lanes';
import { CENTRE, COLUMN, END, FIRST, RECORD, SHRINK, SLOPE, VALUE } from './state';

/** sum + factor·(x − centre) */
// @inline
function plus(sum: Lanes, factor: Lanes, x: Lanes, centre: Lanes): Lanes {
  return mulAdd(factor, sub(x, centre), sum);
}

/** Puts the scores of `count` points at `to` in `r`. */
export function scoreColumns(s: F64s, x: F64s, from: i32, count: i32, r: F64s, to: i32): void {
  const intercept = i32(s[END]) - RECORD,
    stride = i32(s[COLUMN]);
  let i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    let a = splat(s[intercept + VALUE]),
      b = a,
      c = a,
      d = a;
    for (let p = FIRST, at = from + i; p < intercept; p += RECORD, at += stride) {
      const weight = splat(s[p + VALUE] * s[p + SHRINK]),
        centre = splat(s[p + CENTRE]);
      a = plus(a, weight, read(x, at), centre);
      b = plus(b, weight, readOn(x, at, 1), centre);
      c = plus(c, weight, readOn(x, at, 2), centre);
      d = plus(d, weight, readOn(x, at, 3), centre);
    }
    write(r, to + i, a);
    writeOn(r, to + i, 1, b);
    writeOn(r, to + i, 2, c);
    writeOn(r, to + i, 3, d);
  }
  for (; i < count; i++) {
    let score = s[intercept + VALUE];
    for (let p = FIRST, at = from + i; p < intercept; p += RECORD, at += stride)
      score += s[p + VALUE] * s[p + SHRINK] * (x[at] - s[p + CENTRE]);
    r[to + i] = score;
  }
}

/** Adds to each weight's slope, from the points' slopes at `slopes` in `r`. */
export function addColumnSlopes(
  s: F64s,
  x: F64s,
  from: i32,
  count: i32,
  r: F64s,
  slopes: i32,
  weight: f64,
): void {
  for (let p = FIRST; p < i32(s[END]) - RECORD; p += RECORD, from += i32(s[COLUMN])) {
    const centre = splat(s[p + CENTRE]);
    let a = splat(0),
      b = a,
      c = a,
      d = a;
    let i = 0;
    for (; i + 4 * LANES <= count; i += 4 * LANES) {
      a = plus(a, read(r, slopes + i), read(x, from + i), centre);
      b = plus(b, readOn(r, slopes + i, 1), readOn(x, from + i, 1), centre);
      c = plus(c, readOn(r, slopes + i, 2), readOn(x, from + i, 2), centre);
      d = plus(d, readOn(r, slopes + i, 3), readOn(x, from + i, 3), centre);
    }
    let sum = total(add(add(a, b), add(c, d)));
    for (; i < count; i++) sum += r[slopes + i] * (x[from + i] - s[p + CENTRE]);
    s[p + SLOPE] += weight * s[p + SHRINK] * sum;
  }
}

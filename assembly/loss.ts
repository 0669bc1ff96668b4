import { F64s, tail } from './arrays';
import { Lanes, LANES, splat, total, write } from './lanes';
import { DB, DW, KEEPS_SLOPES, LOSS, SPARE } from './state';

/**
 * A loss: one pass over `count` points, a multiple of LANES, with the scores w·x + b. It ends with
 * `report`. Other models hand it their scores as x, and may ask for each point's slope in their place.
 */
export type Pass = (s: F64s, x: F64s, y: F64s, count: i32, w: f64, b: f64, weight: f64) => void;

/** Takes the sums of the loss, of its slope times x, and of its slope. */
// @inline
export function report(s: F64s, weight: f64, loss: Lanes, dw: Lanes, db: Lanes): void {
  s[LOSS] += weight * total(loss);
  s[DW] += weight * total(dw);
  s[DB] += weight * total(db);
}

/** Where a loop that keeps the slopes starts. A test within the main loop would slow it by up to half. */
// @inline
export function keptFrom(s: F64s, count: i32): i32 {
  return s[KEEPS_SLOPES] == 0 ? count : 0;
}

/** A pass over any number of points. An odd one fills both lanes, at half the weight. */
export function sum(
  pass: Pass,
  s: F64s,
  x: F64s,
  xAt: i32,
  y: F64s,
  yAt: i32,
  count: i32,
  w: f64,
  b: f64,
  weight: f64,
): void {
  const even = count & -LANES;
  if (even) pass(s, tail(x, xAt), tail(y, yAt), even, w, b, weight);
  if (LANES > 1 && even < count) {
    write(s, SPARE, splat(x[xAt + even]));
    write(s, SPARE + 2, splat(y[yAt + even]));
    pass(s, tail(s, SPARE), tail(s, SPARE + 2), 2, w, b, weight / 2);
    if (s[KEEPS_SLOPES] != 0) x[xAt + even] = s[SPARE];
  }
}

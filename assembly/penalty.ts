import { F64s } from './arrays';
import {
  CELL_STRIDE,
  CELLS,
  END,
  FIRST,
  LAMBDA,
  LINE_STRIDE,
  LOSS,
  ORIGIN,
  PENALTY,
  PER_CELL,
  PER_LINE,
  RECORD,
  SLOPE,
  VALUE,
} from './state';

// @inline
function penaltyOf(s: F64s, value: f64): f64 {
  return s[PENALTY] == 2 ? value * value : abs(value);
}

/** Adds the penalty to the loss and its slopes. At 0, the slope of |w| is taken to be 0. */
export function penalize(s: F64s): void {
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const value = s[p + VALUE];
    s[LOSS] += s[p + LAMBDA] * penaltyOf(s, value);
    s[p + SLOPE] += s[p + LAMBDA] * (s[PENALTY] == 2 ? 2 * value : f64(value > 0) - f64(value < 0));
  }
}

/** Adds the penalty to some lines of a sweep's result. */
export function penalizeSweep(s: F64s, firstLine: i32, endLine: i32, result: F64s): void {
  const stride = i32(s[CELL_STRIDE]);
  for (let line = firstLine; line < endLine; line++) {
    let still: f64 = 0;
    for (let p = FIRST; p < i32(s[END]); p += RECORD)
      if (s[p + PER_CELL] == 0)
        still += s[p + LAMBDA] * penaltyOf(s, s[p + ORIGIN] + line * s[p + PER_LINE]);
    for (let p = FIRST; p < i32(s[END]); p += RECORD) {
      const lambda = s[p + PER_CELL] == 0 ? 0 : s[p + LAMBDA],
        start = s[p + ORIGIN] + line * s[p + PER_LINE];
      if (lambda == 0 && still == 0) continue;
      for (let i = 0, at = line * i32(s[LINE_STRIDE]); i < i32(s[CELLS]); i++, at += stride)
        result[at] += still + lambda * penaltyOf(s, start + i * s[p + PER_CELL]);
      still = 0;
    }
  }
}

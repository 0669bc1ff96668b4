// Any model, a block of points at a time. Its values and derivatives go in the registers that the
// header of `code` names. The parameters are in their records.
import { F64s, I32s } from './arrays';
import { copy, dot, fill } from './blocks';
import { score } from './columns';
import { EVERYTHING, run } from './formula';
import { LANES, mul, read, splat, sub, write } from './lanes';
import { Pass, sum } from './loss';
import { BLOCK, CODE_END, DERIVATIVES, RESULT, RESULT_END, SCRATCH } from './program';
import {
  CENTRE,
  COLUMN,
  DB,
  DW,
  FEATURES,
  FIRST,
  FORM,
  FORMULA,
  KEEPS_SLOPES,
  LANDSCAPE,
  LOSS,
  NODE,
  POWERS,
  READS_RAW,
  RECORD,
  SHRINK,
  SIZE,
  SLOPE,
  VALUE,
} from './state';

/** A linear model's derivatives are its scaled features, and 1 for the intercept. */
function loadFeatures(s: F64s, x: F64s, code: I32s, r: F64s, from: i32, count: i32): void {
  const features = i32(s[SIZE]) - 1,
    value = code[RESULT];
  // Until the value is worked out, its register holds the latest power of x.
  const isPower = s[FORM] == POWERS;
  if (isPower) fill(r, value, 1, count);
  for (let j = 0, p = FIRST; j < features; j++, p += RECORD) {
    const centre = splat(s[p + CENTRE]),
      shrink = splat(s[p + SHRINK]);
    const to = code[DERIVATIVES + j],
      column = from + j * i32(s[COLUMN]);
    if (isPower) {
      const node = splat(s[p + NODE]);
      for (let i = 0; i < count; i += LANES) {
        const power = mul(read(r, value + i), sub(read(x, from + i), node));
        write(r, value + i, power);
        write(r, to + i, mul(sub(power, centre), shrink));
      }
    } else
      for (let i = 0; i < count; i += LANES)
        write(r, to + i, mul(sub(read(x, column + i), centre), shrink));
  }
}

/** Σ parameter · feature, with the parameters taken from `slot` of their records. */
export function combine(s: F64s, slot: i32, code: I32s, r: F64s, to: i32, count: i32): void {
  score(s, slot, r, code[DERIVATIVES], BLOCK, false, count, r, to);
}

/** Works out a block's values and, if asked, their derivatives. */
export function evaluate(
  s: F64s,
  x: F64s,
  code: I32s,
  r: F64s,
  from: i32,
  count: i32,
  hasDerivatives: bool,
): void {
  if (s[FORM] < FORMULA) {
    loadFeatures(s, x, code, r, from, count);
    combine(s, VALUE, code, r, code[RESULT], count);
    return;
  }
  const size = i32(s[SIZE]);
  for (let j = 0; j < size; j++) write(r, j * BLOCK, splat(s[FIRST + j * RECORD + VALUE]));
  for (let j = 0; j < i32(s[FEATURES]); j++)
    copy(r, (size + j) * BLOCK, x, from + j * i32(s[COLUMN]), count);
  run(code, code[hasDerivatives ? CODE_END : RESULT_END], r, count, EVERYTHING);
}

/**
 * The summed loss of the scores in `scores` against y. If `keepsSlopes`, the slope of each point's
 * loss takes its score's place. No slot changes.
 */
export function lossOf(
  pass: Pass,
  s: F64s,
  scores: F64s,
  at: i32,
  y: F64s,
  from: i32,
  count: i32,
  keepsSlopes: bool,
): f64 {
  const before = s[LOSS],
    dw = s[DW],
    db = s[DB];
  s[LOSS] = 0;
  s[KEEPS_SLOPES] = f64(keepsSlopes);
  sum(pass, s, scores, at, y, from, count, 1, 0, 1);
  const loss = s[LOSS];
  s[KEEPS_SLOPES] = 0;
  s[LOSS] = before;
  s[DW] = dw;
  s[DB] = db;
  return loss;
}

/** Adds some points' share to the loss and its slopes. A landscape is its own loss. */
export function sumModel(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  r: F64s,
  pass: Pass,
  from: i32,
  count: i32,
  weight: f64,
): void {
  const value = code[RESULT],
    slopes = code[SCRATCH],
    last = i32(s[SIZE]) - 1,
    stride = i32(s[COLUMN]),
    isRaw = s[READS_RAW] != 0;
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    if (isRaw) score(s, VALUE, x, from, stride, true, n, r, slopes);
    else {
      evaluate(s, x, code, r, from, n, true);
      // A derivative may share the value's register, so the slopes go elsewhere.
      copy(r, slopes, r, value, n);
    }
    if (s[FORM] == LANDSCAPE) {
      s[LOSS] = r[value];
      r[slopes] = weight = 1;
    } else {
      const loss = lossOf(pass, s, r, slopes, y, from, n, true);
      s[LOSS] += weight * loss;
    }
    const byLast = dot(r, slopes, r, code[DERIVATIVES + last], n);
    s[FIRST + last * RECORD + SLOPE] += weight * byLast;
    for (let j = 0, p = FIRST; j < last; j++, p += RECORD) {
      const slope = isRaw
        ? s[p + SHRINK] * (dot(r, slopes, x, from + j * stride, n) - s[p + CENTRE] * byLast)
        : dot(r, slopes, r, code[DERIVATIVES + j], n);
      s[p + SLOPE] += weight * slope;
    }
  }
}

/** Puts the model's values at `count` points in `out`, which may be x's own first column. */
export function predict(
  s: F64s,
  x: F64s,
  code: I32s,
  r: F64s,
  from: i32,
  count: i32,
  out: F64s,
): void {
  for (let done = 0; done < count; done += BLOCK) {
    const n = min(count - done, BLOCK);
    evaluate(s, x, code, r, from + done, n, false);
    for (let i = 0; i < n; i++) out[done + i] = r[code[RESULT] + i];
  }
}

import { clear, F64s, tail } from '../arrays';
import { inColumn } from '../bins';
import {
  add,
  addFirsts,
  addLasts,
  clamp,
  indexFirst,
  indexLast,
  Lanes,
  LANES,
  mul,
  mulAdd,
  read,
  roundUp,
  splat,
  sub,
  write,
} from '../lanes';
import { keptFrom, Pass, report, sum } from '../loss';
import { CELL_B, CELLS, DB, DELTA, LOSS } from '../state';
import { Sweep } from '../sweep';
import { sweepAbsolute } from './absolute';

/** e²/2 up to δ, then δ(|e| − δ/2). With the slope c = e clamped to ±δ, both are c(e − c/2). */
export const huber: Pass = (s, x, y, count, w, b, weight) => {
  const ws = splat(w),
    bs = splat(b),
    most = splat(s[DELTA]),
    least = splat(-s[DELTA]);
  const minusHalf = splat(-0.5);
  let loss = splat(0),
    dw = loss,
    db = loss;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, i);
    const error = sub(mulAdd(ws, xs, bs), read(y, i));
    const slope = clamp(error, least, most);
    loss = mulAdd(slope, mulAdd(slope, minusHalf, error), loss);
    dw = mulAdd(slope, xs, dw);
    db = add(slope, db);
  }
  report(s, weight, loss, dw, db);
  for (let i = keptFrom(s, count); i < count; i += LANES)
    write(x, i, clamp(sub(mulAdd(ws, read(x, i), bs), read(y, i)), least, most));
};

/** A bin holds Σd, Σd² and a count. */
const BIN = 4;

/** Notes that a bend starts (1) or ends (−1) at these heights, each d below a cell. Each lane has its own bins. */
// @inline
function drop(one: F64s, other: F64s, height: Lanes, sign: f64, hasSecond: bool): void {
  const cell = roundUp(height);
  const d = sign > 0 ? sub(cell, height) : sub(height, cell),
    square = mul(d, sub(cell, height));
  const at = indexFirst(cell) * BIN,
    otherAt = indexLast(cell) * BIN;
  addFirsts(one, at, d, square);
  one[at + 2] += sign;
  if (LANES == 1 || !hasSecond) return;
  addLasts(other, otherAt, d, square);
  other[otherAt + 2] += sign;
}

/** The two ends of a bend narrower than this share of a cell would cancel each other's digits. */
const NARROWEST = 1e-3;

/** A point's loss bends only within δ of r. So: one pass at the first cell, then follow the bends. */
export const sweepHuber: Sweep = (s, x, y, code, registers, pass, from, count, w, b, line) => {
  const cells = i32(s[CELLS]),
    step = s[CELL_B],
    delta = s[DELTA];
  if (delta < NARROWEST * step) {
    // The loss is also δ|e| − δ²/2 + (δ − |e|)²/2, with the last term only where |e| < δ.
    sweepAbsolute(s, x, y, code, registers, pass, from, count, w, b, line);
    for (let i = 0; i < cells; i++) line[i] = delta * (line[i] - (count * delta) / 2);
    for (let i = from; i < from + count; i++) {
      const r = y[i] - (w * x[i] + b),
        cell = nearest(r / step);
      const inside = delta - abs(cell * step - r);
      if (inside > 0 && cell >= 0 && cell < cells) line[i32(cell)] += (inside * inside) / 2;
    }
    return;
  }
  const size = BIN * (cells + 1);
  const one = tail(line, (cells + 7) & -8),
    other = tail(one, size);
  const ws = splat(w),
    bs = splat(b),
    perStep = splat(1 / step),
    top = splat(cells),
    reach = splat(delta / step);
  clear(one, 0, 2 * size);
  for (let i = from, end = from + count; i < end; i += LANES) {
    const height = mul(sub(read(y, i), mulAdd(ws, read(x, i), bs)), perStep);
    const hasSecond = i + 1 < end;
    drop(one, other, inColumn(sub(height, reach), top), 1, hasSecond);
    drop(one, other, inColumn(add(height, reach), top), -1, hasSecond);
  }
  s[LOSS] = 0;
  s[DB] = 0;
  sum(pass, s, x, from, y, from, count, w, b, 1);
  // What the bends have added so far, in cells: to the curvature, the slope and twice the value.
  let bending: f64 = 0,
    slope: f64 = 0,
    value: f64 = 0;
  const start = s[LOSS],
    rise = s[DB] * step,
    scale = (step * step) / 2;
  for (let i = 0, at = 0; i < cells; i++, at += BIN) {
    value += 2 * slope + bending + (one[at + 1] + other[at + 1]);
    slope += bending + (one[at] + other[at]);
    bending += one[at + 2] + other[at + 2];
    line[i] = start + i * rise + scale * value;
  }
};

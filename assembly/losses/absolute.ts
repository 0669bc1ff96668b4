import { clear, F64s, tail } from '../arrays';
import { inColumn } from '../bins';
import {
  add,
  addFirsts,
  addLasts,
  first,
  indexFirst,
  indexLast,
  Lanes,
  LANES,
  magnitude,
  mul,
  mulAdd,
  read,
  readOn,
  sign,
  splat,
  sub,
  write,
} from '../lanes';
import { keptFrom, Pass, report } from '../loss';
import { CELL_B, CELLS } from '../state';
import { Sweep } from '../sweep';

/** |e|, whose slope at 0 is taken to be 0. */
export const absolute: Pass = (s, x, y, count, w, b, weight) => {
  const ws = splat(w),
    bs = splat(b);
  let loss = splat(0),
    dw = loss,
    db = loss;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, i);
    const error = sub(mulAdd(ws, xs, bs), read(y, i));
    const slope = sign(error);
    loss = add(magnitude(error), loss);
    dw = mulAdd(slope, xs, dw);
    db = add(slope, db);
  }
  report(s, weight, loss, dw, db);
  for (let i = keptFrom(s, count); i < count; i += LANES)
    write(x, i, sign(sub(mulAdd(ws, read(x, i), bs), read(y, i))));
};

/** Counts each lane's r, and adds it up, in its own bins. Without `hasSecond` only the first lane's. */
// @inline
function drop(one: F64s, other: F64s, r: Lanes, perStep: Lanes, top: Lanes, hasSecond: bool): void {
  const cell = inColumn(mul(r, perStep), top);
  addFirsts(one, 2 * indexFirst(cell), splat(1), r);
  if (LANES > 1 && hasSecond) addLasts(other, 2 * indexLast(cell), splat(1), r);
}

export const sweepAbsolute: Sweep = (
  s,
  x,
  y,
  _code,
  _registers,
  _pass,
  from,
  count,
  w,
  b,
  line,
) => {
  const cells = i32(s[CELLS]),
    step = s[CELL_B];
  // Four sets of bins, so that no point waits for the last one's sum.
  const size = 2 * (cells + 1),
    bins = (cells + 2) & -2;
  const p = tail(line, bins),
    q = tail(p, size),
    t = tail(q, size),
    u = tail(t, size);
  // Here r is measured from half a step below the first cell, so its nearest cell is its bin.
  const ws = splat(w),
    bs = splat(b - step / 2),
    perStep = splat(1 / step),
    top = splat(cells);
  clear(p, 0, 4 * size);
  const end = from + count;
  let i = from;
  for (; i + 2 * LANES <= end; i += 2 * LANES) {
    const r = sub(read(y, i), mulAdd(ws, read(x, i), bs)),
      next = sub(readOn(y, i, 1), mulAdd(ws, readOn(x, i, 1), bs));
    drop(p, q, r, perStep, top, true);
    drop(t, u, next, perStep, top, true);
  }
  for (; i < end; i++) drop(p, q, splat(y[i] - (w * x[i] + first(bs))), perStep, top, false);
  for (i = 0; i < size; i += LANES)
    write(p, i, add(add(read(p, i), read(q, i)), add(read(t, i), read(u, i))));
  let excess = -f64(count) / 2,
    sumBelow: f64 = 0,
    height = 0.5;
  for (i = 0; i <= cells; i++, height++) {
    excess += p[2 * i];
    sumBelow += p[2 * i + 1];
    line[i] = excess * (height * step) - sumBelow;
  }
  for (i = 0; i < cells; i += LANES)
    write(line, i, mulAdd(read(line, i), splat(2), splat(sumBelow)));
};

import { clear } from '../arrays';
import { inColumn } from '../bins';
import {
  add,
  addTwo,
  first,
  indexFirst,
  indexLast,
  LANES,
  last,
  magnitude,
  mul,
  mulAdd,
  read,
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

/** A bin holds four copies of a count and Σr, so that no point waits for the last one's sum. */
const BIN = 8;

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
  const bins = (cells + 8) & -8;
  const ws = splat(w),
    bs = splat(b - step / 2),
    perStep = splat(1 / step),
    top = splat(cells);
  clear(line, bins, BIN * (cells + 1));
  // Here r is measured from half a step below the first cell, so its nearest cell is its bin.
  for (let i = from, end = from + count, copy = bins; i < end; i += LANES, copy ^= 4) {
    const r = sub(read(y, i), mulAdd(ws, read(x, i), bs));
    const cell = inColumn(mul(r, perStep), top);
    addTwo(line, copy + indexFirst(cell) * BIN, 1, first(r));
    if (LANES > 1 && i + 1 < end) addTwo(line, copy + indexLast(cell) * BIN + 2, 1, last(r));
  }
  let below: f64 = 0,
    sumBelow: f64 = 0;
  for (let i = 0, at = bins; i <= cells; i++, at += BIN) {
    below += line[at] + line[at + 2] + (line[at + 4] + line[at + 6]);
    sumBelow += line[at + 1] + line[at + 3] + (line[at + 5] + line[at + 7]);
    line[i] = (2 * below - count) * ((f64(i) + 0.5) * step) - 2 * sumBelow;
  }
  for (let i = 0; i < cells; i += LANES) write(line, i, add(read(line, i), splat(sumBelow)));
};

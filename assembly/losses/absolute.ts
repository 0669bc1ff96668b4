import { sumBelow } from '../bins';
import { add, LANES, magnitude, mulAdd, read, sign, splat, sub } from '../lanes';
import { Pass, report } from '../loss';
import { CELL_B, CELLS } from '../state';
import { Sweep } from '../sweep';

/** |e|, whose slope at 0 is taken to be 0. */
export const absolute: Pass = (s, x, xAt, y, yAt, count, w, b, weight) => {
  const ws = splat(w),
    bs = splat(b);
  let loss = splat(0),
    dw = loss,
    db = loss;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, xAt + i);
    const error = sub(mulAdd(ws, xs, bs), read(y, yAt + i));
    const slope = sign(error);
    loss = add(magnitude(error), loss);
    dw = mulAdd(slope, xs, dw);
    db = add(slope, db);
  }
  report(s, weight, loss, dw, db);
};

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
  sumBelow(s, x, y, from, count, w, b, 0, 0, line, cells);
  const all = line[4 * cells + 1];
  for (let i = 0, at = cells; i < cells; i++, at += 3) {
    line[i] = (2 * line[at] - count) * (i * step) + (all - 2 * line[at + 1]);
  }
};

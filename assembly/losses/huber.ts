import { sumBelow } from '../bins';
import { add, atLeast, atMost, LANES, mulAdd, read, splat, sub } from '../lanes';
import { Pass, report } from '../loss';
import { CELL_B, CELLS, DELTA } from '../state';
import { Sweep } from '../sweep';

/** e²/2 up to δ, then δ(|e| − δ/2). With the slope c = e clamped to ±δ, both are c(e − c/2). */
export const huber: Pass = (s, x, xAt, y, yAt, count, w, b, weight) => {
  const ws = splat(w),
    bs = splat(b),
    most = splat(s[DELTA]),
    least = splat(-s[DELTA]);
  const minusHalf = splat(-0.5);
  let loss = splat(0),
    dw = loss,
    db = loss;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, xAt + i);
    const error = sub(mulAdd(ws, xs, bs), read(y, yAt + i));
    const slope = atMost(atLeast(error, least), most);
    loss = mulAdd(slope, mulAdd(slope, minusHalf, error), loss);
    dw = mulAdd(slope, xs, dw);
    db = add(slope, db);
  }
  report(s, weight, loss, dw, db);
};

/** At each cell the points are in three groups: more than δ below, within δ, and more than δ above. */
export const sweepHuber: Sweep = (s, x, y, _code, _registers, _pass, from, count, w, b, line) => {
  const cells = i32(s[CELLS]),
    step = s[CELL_B],
    delta = s[DELTA];
  let low = cells,
    high = 4 * cells + 3;
  sumBelow(s, x, y, from, count, w, b, delta, delta, line, low);
  sumBelow(s, x, y, from, count, w, b, -delta, delta, line, high);
  const all = line[low + 3 * cells + 1];
  for (let i = 0; i < cells; i++, low += 3, high += 3) {
    const rise = i * step;
    const within = line[high] - line[low];
    const squares =
      within * rise * rise -
      2 * rise * (line[high + 1] - line[low + 1]) +
      (line[high + 2] - line[low + 2]);
    const distances =
      (line[low] + line[high] - count) * rise + (all - line[low + 1] - line[high + 1]);
    // Where the groups are empty, what is left of their sums is only rounding.
    line[i] =
      (within > 0 ? squares / 2 : 0) +
      (within < count ? delta * (distances - ((count - within) * delta) / 2) : 0);
  }
};

// Up a column of the grid only b changes, so a point matters only through r, the b at which its
// error is 0. Sums over the points below each cell then take one pass, not one for each cell.
import { F64s } from './arrays';
import {
  addTwo,
  atLeast,
  atMost,
  first,
  indexFirst,
  indexLast,
  Lanes,
  LANES,
  last,
  mul,
  mulAdd,
  read,
  splat,
  sub,
} from './lanes';
import { CELL_B, CELLS } from './state';

/** The first cell above r, from 0 to `cells`, once rounded. Never NaN, which would be no index. */
// @inline
export function binOf(r: Lanes, perStep: Lanes, offset: Lanes, cells: Lanes): Lanes {
  return atMost(atLeast(splat(0), mulAdd(r, perStep, offset)), cells);
}

/** Points take turns among copies of a bin, so that none waits for the last one's sum. */
const COPIES = 4;
const BIN = 2 * COPIES;

/**
 * For each cell, and then for all the points, writes to `line` from `out` on how many points have
 * r + shift below the cell, their Σr and, if `reach` is above 0, their Σr². r is measured from the
 * first cell. An r further than `reach` outside the column is squared as if it were that far.
 */
export function sumBelow(
  s: F64s,
  x: F64s,
  y: F64s,
  from: i32,
  count: i32,
  w: f64,
  b: f64,
  shift: f64,
  reach: f64,
  line: F64s,
  out: i32,
): void {
  const cells = i32(s[CELLS]),
    step = s[CELL_B];
  const bins = 8 * (cells + 1),
    squares = bins + BIN * (cells + 1);
  const ws = splat(w),
    bs = splat(b),
    perStep = splat(1 / step),
    top = splat(cells);
  const offset = splat(shift / step + 0.5);
  const least = splat(-reach),
    most = splat(cells * step + reach);
  let copy = 0;
  for (let i = from, end = from + count; i < end; i += LANES) {
    const r = sub(read(y, i), mulAdd(ws, read(x, i), bs));
    const bin = binOf(r, perStep, offset, top);
    const one = indexFirst(bin) * BIN + copy,
      other = indexLast(bin) * BIN + copy + 2;
    const hasOther = LANES > 1 && i + 1 < end;
    addTwo(line, bins + one, 1, first(r));
    if (hasOther) addTwo(line, bins + other, 1, last(r));
    if (reach > 0) {
      const near = atMost(atLeast(r, least), most);
      const square = mul(near, near);
      line[squares + one] += first(square);
      if (hasOther) line[squares + other] += last(square);
    }
    copy = (copy + 2 * LANES) & (BIN - 1);
  }
  let below: f64 = 0,
    sum: f64 = 0,
    sumOfSquares: f64 = 0;
  for (let cell = 0; cell <= cells; cell++) {
    below += take(line, bins + cell * BIN);
    sum += take(line, bins + cell * BIN + 1);
    if (reach > 0) sumOfSquares += take(line, squares + cell * BIN);
    line[out + 3 * cell] = below;
    line[out + 3 * cell + 1] = sum;
    line[out + 3 * cell + 2] = sumOfSquares;
  }
}

/** Empties the copies of one sum. */
// @inline
function take(line: F64s, at: i32): f64 {
  const sum = line[at] + line[at + 2] + (line[at + 4] + line[at + 6]);
  line[at] = 0;
  line[at + 2] = 0;
  line[at + 4] = 0;
  line[at + 6] = 0;
  return sum;
}

// The sums of products of some columns: the normal equations. They take a quarter of the time of
// triangle.ts, and serve where the columns are far from collinear.
import { F64s, I32s } from './arrays';
import { cursor, Lanes, mulAdd, readAt, splat, STEP, total } from './lanes';

/** Adds three sums to a row of the square from column `j` on, where they are in its upper half. */
// @inline
function addToRow(square: F64s, size: i32, i: i32, j: i32, p: Lanes, q: Lanes, r: Lanes): void {
  const cell = i * size + j;
  if (j >= i) square[cell] += total(p);
  if (j + 1 >= i && j + 1 < size) square[cell + 1] += total(q);
  if (j + 2 < size) square[cell + 2] += total(r);
}

/**
 * Adds `count` rows to the upper half of a square of `size` columns, which start at the `places` of
 * `rows` and are padded with 0 to a whole number of lanes.
 */
export function addProducts(square: F64s, size: i32, rows: F64s, places: I32s, count: i32): void {
  const last = size - 1;
  // Three columns by three fill the processor's registers, and take six reads for nine products.
  for (let i = 0; i < size; i += 3) {
    const own = cursor(rows, places[i]),
      end = cursor(rows, places[i] + count),
      second = cursor(rows, places[min(i + 1, last)]) - own,
      third = cursor(rows, places[min(i + 2, last)]) - own;
    for (let j = i; j < size; j += 3) {
      const a = cursor(rows, places[j]) - own,
        b = cursor(rows, places[min(j + 1, last)]) - own,
        c = cursor(rows, places[min(j + 2, last)]) - own;
      let ua = splat(0),
        ub = ua,
        uc = ua,
        va = ua,
        vb = ua,
        vc = ua,
        wa = ua,
        wb = ua,
        wc = ua;
      for (let at = own; at < end; at += STEP) {
        const u = readAt(rows, at),
          v = readAt(rows, at + second),
          w = readAt(rows, at + third);
        let other = readAt(rows, at + a);
        ua = mulAdd(u, other, ua);
        va = mulAdd(v, other, va);
        wa = mulAdd(w, other, wa);
        other = readAt(rows, at + b);
        ub = mulAdd(u, other, ub);
        vb = mulAdd(v, other, vb);
        wb = mulAdd(w, other, wb);
        other = readAt(rows, at + c);
        uc = mulAdd(u, other, uc);
        vc = mulAdd(v, other, vc);
        wc = mulAdd(w, other, wc);
      }
      addToRow(square, size, i, j, ua, ub, uc);
      if (i + 1 < size) addToRow(square, size, i + 1, j, va, vb, vc);
      if (i + 2 < size) addToRow(square, size, i + 2, j, wa, wb, wc);
    }
  }
}

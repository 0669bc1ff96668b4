// The sums of products of some columns: the normal equations. They take a quarter of the time of
// triangle.ts, and serve where the columns are far from collinear.
import { F64s, I32s } from './arrays';
import { cursor, mulAdd, readAt, splat, STEP, total } from './lanes';

/**
 * Adds `count` rows to the upper half of a square of `size` columns, which start at the `places` of
 * `rows` and are padded with 0 to a whole number of lanes.
 */
export function addProducts(square: F64s, size: i32, rows: F64s, places: I32s, count: i32): void {
  const last = size - 1;
  for (let i = 0; i < size; i++) {
    const own = cursor(rows, places[i]),
      end = cursor(rows, places[i] + count);
    // Four sums at once read the one column a quarter as often, and none waits for another.
    for (let j = i; j < size; j += 4) {
      const a = cursor(rows, places[j]) - own,
        b = cursor(rows, places[min(j + 1, last)]) - own,
        c = cursor(rows, places[min(j + 2, last)]) - own,
        d = cursor(rows, places[min(j + 3, last)]) - own;
      let p = splat(0),
        q = p,
        r = p,
        t = p;
      for (let at = own; at < end; at += STEP) {
        const factor = readAt(rows, at);
        p = mulAdd(factor, readAt(rows, at + a), p);
        q = mulAdd(factor, readAt(rows, at + b), q);
        r = mulAdd(factor, readAt(rows, at + c), r);
        t = mulAdd(factor, readAt(rows, at + d), t);
      }
      const cell = i * size + j;
      square[cell] += total(p);
      if (j + 1 < size) square[cell + 1] += total(q);
      if (j + 2 < size) square[cell + 2] += total(r);
      if (j + 3 < size) square[cell + 3] += total(t);
    }
  }
}

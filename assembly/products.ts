// The sums of products of some columns: the normal equations. They take a quarter of the time of
// triangle.ts, and serve where the columns are far from collinear.
import { F64s, I32s } from './arrays';
import { LANES, mulAdd, read, splat, total } from './lanes';

/**
 * Adds `count` rows to the upper half of a square of `size` columns, which start at the `places` of
 * `rows` and are padded with 0 to a whole number of lanes.
 */
export function addProducts(square: F64s, size: i32, rows: F64s, places: I32s, count: i32): void {
  const last = size - 1;
  for (let i = 0; i < size; i++) {
    const own = places[i];
    // Four sums at once read the one column a quarter as often, and none waits for another.
    for (let j = i; j < size; j += 4) {
      const a = places[j],
        b = places[min(j + 1, last)],
        c = places[min(j + 2, last)],
        d = places[min(j + 3, last)];
      let p = splat(0),
        q = p,
        r = p,
        t = p;
      for (let k = 0; k < count; k += LANES) {
        const factor = read(rows, own + k);
        p = mulAdd(factor, read(rows, a + k), p);
        q = mulAdd(factor, read(rows, b + k), q);
        r = mulAdd(factor, read(rows, c + k), r);
        t = mulAdd(factor, read(rows, d + k), t);
      }
      const cell = i * size + j;
      square[cell] += total(p);
      if (j + 1 < size) square[cell + 1] += total(q);
      if (j + 2 < size) square[cell + 2] += total(r);
      if (j + 3 < size) square[cell + 3] += total(t);
    }
  }
}

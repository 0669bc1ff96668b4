// Least squares by Householder reflections, a block of rows at a time. Unlike the normal equations,
// this loses no more digits than the columns' own conditioning does.
import { F64s } from './arrays';
import { addScaled, dot } from './blocks';
import { atLeast, first, LANES, last, magnitude, mul, read, splat, write } from './lanes';
import { BLOCK } from './program';

/** Divides a column by the largest size that it has had, so that no square overflows or vanishes. */
function rescale(triangle: F64s, size: i32, rows: F64s, column: i32, count: i32): void {
  const from = column * BLOCK,
    before = triangle[size * size + column];
  // Two running maxima, so that neither waits for the other.
  let most = splat(max(before, 1e-305)),
    next = most;
  for (let i = 0; i < count; i += LANES) {
    const latest = atLeast(next, magnitude(read(rows, from + i)));
    next = most;
    most = latest;
  }
  most = atLeast(most, next);
  const scale = max(first(most), last(most)),
    factor = splat(1 / scale);
  for (let i = 0; i < count; i += LANES) write(rows, from + i, mul(read(rows, from + i), factor));
  for (let row = 0; row <= column; row++) triangle[row * size + column] *= before / scale;
  triangle[size * size + column] = scale;
}

/**
 * Takes `count` more rows into the R factor of a matrix of `size` columns. `rows` holds them as one
 * BLOCK for each column, padded with 0 to a whole number of lanes. `triangle` starts as zeros, and
 * holds R by rows, then each column's scale.
 */
export function absorb(triangle: F64s, size: i32, rows: F64s, count: i32): void {
  for (let column = 0; column < size; column++) rescale(triangle, size, rows, column, count);
  for (let column = 0; column < size; column++) {
    const own = column * BLOCK,
      row = column * size;
    const squares = dot(rows, own, rows, own, count),
      pivot = triangle[row + column];
    if (squares < 1e-290) continue;
    const norm = (pivot > 0 ? -1 : 1) * sqrt(pivot * pivot + squares),
      head = pivot - norm;
    triangle[row + column] = norm;
    for (let later = column + 1; later < size; later++) {
      const other = later * BLOCK;
      const share =
        (head * triangle[row + later] + dot(rows, own, rows, other, count)) / (norm * head);
      triangle[row + later] += share * head;
      addScaled(rows, other, share, rows, own, count);
    }
  }
}

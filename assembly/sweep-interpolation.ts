// The arithmetic of Chebyshev interpolation. Every matrix is stored row by row.
import { F64s } from './arrays';
import { LANES, mulAdd, read, splat, total } from './lanes';

/**
 * Puts a·bᵀ in `out` from `corner` on, for the rows of `a` from `firstRow` to `endRow`.
 * The rows of `a` and `b` both have `inner` numbers.
 */
export function multiplyTransposed(
  a: F64s,
  firstRow: i32,
  endRow: i32,
  b: F64s,
  columns: i32,
  inner: i32,
  out: F64s,
  corner: i32,
  pitch: i32,
): void {
  const even = inner & -LANES;
  // Four rows of `a` share each load of `b`. Past the end, the last row is done again.
  for (let row = firstRow; row < endRow; row += 4) {
    const second = min(row + 1, endRow - 1),
      third = min(row + 2, endRow - 1),
      fourth = min(row + 3, endRow - 1);
    const pAt = row * inner,
      qAt = second * inner,
      rAt = third * inner,
      tAt = fourth * inner;
    for (let column = 0, bAt = 0; column < columns; column++, bAt += inner) {
      let p = splat(0),
        q = p,
        r = p,
        t = p;
      for (let k = 0; k < even; k += LANES) {
        const factor = read(b, bAt + k);
        p = mulAdd(read(a, pAt + k), factor, p);
        q = mulAdd(read(a, qAt + k), factor, q);
        r = mulAdd(read(a, rAt + k), factor, r);
        t = mulAdd(read(a, tAt + k), factor, t);
      }
      const last = inner - 1,
        odd = even < inner ? b[bAt + last] : 0,
        at = corner + column;
      out[at + row * pitch] = total(p) + odd * a[pAt + last];
      out[at + second * pitch] = total(q) + odd * a[qAt + last];
      out[at + third * pitch] = total(r) + odd * a[rAt + last];
      out[at + fourth * pitch] = total(t) + odd * a[tAt + last];
    }
  }
}

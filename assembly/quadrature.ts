// A logistic curve that is not too steep is a polynomial in x, to rounding. So its mean over any
// number of points is a weighted sum over one BLOCK of Chebyshev nodes.
import { F64s } from './arrays';
import { beginExp, endExp, log } from './elementary';
import {
  add,
  atLeast,
  ifLess,
  LANES,
  magnitude,
  mul,
  mulAdd,
  read,
  splat,
  sub,
  total,
  write,
} from './lanes';
import { BLOCK } from './program';
import { B, BEST_W, DB, DW, LOSS, MEAN_Y, STEEPEST, VARIANCE, W } from './state';

/** For each of a block's points: 2u, and the last two Chebyshev polynomials of u. */
const terms = changetype<F64s>(memory.data(24 * BLOCK, 16));

/** Adds Σ Tⱼ(u) to `sums`, for j up to BLOCK, where u = (x − middle) / half. */
export function addChebyshev(
  x: F64s,
  from: i32,
  count: i32,
  middle: f64,
  half: f64,
  sums: F64s,
): void {
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    // An odd count is padded with polynomials that stay 0.
    for (let i = 0; i < min(n + 1, BLOCK); i++) {
      const u = i < n ? (x[from + i] - middle) / half : 0;
      terms[i] = 2 * u;
      terms[BLOCK + i] = f64(i < n);
      terms[2 * BLOCK + i] = u;
    }
    for (let j = 0; j < BLOCK; j++) {
      const older = BLOCK << (j & 1),
        newer = 3 * BLOCK - older;
      let sum = splat(0);
      for (let i = 0; i < n; i += LANES) {
        const term = read(terms, older + i);
        sum = add(sum, term);
        write(terms, older + i, sub(mul(read(terms, i), read(terms, newer + i)), term));
      }
      sums[j] += total(sum);
    }
  }
}

/**
 * Measures log loss at (W, B) from `nodes`, which has their x and then their weights. Returns the
 * points visited, or -1 where that would lose digits.
 */
export function measureAtNodes(s: F64s, nodes: F64s): i32 {
  if (!(abs(s[W]) < s[STEEPEST])) return -1;
  const ws = splat(s[W]),
    bs = splat(s[B]),
    meanY = splat(s[MEAN_Y]),
    zero = splat(0);
  for (let i = 0; i < BLOCK; i += LANES)
    beginExp(sub(zero, magnitude(mulAdd(ws, read(nodes, i), bs))), i, false);
  for (let i = 0; i < BLOCK; i += LANES) write(terms, i, sub(splat(1), endExp(i, true)));
  let loss = zero,
    dw = zero,
    db = zero;
  for (let i = 0; i < BLOCK; i += LANES) {
    const xs = read(nodes, i),
      weight = read(nodes, BLOCK + i),
      likelier = read(terms, i);
    const z = mulAdd(ws, xs, bs);
    const share = mul(weight, sub(ifLess(z, zero, sub(splat(1), likelier), likelier), meanY));
    loss = mulAdd(weight, sub(sub(atLeast(z, zero), mul(meanY, z)), log(likelier)), loss);
    dw = mulAdd(share, xs, dw);
    db = add(share, db);
  }
  // The loss is linear in the labels, so all it needs of them is their mean and their covariance with x.
  const covariance = s[VARIANCE] * s[BEST_W];
  s[LOSS] = total(loss) - s[W] * covariance;
  s[DW] = total(dw) - covariance;
  s[DB] = total(db);
  // Its terms may cancel by two digits at most.
  return 100 * s[LOSS] > 1 + total(loss) ? BLOCK : -1;
}

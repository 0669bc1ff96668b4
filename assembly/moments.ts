import { F64s } from './arrays';
import {
  add,
  atLeast,
  atMost,
  div,
  first,
  Lanes,
  LANES,
  last,
  mul,
  mulAdd,
  pair,
  read,
  splat,
  sub,
  total,
  write,
} from './lanes';

/**
 * Adds Σu, Σr, Σu², Σur and Σr² to `sums`, where u = x − x0 and r = y − y0 − slope·u. The nearer
 * that line is to the best one, the less cancels when the sums become variances.
 */
export function moments(
  x: F64s,
  y: F64s,
  from: i32,
  to: i32,
  x0: f64,
  y0: f64,
  slope: f64,
  sums: F64s,
): void {
  const xs = splat(x0),
    ys = splat(y0),
    slopes = splat(slope);
  let su = splat(0),
    sr = su,
    suu = su,
    sur = su,
    srr = su;
  for (let i = from; i < to; i += LANES) {
    let u = sub(read(x, i), xs);
    let r = sub(sub(read(y, i), ys), mul(slopes, u));
    if (LANES > 1 && i + 1 == to) {
      u = firstOnly(u);
      r = firstOnly(r);
    }
    su = add(su, u);
    sr = add(sr, r);
    suu = mulAdd(u, u, suu);
    sur = mulAdd(u, r, sur);
    srr = mulAdd(r, r, srr);
  }
  sums[0] += total(su);
  sums[1] += total(sr);
  sums[2] += total(suu);
  sums[3] += total(sur);
  sums[4] += total(srr);
}

function firstOnly(a: Lanes): Lanes {
  return pair(first(a), 0);
}

/** Puts the least and the greatest of some numbers, at least one, in `out`. NaN is passed over. */
export function extent(values: F64s, from: i32, count: i32, out: F64s): void {
  const odd = splat(values[from + count - 1]);
  let lo = atMost(splat(Infinity), odd),
    hi = atLeast(splat(-Infinity), odd);
  for (let i = 0; i + LANES <= count; i += LANES) {
    lo = atMost(lo, read(values, from + i));
    hi = atLeast(hi, read(values, from + i));
  }
  out[0] = min(first(lo), last(lo));
  out[1] = max(first(hi), last(hi));
}

/** out = (x − centre) / spread */
export function rescale(x: F64s, from: i32, count: i32, centre: f64, spread: f64, out: F64s): void {
  for (let i = from; i < from + count; i += LANES)
    write(out, i, div(sub(read(x, i), splat(centre)), splat(spread)));
}

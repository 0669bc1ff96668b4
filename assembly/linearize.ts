// A formula's fit near one setting of its parameters, as a weighted linear least-squares problem.
// The parameters are in their registers.
import { F64s, I32s } from './arrays';
import { EVERYTHING, loadPoints, run } from './formula';
import { LANES, mul, read, splat, sub, write } from './lanes';
import { Pass } from './loss';
import { BLOCK, DERIVATIVES, END, VALUE, VALUE_END } from './program';
import { DB, LOSS } from './state';
import { absorb } from './triangle';

/**
 * Takes some points into a triangle. Its columns are the derivatives by the `size` − 1 parameters
 * listed in `columns`, then target − value. If `isWeighted`, each row is multiplied by its root.
 */
export function linearize(
  x: F64s,
  targets: F64s,
  roots: F64s,
  isWeighted: bool,
  code: I32s,
  r: F64s,
  columns: I32s,
  size: i32,
  from: i32,
  count: i32,
  triangle: F64s,
  rows: F64s,
): void {
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    loadPoints(r, x, from, n);
    run(code, code[size > 1 ? END : VALUE_END], r, n, EVERYTHING);
    for (let column = 0; column < size; column++) {
      const isLast = column == size - 1;
      const source = code[isLast ? VALUE : DERIVATIVES + columns[column]];
      for (let i = 0; i < n; i += LANES) {
        let entry = read(r, source + i);
        if (isLast) entry = sub(read(targets, from + i), entry);
        write(rows, column * BLOCK + i, isWeighted ? mul(entry, read(roots, from + i)) : entry);
      }
    }
    absorb(triangle, size, rows, n);
  }
}

/** The slope of the loss at one error. Its value is left in the LOSS slot. */
function slopeAt(s: F64s, pass: Pass, zeros: F64s, error: f64): f64 {
  s[LOSS] = 0;
  s[DB] = 0;
  pass(s, zeros, zeros, LANES, 0, error, 1.0 / LANES);
  return s[DB];
}

/**
 * Replaces each point's loss by a parabola with the same slope: its lowest point goes in `targets`,
 * and the root of its second derivative in `roots`. That is the loss's own, but at least `damping`
 * times slope / error, with which the parabola would lie wholly above the loss.
 * Adds the losses, the squared slopes and the second derivatives to `sums`, from index 2.
 */
export function reweigh(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  r: F64s,
  pass: Pass,
  damping: f64,
  from: i32,
  count: i32,
  targets: F64s,
  roots: F64s,
  sums: F64s,
): void {
  write(sums, 0, splat(0));
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    loadPoints(r, x, from, n);
    run(code, code[VALUE_END], r, n, EVERYTHING);
    for (let i = 0; i < n; i++) {
      const value = r[code[VALUE] + i];
      const error = value == y[from + i] ? 1e-140 : value - y[from + i];
      const further = slopeAt(s, pass, sums, error * (1 + 1e-6)),
        slope = slopeAt(s, pass, sums, error);
      const weight = max(((further - slope) * 1e6) / error, (damping * slope) / error);
      sums[2] += s[LOSS];
      sums[3] += slope * slope;
      sums[4] += weight;
      roots[from + i] = sqrt(weight);
      targets[from + i] = weight == 0 ? value : value - slope / weight;
    }
  }
}

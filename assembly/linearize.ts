// A model's fit near one setting of its parameters, as a weighted linear least-squares problem.
import { F64s, I32s } from './arrays';
import { copy, fill } from './blocks';
import { LANES, mul, read, sub, write } from './lanes';
import { Pass } from './loss';
import { evaluate, lossOf } from './model';
import { BLOCK, DERIVATIVES, RESULT, SCRATCH } from './program';
import { addProducts } from './products';
import { absorb } from './triangle';

/**
 * Takes some points into a triangle. Its columns are the derivatives by the `size` − 1 parameters
 * listed in `columns`, then target − value. If `isWeighted`, each row is multiplied by its root.
 * If `asProducts`, it is left with their sums of products instead. `places` and `rows` are scratch.
 */
export function linearize(
  s: F64s,
  x: F64s,
  code: I32s,
  r: F64s,
  targets: F64s,
  roots: F64s,
  isWeighted: bool,
  columns: I32s,
  size: i32,
  from: i32,
  count: i32,
  asProducts: bool,
  triangle: F64s,
  places: I32s,
  rows: F64s,
): void {
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, size > 1);
    const shortfalls = code[SCRATCH],
      value = code[RESULT];
    for (let i = 0; i < n; i += LANES)
      write(r, shortfalls + i, sub(read(targets, from + i), read(r, value + i)));
    for (let column = 0; column < size; column++)
      places[column] = column == size - 1 ? shortfalls : code[DERIVATIVES + columns[column]];
    // Products only read their columns, unless an odd count has to be padded.
    if (asProducts && !isWeighted && !(n & (LANES - 1))) {
      addProducts(triangle, size, r, places, n);
      continue;
    }
    for (let column = 0; column < size; column++) {
      const source = places[column],
        to = column * BLOCK;
      places[column] = to;
      if (isWeighted)
        for (let i = 0; i < n; i += LANES)
          write(rows, to + i, mul(read(r, source + i), read(roots, from + i)));
      else copy(rows, to, r, source, n);
      if (n & (LANES - 1)) rows[to + n] = 0;
    }
    if (asProducts) addProducts(triangle, size, rows, places, n);
    else absorb(triangle, size, rows, n);
  }
}

/** The second derivative of a loss is the change in its slope over this share of the error. */
const NUDGE: f64 = 1e-6;

/**
 * Replaces each point's loss by a parabola with the same slope: its lowest point goes in `targets`,
 * and the root of its second derivative in `roots`. That is the loss's own, but at least `damping`
 * times one with which the parabola would lie above the loss.
 * Adds the losses, the squared slopes and the second derivatives to `sums`. `rows` is scratch.
 */
export function reweigh(
  s: F64s,
  x: F64s,
  code: I32s,
  r: F64s,
  y: F64s,
  pass: Pass,
  isLogistic: bool,
  damping: f64,
  from: i32,
  count: i32,
  targets: F64s,
  roots: F64s,
  sums: F64s,
  rows: F64s,
): void {
  const value = code[RESULT],
    slopes = code[SCRATCH],
    further = slopes + BLOCK;
  fill(rows, 0, 0, BLOCK);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, false);
    for (let i = 0; i < n; i++) {
      // An error is never quite 0, so that it has a slope to be divided into.
      const error = r[value + i] == y[from + i] ? 1e-140 : r[value + i] - y[from + i];
      r[slopes + i] = isLogistic ? r[value + i] : error;
      r[further + i] = error * (1 + NUDGE);
      rows[BLOCK + i] = error;
    }
    sums[0] += isLogistic
      ? lossOf(pass, s, r, slopes, y, from, n, true)
      : lossOf(pass, s, r, slopes, rows, 0, n, true);
    if (!isLogistic) lossOf(pass, s, r, further, rows, 0, n, true);
    for (let i = 0; i < n; i++) {
      const slope = r[slopes + i],
        label = y[from + i];
      // Each chance is taken from the slope, or one near 0 would be lost in the other's rounding.
      const weight = isLogistic
        ? max((label + slope) * (1 - label - slope), damping * abs(slope))
        : max(
            (r[further + i] - slope) / NUDGE / rows[BLOCK + i],
            (damping * slope) / rows[BLOCK + i],
          );
      sums[1] += slope * slope;
      sums[2] += weight;
      roots[from + i] = sqrt(weight);
      targets[from + i] = r[value + i] - (weight == 0 ? 0 : slope / weight);
    }
  }
}

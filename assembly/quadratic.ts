// Squared error on a linear model, with no pass over the points.
import { F64s } from './arrays';
import { add, LANES, mul, mulAdd, read, splat, write } from './lanes';
import {
  B,
  BEST_W,
  CELL_B,
  CELL_W,
  CELLS,
  DB,
  DW,
  FACTOR,
  FIRST,
  FLOOR,
  LOSS,
  MEAN_X,
  MEAN_Y,
  PER_LINE,
  RATE,
  RECORD,
  SIZE,
  SLOPE,
  UNIT_B,
  UNIT_W,
  VALUE,
  VARIANCE,
  W,
} from './state';

/**
 * Measures a line's squared error from the moments, centred so that nothing cancels far from zero and the
 * loss is never negative. Before that it records up to `steps` steps of batch descent, which here
 * take a third of the time that they take through a rule. Returns the new length of the path.
 */
// @inline
export function quadratic(s: F64s, path: F64s, capacity: i32, length: i32, steps: i32): i32 {
  const factor = s[FACTOR],
    meanX = s[MEAN_X];
  let w = s[W],
    b = s[B];
  for (const end = length + steps; ; length++) {
    const miss = w * meanX + (b - s[MEAN_Y]);
    const tilt = w - s[BEST_W];
    const pull = s[VARIANCE] * tilt;
    const loss = factor * (miss * miss + (pull * tilt + s[FLOOR]));
    const dw = 2 * factor * meanX * miss + 2 * factor * pull,
      db = 2 * factor * miss;
    if (length >= end || !(loss < Infinity)) {
      s[W] = w;
      s[B] = b;
      s[LOSS] = loss;
      s[DW] = dw;
      s[DB] = db;
      break;
    }
    path[length] = loss;
    path[capacity + length] = w;
    path[2 * capacity + length] = b;
    if (s[UNIT_W] != 0) w -= s[RATE] * dw;
    if (s[UNIT_B] != 0) b -= s[RATE] * db;
  }
  return length;
}

/**
 * Measures any linear model's squared error as |rows · parameters − ends|², where `rows` has one row
 * more than there are parameters, each followed by its end.
 */
export function quadraticOf(s: F64s, rows: F64s, at: i32): void {
  const size = i32(s[SIZE]);
  for (let row = 0; row <= size; row++, at += size + 1) {
    // The first row holds the means. Below it, a triangle.
    const first = row ? row - 1 : 0;
    let miss = -rows[at + size];
    for (let j = first; j < size; j++) miss += rows[at + j] * s[FIRST + j * RECORD + VALUE];
    const pull = 2 * s[FACTOR] * miss;
    s[LOSS] += (pull * miss) / 2;
    for (let j = first; j < size; j++) s[FIRST + j * RECORD + SLOPE] += pull * rows[at + j];
  }
}

/** Some rows of the result. Over any plane, squared error has the form that a line's has. */
export function sweepQuadratic(
  s: F64s,
  firstLine: i32,
  endLine: i32,
  result: F64s,
  columns: F64s,
): void {
  const cells = i32(s[CELLS]),
    rests = cells + LANES;
  // All that depends only on the column: its share of the mean error, and the loss apart from that.
  for (let i = 0; i < cells; i++) {
    const tilt = i * s[CELL_W] + (s[W] - s[BEST_W]);
    columns[i] = i * (s[CELL_W] * s[MEAN_X] + s[CELL_B]);
    columns[rests + i] = s[VARIANCE] * tilt * tilt + s[FLOOR];
  }
  const factor = splat(s[FACTOR]);
  for (let row = firstLine; row < endLine; row++) {
    const firstMiss = splat(s[W] * s[MEAN_X] + (s[B] + row * s[B + PER_LINE] - s[MEAN_Y]));
    for (let i = 0, at = row * cells; i < cells; i += LANES) {
      const miss = add(read(columns, i), firstMiss);
      write(result, at + i, mul(factor, mulAdd(miss, miss, read(columns, rests + i))));
    }
  }
}

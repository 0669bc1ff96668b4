// Sweeps of the models that are worked out a block at a time.
import { clear, F64s, I32s } from './arrays';
import { addScaled, copy, dot } from './blocks';
import { EVERYTHING, run } from './formula';
import { splat, write } from './lanes';
import { combine, evaluate, lossOf } from './model';
import { BLOCK, DERIVATIVES, LAST_BIT, RESULT, RESULT_END, SCRATCH } from './program';
import { CELLS, END, FIRST, PER_CELL, RECORD, ROUNDING, SIZE, VALUE } from './state';
import { Sweep } from './sweep';

/** From cell to cell, a linear model's scores all change by the same amounts. */
export const sweepLinear: Sweep = (s, x, y, code, r, pass, from, count, _w, _b, line) => {
  const cells = i32(s[CELLS]),
    scores = code[SCRATCH],
    change = scores + BLOCK;
  clear(line, 0, cells);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, false);
    combine(s, PER_CELL, code, r, change, n);
    for (let i = 0; i < cells; i++) {
      copy(r, scores, r, code[RESULT], n);
      addScaled(r, scores, i, r, change, n);
      line[i] += lossOf(pass, s, r, scores, y, from, n, false);
    }
  }
};

/** A formula's values at one cell. After `evaluate`, only what depends on a moving parameter is worked out again. */
function moveTo(s: F64s, code: I32s, r: F64s, cell: i32, count: i32): void {
  const place = s[i32(s[END]) + cell];
  let moving = 0;
  for (let j = 0, p = FIRST; j < i32(s[SIZE]); j++, p += RECORD) {
    write(r, j * BLOCK, splat(s[p + VALUE] + place * s[p + PER_CELL]));
    if (s[p + PER_CELL] != 0) moving |= 1 << min(j + 1, LAST_BIT);
  }
  run(code, code[RESULT_END], r, count, moving);
}

/** Its cells may lie anywhere on the line. */
export const sweepFormula: Sweep = (s, x, y, code, r, pass, from, count, _w, _b, line) => {
  const cells = i32(s[CELLS]);
  clear(line, 0, cells);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, false);
    for (let i = 0; i < cells; i++) {
      moveTo(s, code, r, i, n);
      line[i] += lossOf(pass, s, r, code[RESULT], y, from, n, false);
    }
  }
};

/** Cells from one look at every point to the next. A shorter stretch lets more points rest, but looks more often. */
const STRETCH = 16;

/**
 * For a formula in one feature that never turns back along the line. A point whose value is the same
 * at both ends of a stretch rests all through it, as most do where a sigmoid is steep.
 */
export const sweepMonotone: Sweep = (s, x, y, code, r, pass, from, count, _w, _b, line) => {
  const cells = i32(s[CELLS]),
    values = code[RESULT];
  // The values at the last end; then the moving points' x and y, followed by the resting ones' value and y.
  const before = cells + (cells & 1),
    xs = before + BLOCK,
    ys = xs + BLOCK;
  clear(line, 0, cells);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    for (let last = -1, next = 0; last < cells - 1; next = min(next + STRETCH, cells - 1)) {
      evaluate(s, x, code, r, from, n, false);
      moveTo(s, code, r, next, n);
      line[next] += lossOf(pass, s, r, values, y, from, n, false);
      let moving = 0;
      for (let i = 0, resting = n; i < n; i++) {
        const value = r[values + i];
        const rests = abs(value - line[before + i]) <= s[ROUNDING];
        const to = rests ? --resting : moving++;
        line[xs + to] = rests ? value : x[from + i];
        line[ys + to] = y[from + i];
        line[before + i] = value;
      }
      const rest = lossOf(pass, s, line, xs + moving, line, ys + moving, n - moving, false);
      if (moving) evaluate(s, line, code, r, xs, moving, false);
      while (++last < next) {
        line[last] += rest;
        if (!moving) continue;
        moveTo(s, code, r, last, moving);
        line[last] += lossOf(pass, s, r, values, line, ys, moving, false);
      }
    }
  }
};

/** The place of the one parameter that changes along a line. */
export function movingPlace(s: F64s): i32 {
  let place = 0;
  while (place + 1 < i32(s[SIZE]) && s[FIRST + place * RECORD + PER_CELL] == 0) place++;
  return place;
}

/** Where a formula is linear in the one moving parameter, squared error along the line is a parabola. */
export const sweepParabola: Sweep = (s, x, y, code, r, _pass, from, count, _w, _b, line) => {
  const cells = i32(s[CELLS]),
    errors = code[SCRATCH];
  const place = movingPlace(s);
  const step = s[FIRST + place * RECORD + PER_CELL],
    slope = code[DERIVATIVES + place];
  clear(line, 0, cells);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    evaluate(s, x, code, r, from, n, true);
    copy(r, errors, r, code[RESULT], n);
    addScaled(r, errors, -1, y, from, n);
    const bend = dot(r, slope, r, slope, n);
    const bottom = bend == 0 ? 0 : -dot(r, errors, r, slope, n) / bend;
    addScaled(r, errors, bottom, r, slope, n);
    const least = dot(r, errors, r, errors, n);
    for (let i = 0; i < cells; i++)
      line[i] += least + bend * (i * step - bottom) * (i * step - bottom);
  }
};

/** A landscape has no points, so its blocks are made of cells. */
export const sweepLandscape: Sweep = (s, _x, _y, code, r, _pass, _from, _count, _w, _b, line) => {
  const cells = i32(s[CELLS]);
  for (let from = 0; from < cells; from += BLOCK) {
    const n = min(cells - from, BLOCK);
    for (let j = 0, p = FIRST; j < i32(s[SIZE]); j++, p += RECORD)
      for (let i = 0; i < n; i++) r[j * BLOCK + i] = s[p + VALUE] + (from + i) * s[p + PER_CELL];
    run(code, code[RESULT_END], r, n, EVERYTHING);
    for (let i = 0; i < n; i++) line[from + i] = r[code[RESULT] + i];
  }
};

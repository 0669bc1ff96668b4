// Runs a compiled formula, one instruction at a time over a block of points.
import { F64s, I32s } from './arrays';
import { exp, log, sine, tanh } from './elementary';
import { pow } from './host';
import {
  add,
  div,
  first,
  greater,
  ifLess,
  Lanes,
  LANES,
  last,
  magnitude,
  mul,
  pair,
  read,
  root,
  sign,
  splat,
  sub,
  write,
} from './lanes';
import { Pass, sum } from './loss';
import {
  ADD,
  B_REGISTER,
  BLOCK,
  BY_B,
  BY_W,
  DIVIDE,
  END,
  EXP,
  LOG,
  MAXIMUM,
  MULTIPLY,
  ON_B,
  ON_W,
  POWER,
  ROOT,
  SIGN,
  SINE,
  SUBTRACT,
  TANH,
  VALUE,
  VALUE_END,
  W_REGISTER,
  WORDS,
  X_REGISTER,
} from './program';
import { B, CELL_B, CELL_W, CELLS, DB, DW, FORMULA, LOSS, W } from './state';
import { Sweep } from './sweep';

const EVERYTHING = -1;

// @inline
function rare(operation: i32, a: Lanes, b: Lanes): Lanes {
  if (operation == LOG) return log(a);
  if (operation == TANH) return tanh(a);
  if (operation == ROOT) return root(a);
  if (operation == SIGN) return sign(a);
  if (operation == MAXIMUM) return greater(a, b);
  if (operation == POWER)
    return pair(pow(first(a), first(b)), LANES > 1 ? pow(last(a), last(b)) : 0);
  return ifLess(magnitude(b), splat(5e-324), b, mul(a, b));
}

/** Runs the instructions before `end` that depend on something `changed`. */
function run(code: I32s, end: i32, r: F64s, count: i32, changed: i32): void {
  for (let at = WORDS; at < end; at += WORDS) {
    if (!(code[at + 1] & changed)) continue;
    const operation = code[at];
    const to = code[at + 2] & -2,
      a = code[at + 3] & -2,
      b = code[at + 4] & -2;
    const n = code[at + 2] & 1 ? count : 1;
    // A mask of 0 keeps reading the same number.
    const am = -(code[at + 3] & 1),
      bm = -(code[at + 4] & 1);
    let i = 0;
    if (operation == ADD) {
      for (; i < n; i += LANES) write(r, to + i, add(read(r, a + (i & am)), read(r, b + (i & bm))));
    } else if (operation == SUBTRACT) {
      for (; i < n; i += LANES) write(r, to + i, sub(read(r, a + (i & am)), read(r, b + (i & bm))));
    } else if (operation == MULTIPLY) {
      for (; i < n; i += LANES) write(r, to + i, mul(read(r, a + (i & am)), read(r, b + (i & bm))));
    } else if (operation == DIVIDE) {
      for (; i < n; i += LANES) write(r, to + i, div(read(r, a + (i & am)), read(r, b + (i & bm))));
    } else if (operation == EXP) {
      for (; i < n; i += LANES) write(r, to + i, exp(read(r, a + i)));
    } else if (operation == SINE) {
      const phase = r[b];
      for (; i < n; i += LANES) write(r, to + i, sine(read(r, a + i), phase));
    } else {
      for (; i < n; i += LANES)
        write(r, to + i, rare(operation, read(r, a + (i & am)), read(r, b + (i & bm))));
    }
  }
}

function loadPoints(r: F64s, x: F64s, from: i32, count: i32): void {
  for (let i = 0; i < count; i += LANES) write(r, X_REGISTER + i, read(x, from + i));
}

// @inline
function loadParameters(r: F64s, w: f64, b: f64): void {
  write(r, W_REGISTER, splat(w));
  write(r, B_REGISTER, splat(b));
}

/** Adds some points' share to the loss and gradient at (W, B). A landscape is its own loss. */
export function sumFormula(
  s: F64s,
  x: F64s,
  y: F64s,
  code: I32s,
  r: F64s,
  pass: Pass,
  from: i32,
  count: i32,
  weight: f64,
): void {
  const value = code[VALUE];
  let loss = s[LOSS],
    dw = s[DW],
    db = s[DB];
  loadParameters(r, s[W], s[B]);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    loadPoints(r, x, from, n);
    run(code, code[END], r, n, EVERYTHING);
    if (s[FORMULA] == 2) {
      loss = r[value];
      dw = r[code[BY_W]];
      db = r[code[BY_B]];
      break;
    }
    // With w = b = 0, a pass takes −y for the error, and weights the loss's slope by x.
    for (let i = 0; i < n; i += LANES)
      write(r, X_REGISTER + i, sub(read(y, from + i), read(r, value + i)));
    s[DW] = dw;
    sum(pass, s, r, code[BY_W], r, X_REGISTER, n, 0, 0, weight);
    dw = s[DW];
    s[DW] = db;
    sum(pass, s, r, code[BY_B], r, X_REGISTER, n, 0, 0, weight);
    db = s[DW];
    // An infinite slope would spoil the loss in those passes.
    s[LOSS] = loss;
    sum(pass, s, r, value, y, from, n, 1, 0, weight);
    loss = s[LOSS];
  }
  s[LOSS] = loss;
  s[DW] = dw;
  s[DB] = db;
}

/** Along a line of cells, only what depends on the moving parameter is worked out again. */
export const sweepModel: Sweep = (s, x, y, code, r, pass, from, count, w, b, line) => {
  const moving = (s[CELL_W] == 0 ? 0 : ON_W) | (s[CELL_B] == 0 ? 0 : ON_B);
  const cells = i32(s[CELLS]);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    loadPoints(r, x, from, n);
    for (let i = 0; i < cells; i++) {
      loadParameters(r, w + i * s[CELL_W], b + i * s[CELL_B]);
      run(code, code[VALUE_END], r, n, i ? moving : EVERYTHING);
      s[LOSS] = line[i];
      sum(pass, s, r, code[VALUE], y, from, n, 1, 0, 1);
      line[i] = s[LOSS];
    }
  }
};

/** A landscape has no points, so its blocks are made of cells. */
export const sweepLandscape: Sweep = (s, _x, _y, code, r, _pass, _from, _count, w, b, line) => {
  const cells = i32(s[CELLS]);
  for (let from = 0; from < cells; from += BLOCK) {
    const n = min(cells - from, BLOCK);
    for (let i = 0; i < n; i++) {
      r[W_REGISTER + i] = w + (from + i) * s[CELL_W];
      r[B_REGISTER + i] = b + (from + i) * s[CELL_B];
    }
    run(code, code[VALUE_END], r, n, EVERYTHING);
    for (let i = 0; i < n; i++) line[from + i] = r[code[VALUE] + i];
  }
};

/** Puts a model's value in place of each x. */
export function predict(x: F64s, count: i32, code: I32s, r: F64s, w: f64, b: f64): void {
  loadParameters(r, w, b);
  for (let from = 0; from < count; from += BLOCK) {
    const n = min(count - from, BLOCK);
    loadPoints(r, x, from, n);
    run(code, code[VALUE_END], r, n, EVERYTHING);
    for (let i = 0; i < n; i++) x[from + i] = r[code[VALUE] + i];
  }
}

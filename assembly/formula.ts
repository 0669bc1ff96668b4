// Runs a compiled formula, one instruction at a time over a block of points.
import { clear, F64s, I32s } from './arrays';
import { exp, log, sine, tanh } from './elementary';
import {
  add,
  div,
  greater,
  ifLess,
  Lanes,
  LANES,
  magnitude,
  mul,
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
  BLOCK,
  DERIVATIVES,
  DIVIDE,
  END,
  EXP,
  LOG,
  MAXIMUM,
  MULTIPLY,
  ON_B,
  ON_W,
  PARAMETER_REGISTERS,
  ROOT,
  SIGN,
  SINE,
  START,
  SUBTRACT,
  TANH,
  VALUE,
  VALUE_END,
  WORDS,
  X_REGISTER,
} from './program';
import { B, CELL_B, CELL_W, CELLS, DB, DW, FORMULA, LOSS, W } from './state';
import { Sweep } from './sweep';

export const EVERYTHING = -1;
const W_REGISTER = PARAMETER_REGISTERS;
const B_REGISTER = PARAMETER_REGISTERS + BLOCK;
const BY_W = DERIVATIVES;
const BY_B = DERIVATIVES + 1;

// @inline
function rare(operation: i32, a: Lanes, b: Lanes): Lanes {
  if (operation == TANH) return tanh(a);
  if (operation == ROOT) return root(a);
  if (operation == SIGN) return sign(a);
  if (operation == MAXIMUM) return greater(a, b);

  return ifLess(magnitude(b), splat(5e-324), b, mul(a, b));
}

/** Runs the instructions before `end` that depend on something `changed`. */
export function run(code: I32s, end: i32, r: F64s, count: i32, changed: i32): void {
  for (let at = code[START]; at < end; at += WORDS) {
    if (!(code[at + 1] & changed)) continue;
    const operation = code[at];
    let to = code[at + 2] & -2,
      a = code[at + 3] & -2,
      b = code[at + 4] & -2;
    const last = to + (code[at + 2] & 1 ? count : 1);
    // A stride of 0 keeps reading the same number.
    const da = (code[at + 3] & 1) * LANES,
      db = (code[at + 4] & 1) * LANES;
    if (operation == ADD) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, add(read(r, a), read(r, b)));
    } else if (operation == SUBTRACT) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, sub(read(r, a), read(r, b)));
    } else if (operation == MULTIPLY) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, mul(read(r, a), read(r, b)));
    } else if (operation == DIVIDE) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, div(read(r, a), read(r, b)));
    } else if (operation == EXP) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, exp(read(r, a)));
    } else if (operation == LOG) {
      for (; to < last; to += LANES, a += da, b += db) write(r, to, log(read(r, a)));
    } else if (operation == SINE) {
      const phase = r[b];
      for (; to < last; to += LANES, a += da, b += db) write(r, to, sine(read(r, a), phase));
    } else {
      for (; to < last; to += LANES, a += da, b += db)
        write(r, to, rare(operation, read(r, a), read(r, b)));
    }
  }
}

export function loadPoints(r: F64s, x: F64s, from: i32, count: i32): void {
  for (let i = 0; i < count; i += LANES) write(r, X_REGISTER + i, read(x, from + i));
}

// @inline
function loadParameters(r: F64s, w: f64, b: f64): void {
  write(r, W_REGISTER, splat(w));
  write(r, B_REGISTER, splat(b));
}

/** Works out the value and both derivatives for a block, and leaves y − value in place of x. */
function shortfalls(x: F64s, y: F64s, code: I32s, r: F64s, from: i32, count: i32): void {
  loadPoints(r, x, from, count);
  run(code, code[END], r, count, EVERYTHING);
  for (let i = 0; i < count; i += LANES)
    write(r, X_REGISTER + i, sub(read(y, from + i), read(r, code[VALUE] + i)));
}

/** The summed loss of the errors w·x − y. The pass also adds to the gradient's slots. */
function lossOf(
  pass: Pass,
  s: F64s,
  x: F64s,
  xAt: i32,
  y: F64s,
  yAt: i32,
  count: i32,
  w: f64,
): f64 {
  s[LOSS] = 0;
  sum(pass, s, x, xAt, y, yAt, count, w, 0, 1);
  return s[LOSS];
}

/** Σ loss′(error)·derivative: with w = 0 a pass takes −y for the error, and weights the slope by x. */
function slopeOf(pass: Pass, s: F64s, r: F64s, derivative: i32, count: i32): f64 {
  s[DW] = 0;
  lossOf(pass, s, r, derivative, r, X_REGISTER, count, 0);
  return s[DW];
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
    shortfalls(x, y, code, r, from, n);
    if (s[FORMULA] == 2) {
      loss = r[value];
      dw = r[code[BY_W]];
      db = r[code[BY_B]];
      break;
    }
    loss += weight * lossOf(pass, s, r, value, y, from, n, 1);
    dw += weight * slopeOf(pass, s, r, code[BY_W], n);
    db += weight * slopeOf(pass, s, r, code[BY_B], n);
  }
  s[LOSS] = loss;
  s[DW] = dw;
  s[DB] = db;
}

/** Along a line of cells, only what depends on the moving parameter is worked out again. */
export const sweepModel: Sweep = (s, x, y, code, r, pass, from, count, w, b, line) => {
  const moving = (s[CELL_W] == 0 ? 0 : ON_W) | (s[CELL_B] == 0 ? 0 : ON_B);
  const cells = i32(s[CELLS]);
  clear(line, 0, cells);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    loadPoints(r, x, from, n);
    for (let i = 0; i < cells; i++) {
      loadParameters(r, w + i * s[CELL_W], b + i * s[CELL_B]);
      run(code, code[VALUE_END], r, n, i ? moving : EVERYTHING);
      line[i] += lossOf(pass, s, r, code[VALUE], y, from, n, 1);
    }
  }
};

/** Where the model is linear in the moving parameter, squared error along the line is a parabola. */
export const sweepParabola: Sweep = (s, x, y, code, r, pass, from, count, w, b, line) => {
  const cells = i32(s[CELLS]),
    step = s[CELL_W] + s[CELL_B];
  const slope = code[s[CELL_W] == 0 ? BY_B : BY_W];
  clear(line, 0, cells);
  loadParameters(r, w, b);
  for (const end = from + count; from < end; from += BLOCK) {
    const n = min(end - from, BLOCK);
    shortfalls(x, y, code, r, from, n);
    const bend = lossOf(pass, s, r, slope, r, slope, n, 0);
    const bottom = bend == 0 ? 0 : -slopeOf(pass, s, r, slope, n) / (2 * bend);
    const least = lossOf(pass, s, r, slope, r, X_REGISTER, n, bottom);
    for (let i = 0; i < cells; i++)
      line[i] += least + bend * (i * step - bottom) * (i * step - bottom);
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

/** Puts a model's value in place of each x. The parameters are in their registers. */
export function predict(x: F64s, count: i32, code: I32s, r: F64s): void {
  for (let from = 0; from < count; from += BLOCK) {
    const n = min(count - from, BLOCK);
    loadPoints(r, x, from, n);
    run(code, code[VALUE_END], r, n, EVERYTHING);
    for (let i = 0; i < n; i++) x[from + i] = r[code[VALUE] + i];
  }
}

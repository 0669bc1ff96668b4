// Runs a compiled formula, one instruction at a time over a block of points.
import { F64s, I32s } from './arrays';
import { beginExp, endExp, log, sine, tanh } from './elementary';
import { atan } from './host';
import {
  add,
  cursor,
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
  readAt,
  root,
  sign,
  splat,
  STEP,
  sub,
  writeAt,
} from './lanes';
import * as op from './program';

export const EVERYTHING = -1;

// @inline
function rare(operation: i32, a: Lanes, b: Lanes): Lanes {
  if (operation == op.TANH) return tanh(a);
  if (operation == op.ROOT) return root(a);
  if (operation == op.SIGN) return sign(a);
  if (operation == op.MAXIMUM) return greater(a, b);
  return pair(atan(first(a)), atan(last(a)));
}

/** Runs the instructions before `end` that depend on something `changed`. */
export function run(code: I32s, end: i32, r: F64s, count: i32, changed: i32): void {
  for (let at = code[op.START]; at < end; at += op.WORDS) {
    if (!(code[at + 1] & changed)) continue;
    const operation = code[at];
    let to = cursor(r, code[at + 2] & -2),
      a = cursor(r, code[at + 3] & -2),
      b = cursor(r, code[at + 4] & -2);
    const stop = cursor(r, (code[at + 2] & -2) + (code[at + 2] & 1 ? count : 1));
    // A stride of 0 keeps reading the same number.
    const da = (code[at + 3] & 1) * STEP,
      db = (code[at + 4] & 1) * STEP;
    if (operation == op.ADD) {
      for (; to < stop; to += STEP, a += da, b += db)
        writeAt(r, to, add(readAt(r, a), readAt(r, b)));
    } else if (operation == op.SUBTRACT) {
      for (; to < stop; to += STEP, a += da, b += db)
        writeAt(r, to, sub(readAt(r, a), readAt(r, b)));
    } else if (operation == op.MULTIPLY) {
      for (; to < stop; to += STEP, a += da, b += db)
        writeAt(r, to, mul(readAt(r, a), readAt(r, b)));
    } else if (operation == op.DIVIDE) {
      for (; to < stop; to += STEP, a += da, b += db)
        writeAt(r, to, div(readAt(r, a), readAt(r, b)));
    } else if (operation == op.CHAIN) {
      for (; to < stop; to += STEP, a += da, b += db) {
        const change = readAt(r, b);
        writeAt(r, to, ifLess(magnitude(change), splat(5e-324), change, mul(readAt(r, a), change)));
      }
    } else if (operation == op.EXP) {
      for (let i = 0, next = to; next < stop; next += STEP, a += da, i += LANES)
        beginExp(readAt(r, a), i);
      for (let i = 0; to < stop; to += STEP, i += LANES) writeAt(r, to, endExp(i));
    } else if (operation == op.LOG) {
      for (; to < stop; to += STEP, a += da, b += db) writeAt(r, to, log(readAt(r, a)));
    } else if (operation == op.SINE) {
      const phase = first(readAt(r, b));
      for (; to < stop; to += STEP, a += da, b += db) writeAt(r, to, sine(readAt(r, a), phase));
    } else {
      for (; to < stop; to += STEP, a += da, b += db)
        writeAt(r, to, rare(operation, readAt(r, a), readAt(r, b)));
    }
  }
}

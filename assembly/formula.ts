// Runs a compiled formula, one instruction at a time over a block of points.
import { F64s, I32s } from './arrays';
import { exp, log, sine, tanh } from './elementary';
import { atan } from './host';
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
    let to = code[at + 2] & -2,
      a = code[at + 3] & -2,
      b = code[at + 4] & -2;
    const stop = to + (code[at + 2] & 1 ? count : 1);
    // A stride of 0 keeps reading the same number.
    const da = (code[at + 3] & 1) * LANES,
      db = (code[at + 4] & 1) * LANES;
    if (operation == op.ADD) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, add(read(r, a), read(r, b)));
    } else if (operation == op.SUBTRACT) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, sub(read(r, a), read(r, b)));
    } else if (operation == op.MULTIPLY) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, mul(read(r, a), read(r, b)));
    } else if (operation == op.DIVIDE) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, div(read(r, a), read(r, b)));
    } else if (operation == op.CHAIN) {
      for (; to < stop; to += LANES, a += da, b += db) {
        const change = read(r, b);
        write(r, to, ifLess(magnitude(change), splat(5e-324), change, mul(read(r, a), change)));
      }
    } else if (operation == op.EXP) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, exp(read(r, a)));
    } else if (operation == op.LOG) {
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, log(read(r, a)));
    } else if (operation == op.SINE) {
      const phase = r[b];
      for (; to < stop; to += LANES, a += da, b += db) write(r, to, sine(read(r, a), phase));
    } else {
      for (; to < stop; to += LANES, a += da, b += db)
        write(r, to, rare(operation, read(r, a), read(r, b)));
    }
  }
}

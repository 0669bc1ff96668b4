// exp, log and sin on lanes, good to a few units in the last place. The JavaScript build has
// faster ones in Math.
import { F64s } from './arrays';
import {
  add,
  atLeast,
  atMost,
  div,
  first,
  ifLess,
  isBetween,
  Lanes,
  magnitude,
  mul,
  mulAdd,
  read,
  round,
  shiftDown,
  shiftUp,
  splat,
  sub,
  union,
  write,
} from './lanes';
import { BLOCK } from './program';

/** Adding it to a whole number leaves that number in the lowest bits. */
const TWO_TO_52: f64 = 4503599627370496;

/** a·x + c */
// @inline
function term(a: Lanes, x: Lanes, c: f64): Lanes {
  return mulAdd(a, x, splat(c));
}

/** Adding it rounds a number to a whole k, and leaves the exponent of 2ᵏ⁻¹ in the lowest bits. */
const ROUNDER: f64 = 1.5 * TWO_TO_52 + 1022;

/** Two numbers for each of a block's exponentials, between their two halves. */
const halves = changetype<F64s>(memory.data(16 * BLOCK, 16));

/**
 * The first half of eˣ = 2ᵏ·eʳ, for place `i` of a block. One loop for each half is a third quicker
 * than one for both, as a processor can then overlap more turns. It is 0 below about e⁻⁷⁰⁸.
 */
// @inline
export function beginExp(value: Lanes, i: i32, mayOverflow: bool = true): void {
  if (!ASC_TARGET) return write(halves, i, splat(Math.exp(first(value))));
  const x = atLeast(mayOverflow ? atMost(value, splat(710.5)) : value, splat(-708.5));
  const rounded = term(x, splat(Math.LOG2E), ROUNDER),
    k = sub(rounded, splat(ROUNDER));
  // ln 2 in two parts, the first short enough for k times it to be exact.
  write(halves, i, sub(sub(x, mul(k, splat(0.693359375))), mul(k, splat(-2.1219444005469057e-4))));
  write(halves, BLOCK + i, shiftUp(rounded, 52));
}

/** eˣ or, for x ≤ 0 and by the same one division, the chance eˣ / (1 + eˣ). */
// @inline
export function endExp(i: i32, asChance: bool = false): Lanes {
  const r = read(halves, i);
  if (!ASC_TARGET) return asChance ? div(r, add(r, splat(1))) : r;
  // The (6, 6) Padé approximant: eʳ = (even + odd) / (even − odd).
  const rr = mul(r, r);
  const even = term(term(add(rr, splat(840)), rr, 75600), rr, 665280);
  const odd = mul(r, term(term(splat(42), rr, 10080), rr, 332640));
  const sum = add(even, odd),
    top = add(sum, sum),
    bottom = sub(even, odd),
    power = read(halves, BLOCK + i);
  if (!asChance) return mul(div(top, bottom), power);
  const odds = mul(top, power);
  return div(odds, add(odds, bottom));
}

// @inline
export function log(x: Lanes): Lanes {
  if (!ASC_TARGET) return splat(Math.log(first(x)));
  // x = 2ᵏ·m with m near 1, and log m = 2 artanh t.
  const biased = union(shiftDown(mul(x, splat(Math.SQRT1_2)), 52), splat(TWO_TO_52));
  const k = sub(biased, splat(TWO_TO_52 + 1022));
  const power = shiftUp(add(biased, splat(1)), 52);
  const t = div(sub(x, power), add(x, power));
  const tt = mul(t, t);
  // fdlibm's minimax polynomial, in even and odd halves that need not wait for each other.
  const t4 = mul(tt, tt);
  const even = term(
    term(term(splat(0.15313837699209373), t4, 0.22222198432149784), t4, 0.3999999999940942),
    t4,
    2,
  );
  const odd = term(
    term(term(splat(0.14798198605116586), t4, 0.1818357216161805), t4, 0.2857142874366239),
    t4,
    0.6666666666666735,
  );
  const result = mulAdd(t, mulAdd(odd, tt, even), mul(k, splat(Math.LN2)));
  if (isBetween(x, splat(0), splat(8e307))) return result;
  const edge = ifLess(magnitude(x), splat(5e-324), splat(-Infinity), splat(NaN));
  return ifLess(splat(0), x, ifLess(splat(8e307), x, x, result), edge);
}

/** sin(x + phase·π), for a phase of 0 or ½. */
// @inline
export function sine(x: Lanes, phase: f64): Lanes {
  if (!ASC_TARGET) return splat(phase ? Math.cos(first(x)) : Math.sin(first(x)));
  const turns = round(term(x, splat(1 / Math.PI), phase));
  const k = sub(turns, splat(phase));
  // π in two parts, as ln 2 above.
  const r = sub(sub(x, mul(k, splat(3.1415926218032837))), mul(k, splat(3.178650954705639e-8)));
  const rr = mul(r, r);
  // The (9, 10) Padé approximant.
  const top = term(
    term(
      term(term(splat(14982.347935764801), rr, -3765632.567615736), rr, 308096718.98757374),
      rr,
      -8725135354.154644,
    ),
    rr,
    59580290938.60833,
  );
  const bottom = term(
    term(
      term(term(add(rr, splat(383.74100736017533)), rr, 83769.33873868496), rr, 12413150.43473956),
      rr,
      1204913135.6134114,
    ),
    rr,
    59580290938.60833,
  );
  const sign = union(shiftUp(add(turns, splat(1.5 * TWO_TO_52)), 63), splat(1));
  return div(mul(mul(sign, r), top), bottom);
}

// @inline
export function tanh(x: Lanes): Lanes {
  if (!ASC_TARGET) return splat(Math.tanh(first(x)));
  beginExp(add(x, x), 0);
  const far = sub(splat(1), div(splat(2), add(endExp(0), splat(1))));
  // That cancels near 0, where the series is short.
  return ifLess(magnitude(x), splat(3e-4), mul(x, term(mul(x, x), splat(-1.0 / 3), 1)), far);
}

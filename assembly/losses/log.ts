import { clear, F64s } from '../arrays';
import { inColumn } from '../bins';
import { copy } from '../blocks';
import { beginExp, endExp } from '../elementary';
import { exp, log1p } from '../host';
import {
  add,
  addFirsts,
  atLeast,
  div,
  first,
  indexFirst,
  isLess,
  LANES,
  last,
  magnitude,
  mul,
  mulAdd,
  pair,
  read,
  splat,
  sub,
  total,
  write,
} from '../lanes';
import { Pass, report } from '../loss';
import { BLOCK } from '../program';
import { CELL_B, CELLS, KEEPS_SLOPES, LOSS } from '../state';
import { Sweep } from '../sweep';

/** A product of this many factors up to 2 cannot overflow. */
const RUN = 7 * BLOCK;

/** For each of a block's points, the lesser of the model's two chances; then the slope of its loss. */
const chances = changetype<F64s>(memory.data(8 * BLOCK, 16));

/** Reports a block's sums but for the logarithms, and returns Π 1 / (1 − q), less 1. */
function sumBlock(
  s: F64s,
  x: F64s,
  y: F64s,
  from: i32,
  count: i32,
  w: f64,
  b: f64,
  weight: f64,
): f64 {
  const ws = splat(w),
    bs = splat(b),
    zero = splat(0);
  for (let i = 0; i < count; i += LANES)
    beginExp(sub(zero, magnitude(mulAdd(ws, read(x, from + i), bs))), i, false);
  for (let i = 0; i < count; i += LANES) write(chances, i, endExp(i, true));
  let loss = zero,
    dw = zero,
    db = zero;
  // What the product has lost is summed apart, or a tiny loss would be rounded away.
  let product = splat(1),
    lost = zero;
  for (let i = 0; i < count; i += LANES) {
    const xs = read(x, from + i),
      q = read(chances, i);
    const z = mulAdd(ws, xs, bs);
    const side = isLess(zero, z),
      miss = sub(side, read(y, from + i));
    const slope = add(miss, sub(q, mul(side, add(q, q)))),
      share = mul(q, product);
    product = sub(product, share);
    lost = add(lost, share);
    loss = mulAdd(miss, z, loss);
    dw = mulAdd(slope, xs, dw);
    db = add(slope, db);
    write(chances, i, slope);
  }
  report(s, weight, loss, dw, db);
  const odds = div(lost, product);
  return LANES > 1 ? first(odds) * last(odds) + total(odds) : first(odds);
}

/**
 * Cross-entropy of the score z, as max(z, 0) − yz − log(1 − q), where q is the lesser chance, so that
 * nothing can overflow. The logarithms are taken all at once, of a running product less one.
 */
export const crossEntropy: Pass = (s, x, y, count, w, b, weight) => {
  for (let from = 0; from < count;) {
    let product: f64 = 0;
    for (const end = min(from + RUN, count); from < end; from += BLOCK) {
      const n = min(end - from, BLOCK);
      product += (1 + product) * sumBlock(s, x, y, from, n, w, b, weight);
      if (s[KEEPS_SLOPES] != 0) copy(x, from, chances, 0, n);
    }
    s[LOSS] += weight * log1p(product);
  }
};

/** With this many terms, a polynomial in t gives log(1 + t) on [0, 1] to 13 digits. */
const TERMS = 18;
/** A bin: its count and Σr, then Σtᵐ as seen from the cell above, and from the cell below. */
const BIN = 2 + 2 * TERMS;
/** Further than this, t is under the rounding of any sum, and its powers would underflow slowly. */
const FURTHEST = 35;
/** Where the powers of each of a block's points go. Its two values of t are among the `chances`. */
const homes = changetype<F64s>(memory.data(4 * BLOCK, 16));

/**
 * Each power of t shrinks by a fixed factor from one cell to the next as a point is left behind.
 * So a point goes into one bin, and two scans, up and down the column, carry it to every cell.
 */
export const sweepCrossEntropy: Sweep = (
  s,
  x,
  y,
  _code,
  _registers,
  _pass,
  from,
  count,
  w,
  b,
  line,
) => {
  const cells = i32(s[CELLS]),
    step = s[CELL_B];
  const weights = (cells + 1) & -2,
    decays = weights + TERMS,
    carried = decays + TERMS,
    bins = carried + TERMS;
  const perStep = 1 / step;
  clear(line, carried, TERMS + BIN * (cells + 1));
  let sumY: f64 = 0,
    sumYR: f64 = 0;
  for (const end = from + count; from < end; from += BLOCK / 2) {
    const n = min(end - from, BLOCK / 2);
    for (let i = 0; i < n; i++) {
      const r = -(w * x[from + i] + b);
      const cell = indexFirst(inColumn(splat(r * perStep + 0.5), splat(cells)));
      const bin = bins + cell * BIN,
        above = cell * step - r;
      sumY += y[from + i];
      sumYR += y[from + i] * r;
      addFirsts(line, bin, splat(1), splat(r));
      homes[i] = bin + 2;
      chances[2 * i] = -above;
      chances[2 * i + 1] = above - step;
    }
    for (let i = 0; i < 2 * n; i += LANES) beginExp(atLeast(read(chances, i), splat(-FURTHEST)), i);
    for (let i = 0; i < 2 * n; i += LANES) write(chances, i, endExp(i));
    for (let i = 0; i < n; i++) {
      const up = chances[2 * i],
        down = chances[2 * i + 1];
      let upPower = pair(up, up * up),
        downPower = pair(down, down * down);
      const upFactor = splat(last(upPower)),
        downFactor = splat(last(downPower));
      for (let at = i32(homes[i]), end = at + TERMS; at < end; at += LANES) {
        write(line, at, add(read(line, at), upPower));
        write(line, at + TERMS, add(read(line, at + TERMS), downPower));
        upPower = mul(upPower, upFactor);
        downPower = mul(downPower, downFactor);
      }
    }
  }

  // The series of log(1 + t), accelerated as Cohen, Rodriguez Villegas and Zagier describe.
  const scale: f64 = 30122754096401; // The Chebyshev polynomial of degree TERMS, at 3.
  const decay = exp(-step);
  let chebyshev: f64 = -1,
    weight = -scale,
    power: f64 = 1;
  for (let m = 0; m < TERMS; m++) {
    weight = chebyshev - weight;
    chebyshev *= f64((m + TERMS) * (m - TERMS)) / ((f64(m) + 0.5) * (m + 1));
    line[weights + m] = weight / (scale * (m + 1));
    line[decays + m] = power = max(power * decay, 1e-100);
  }

  let below: f64 = 0,
    sumBelow: f64 = 0;
  for (let visit = 0; visit < 2 * cells; visit++) {
    const isUp = visit < cells;
    const cell = isUp ? visit : 2 * cells - 1 - visit;
    const bin = bins + cell * BIN,
      powers = bin + 2 + (isUp ? 0 : BIN + TERMS);
    if (visit == cells) clear(line, carried, TERMS);
    let sum = splat(0);
    for (let m = 0; m < TERMS; m += LANES) {
      const kept = mul(read(line, decays + m), read(line, carried + m));
      const carry = atLeast(add(kept, read(line, powers + m)), splat(1e-100));
      write(line, carried + m, carry);

      sum = mulAdd(carry, read(line, weights + m), sum);
    }
    if (isUp) {
      below += line[bin];
      sumBelow += line[bin + 1];

      line[cell] = (below - sumY) * (cell * step) + (sumYR - sumBelow);
    }
    line[cell] += total(sum);
  }
};

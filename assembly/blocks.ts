// Arithmetic on runs of numbers.
import { address, F64s } from './arrays';
import { add, LANES, mulAdd, read, readOn, splat, total, write, writeOn } from './lanes';

/** Σ a·b. Four sums are kept, so that no addition waits for the one before. */
export function dot(a: F64s, aAt: i32, b: F64s, bAt: i32, count: i32): f64 {
  let p = splat(0),
    q = p,
    r = p,
    t = p;
  let i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    p = mulAdd(read(a, aAt + i), read(b, bAt + i), p);
    q = mulAdd(readOn(a, aAt + i, 1), readOn(b, bAt + i, 1), q);
    r = mulAdd(readOn(a, aAt + i, 2), readOn(b, bAt + i, 2), r);
    t = mulAdd(readOn(a, aAt + i, 3), readOn(b, bAt + i, 3), t);
  }
  let sum = total(add(add(p, q), add(r, t)));
  for (; i < count; i++) sum += a[aAt + i] * b[bAt + i];
  return sum;
}

/** to += factor · from */
export function addScaled(
  to: F64s,
  toAt: i32,
  factor: f64,
  from: F64s,
  fromAt: i32,
  count: i32,
): void {
  const factors = splat(factor);
  let i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    const at = toAt + i,
      source = fromAt + i;
    write(to, at, mulAdd(factors, read(from, source), read(to, at)));
    writeOn(to, at, 1, mulAdd(factors, readOn(from, source, 1), readOn(to, at, 1)));
    writeOn(to, at, 2, mulAdd(factors, readOn(from, source, 2), readOn(to, at, 2)));
    writeOn(to, at, 3, mulAdd(factors, readOn(from, source, 3), readOn(to, at, 3)));
  }
  for (; i < count; i += LANES)
    write(to, toAt + i, mulAdd(factors, read(from, fromAt + i), read(to, toAt + i)));
}

export function copy(to: F64s, toAt: i32, from: F64s, fromAt: i32, count: i32): void {
  if (ASC_TARGET)
    memory.copy(address(to, toAt), address(from, fromAt), ((count + LANES - 1) & -LANES) << 3);
  else for (let i = 0; i < count; i++) to[toAt + i] = from[fromAt + i];
}

export function fill(to: F64s, toAt: i32, value: f64, count: i32): void {
  for (let i = 0; i < count; i += LANES) write(to, toAt + i, splat(value));
}

// Arithmetic on runs of numbers.
import { F64s } from './arrays';
import { add, LANES, mulAdd, read, splat, total, write } from './lanes';

/** Σ a·b. Four sums are kept, so that no addition waits for the one before. */
export function dot(a: F64s, aAt: i32, b: F64s, bAt: i32, count: i32): f64 {
  let p = splat(0),
    q = p,
    r = p,
    t = p;
  let i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    p = mulAdd(read(a, aAt + i), read(b, bAt + i), p);
    q = mulAdd(read(a, aAt + i + LANES), read(b, bAt + i + LANES), q);
    r = mulAdd(read(a, aAt + i + 2 * LANES), read(b, bAt + i + 2 * LANES), r);
    t = mulAdd(read(a, aAt + i + 3 * LANES), read(b, bAt + i + 3 * LANES), t);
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
  for (; i + 2 * LANES <= count; i += 2 * LANES) {
    write(to, toAt + i, mulAdd(factors, read(from, fromAt + i), read(to, toAt + i)));
    write(
      to,
      toAt + i + LANES,
      mulAdd(factors, read(from, fromAt + i + LANES), read(to, toAt + i + LANES)),
    );
  }
  for (; i < count; i += LANES)
    write(to, toAt + i, mulAdd(factors, read(from, fromAt + i), read(to, toAt + i)));
}

export function copy(to: F64s, toAt: i32, from: F64s, fromAt: i32, count: i32): void {
  for (let i = 0; i < count; i += LANES) write(to, toAt + i, read(from, fromAt + i));
}

export function fill(to: F64s, toAt: i32, value: f64, count: i32): void {
  for (let i = 0; i < count; i += LANES) write(to, toAt + i, splat(value));
}

// The operations of vector.ts, on one number.
import { F64s } from '../arrays';

export type Lanes = f64;
export const LANES = 1;
export const STEP = 1;

// @inline
export function splat(value: f64): Lanes {
  return +value; // JavaScript then unboxes an argument once, and not on each turn of a loop.
}

// @inline
export function pair(first: f64, second: f64): Lanes {
  return LANES > 1 ? second : first;
}

// @inline
export function read(array: F64s, index: i32): Lanes {
  return array[index];
}

// @inline
export function write(array: F64s, index: i32, a: Lanes): void {
  array[index] = a;
}

// @inline
export function readOn(array: F64s, index: i32, runs: i32): Lanes {
  return array[index + runs];
}

// @inline
export function writeOn(array: F64s, index: i32, runs: i32, a: Lanes): void {
  array[index + runs] = a;
}

// @inline
export function cursor(_array: F64s, index: i32): i32 {
  return index;
}

// @inline
export function readAt(array: F64s, at: i32): Lanes {
  return array[at];
}

// @inline
export function writeAt(array: F64s, at: i32, a: Lanes): void {
  array[at] = a;
}

// @inline
export function first(a: Lanes): f64 {
  return a;
}

// @inline
export function last(a: Lanes): f64 {
  return a;
}

// @inline
export function total(a: Lanes): f64 {
  return a;
}

// @inline
export function add(a: Lanes, b: Lanes): Lanes {
  return a + b;
}

// @inline
export function sub(a: Lanes, b: Lanes): Lanes {
  return a - b;
}

// @inline
export function mul(a: Lanes, b: Lanes): Lanes {
  return a * b;
}

// @inline
export function div(a: Lanes, b: Lanes): Lanes {
  return a / b;
}

// @inline
export function mulAdd(a: Lanes, b: Lanes, c: Lanes): Lanes {
  return a * b + c;
}

// @inline
export function root(a: Lanes): Lanes {
  return sqrt(a);
}

// @inline
export function magnitude(a: Lanes): Lanes {
  return abs(a);
}

// @inline
export function roundUp(a: Lanes): Lanes {
  return ceil(a);
}

// @inline
export function round(a: Lanes): Lanes {
  return nearest(a);
}

// @inline
export function atMost(a: Lanes, limit: Lanes): Lanes {
  return limit < a ? limit : a;
}

// @inline
export function atLeast(a: Lanes, limit: Lanes): Lanes {
  return a < limit ? limit : a;
}

/** By arithmetic, since a branch on an error is often mispredicted. */
// @inline
export function clamp(a: Lanes, least: Lanes, most: Lanes): Lanes {
  const side = f64(a > most) - f64(a < least);
  return (1 - side * side) * a + side * most;
}

// @inline
export function ifLess(a: Lanes, b: Lanes, then: Lanes, otherwise: Lanes): Lanes {
  return a < b ? then : otherwise;
}

// @inline
export function isLess(a: Lanes, b: Lanes): Lanes {
  return f64(a < b);
}

// @inline
export function isBetween(a: Lanes, low: Lanes, high: Lanes): bool {
  return low < a && a < high;
}

// @inline
export function sign(a: Lanes): Lanes {
  return f64(a > 0) - f64(a < 0);
}

// @inline
export function shiftUp(a: Lanes, bits: i32): Lanes {
  return reinterpret<f64>(reinterpret<u64>(a) << bits);
}

// @inline
export function shiftDown(a: Lanes, bits: i32): Lanes {
  return reinterpret<f64>(reinterpret<u64>(a) >> bits);
}

// @inline
export function union(a: Lanes, b: Lanes): Lanes {
  return reinterpret<f64>(reinterpret<u64>(a) | reinterpret<u64>(b));
}

// @inline
export function indexFirst(a: Lanes): i32 {
  return ASC_TARGET ? i32(reinterpret<u64>(a + 4503599627370496)) : i32(a + 0.5);
}

// @inline
export function indexLast(a: Lanes): i32 {
  return indexFirst(a);
}

// @inline
export function addFirsts(array: F64s, index: i32, a: Lanes, b: Lanes): void {
  array[index] += a;
  array[index + 1] += b;
}

// @inline
export function addLasts(array: F64s, index: i32, a: Lanes, b: Lanes): void {
  array[index] += a;
  array[index + 1] += b;
}

// @inline
export function greater(a: Lanes, b: Lanes): Lanes {
  return max(a, b);
}

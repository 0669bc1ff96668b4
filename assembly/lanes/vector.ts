import { address, F64s } from '../arrays';

export type Lanes = v128;
export const LANES = 2;
export const STEP = 16;

// @inline
export function splat(value: f64): Lanes {
  return f64x2.splat(value);
}

/** A single lane holds only the first. */
// @inline
export function pair(first: f64, second: f64): Lanes {
  return f64x2(first, second);
}

// @inline
export function read(array: F64s, index: i32): Lanes {
  return v128.load(address(array, index));
}

// @inline
export function write(array: F64s, index: i32, a: Lanes): void {
  v128.store(address(array, index), a);
}

/** The lanes so many `runs` further on. A constant there becomes part of the instruction. */
// @inline
export function readOn(array: F64s, index: i32, runs: i32): Lanes {
  return v128.load(address(array, index) + (usize(runs) << 4));
}

// @inline
export function writeOn(array: F64s, index: i32, runs: i32, a: Lanes): void {
  v128.store(address(array, index) + (usize(runs) << 4), a);
}

/** A place in an array that STEP moves on by one run, with no address to work out in a tight loop. */
// @inline
export function cursor(array: F64s, index: i32): i32 {
  return i32(address(array, index));
}

// @inline
export function readAt(_array: F64s, at: i32): Lanes {
  return v128.load(at);
}

// @inline
export function writeAt(_array: F64s, at: i32, a: Lanes): void {
  v128.store(at, a);
}

// @inline
export function first(a: Lanes): f64 {
  return f64x2.extract_lane(a, 0);
}

// @inline
export function last(a: Lanes): f64 {
  return f64x2.extract_lane(a, 1);
}

// @inline
export function total(a: Lanes): f64 {
  return first(a) + last(a);
}

// @inline
export function add(a: Lanes, b: Lanes): Lanes {
  return f64x2.add(a, b);
}

// @inline
export function sub(a: Lanes, b: Lanes): Lanes {
  return f64x2.sub(a, b);
}

// @inline
export function mul(a: Lanes, b: Lanes): Lanes {
  return f64x2.mul(a, b);
}

// @inline
export function div(a: Lanes, b: Lanes): Lanes {
  return f64x2.div(a, b);
}

// @inline
export function mulAdd(a: Lanes, b: Lanes, c: Lanes): Lanes {
  return add(mul(a, b), c);
}

// @inline
export function root(a: Lanes): Lanes {
  return f64x2.sqrt(a);
}

// @inline
export function magnitude(a: Lanes): Lanes {
  return f64x2.abs(a);
}

// @inline
export function roundUp(a: Lanes): Lanes {
  return f64x2.ceil(a);
}

// @inline
export function round(a: Lanes): Lanes {
  return f64x2.nearest(a);
}

/** NaN in `a` stays NaN, here and in `atLeast`. */
// @inline
export function atMost(a: Lanes, limit: Lanes): Lanes {
  return f64x2.pmin(a, limit);
}

// @inline
export function atLeast(a: Lanes, limit: Lanes): Lanes {
  return f64x2.pmax(a, limit);
}

/** Held between two limits that are opposites. */
// @inline
export function clamp(a: Lanes, least: Lanes, most: Lanes): Lanes {
  return atMost(atLeast(a, least), most);
}

// @inline
export function ifLess(a: Lanes, b: Lanes, then: Lanes, otherwise: Lanes): Lanes {
  return v128.bitselect(then, otherwise, f64x2.lt(a, b));
}

/** 1 where a < b, and otherwise 0. */
// @inline
export function isLess(a: Lanes, b: Lanes): Lanes {
  return v128.and(f64x2.lt(a, b), splat(1));
}

/** Whether every lane is, with neither end included. */
// @inline
export function isBetween(a: Lanes, low: Lanes, high: Lanes): bool {
  return i64x2.all_true(v128.and(f64x2.lt(low, a), f64x2.lt(a, high)));
}

// @inline
export function sign(a: Lanes): Lanes {
  return v128.and(v128.or(splat(1), v128.and(a, splat(-0.0))), f64x2.ne(a, splat(0)));
}

/** Shifts the bits of each number. Neither shift is in the JavaScript build. */
// @inline
export function shiftUp(a: Lanes, bits: i32): Lanes {
  return i64x2.shl(a, bits);
}

// @inline
export function shiftDown(a: Lanes, bits: i32): Lanes {
  return i64x2.shr_u(a, bits);
}

/** The bits of either. */
// @inline
export function union(a: Lanes, b: Lanes): Lanes {
  return v128.or(a, b);
}

/** The nearest whole number to the first lane, which must be from 0 to 2³¹. */
// @inline
export function indexFirst(a: Lanes): i32 {
  return i32x4.extract_lane(add(a, splat(4503599627370496)), 0);
}

// @inline
export function indexLast(a: Lanes): i32 {
  return i32x4.extract_lane(add(a, splat(4503599627370496)), 2);
}

/** Adds the first lanes of `a` and `b` to two neighbouring elements. */
// @inline
export function addFirsts(array: F64s, index: i32, a: Lanes, b: Lanes): void {
  write(array, index, add(read(array, index), v128.shuffle<f64>(a, b, 0, 2)));
}

// @inline
export function addLasts(array: F64s, index: i32, a: Lanes, b: Lanes): void {
  write(array, index, add(read(array, index), v128.shuffle<f64>(a, b, 1, 3)));
}

/** NaN if either is. */
// @inline
export function greater(a: Lanes, b: Lanes): Lanes {
  return f64x2.max(a, b);
}

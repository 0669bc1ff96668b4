import { address, F32s, U32s } from '../../arrays';

export type Quad = v128;
export const QUAD = 4;

// @inline
export function splat(value: f64): Quad {
  return f32x4.splat(f32(value));
}

// @inline
export function countFrom(first: f64): Quad {
  return add(splat(first), f32x4(0, 1, 2, 3));
}

// @inline
export function read(array: F32s, index: i32): Quad {
  return v128.load(address(array, index));
}

// @inline
export function write(array: F32s, index: i32, a: Quad): void {
  v128.store(address(array, index), a);
}

// @inline
export function add(a: Quad, b: Quad): Quad {
  return f32x4.add(a, b);
}

// @inline
export function sub(a: Quad, b: Quad): Quad {
  return f32x4.sub(a, b);
}

// @inline
export function mul(a: Quad, b: Quad): Quad {
  return f32x4.mul(a, b);
}

// @inline
export function div(a: Quad, b: Quad): Quad {
  return f32x4.div(a, b);
}

// @inline
export function mulAdd(a: Quad, b: Quad, c: Quad): Quad {
  return add(mul(a, b), c);
}

// @inline
export function root(a: Quad): Quad {
  return f32x4.sqrt(a);
}

// @inline
export function magnitude(a: Quad): Quad {
  return f32x4.abs(a);
}

// @inline
export function whole(a: Quad): Quad {
  return f32x4.floor(a);
}

/** If either is NaN the result is `a`, here and in `atLeast`. */
// @inline
export function atMost(a: Quad, limit: Quad): Quad {
  return f32x4.pmin(a, limit);
}

// @inline
export function atLeast(a: Quad, limit: Quad): Quad {
  return f32x4.pmax(a, limit);
}

// @inline
export function ifLess(a: Quad, b: Quad, then: Quad, otherwise: Quad): Quad {
  return v128.bitselect(then, otherwise, f32x4.lt(a, b));
}

// @inline
export function anyLess(a: Quad, b: Quad): bool {
  return v128.any_true(f32x4.lt(a, b));
}

// @inline
export function least(a: Quad): f64 {
  a = atMost(a, v128.shuffle<f32>(a, a, 2, 3, 0, 1));
  return f32x4.extract_lane(atMost(a, v128.shuffle<f32>(a, a, 1, 0, 3, 2)), 0);
}

/** The entries `offset` past the nearest whole indices, which must be in the table. */
// @inline
export function lookUp(table: F32s, index: Quad, offset: i32 = 0): Quad {
  // Adding 2²³ leaves the whole number in the low bits.
  const at = i32x4.shl(add(index, splat(8388608)), 2);
  const base = address(table, offset) - 0x2c000000;
  let found = v128.load32_zero(base + i32x4.extract_lane(at, 0));
  found = v128.load32_lane(base + i32x4.extract_lane(at, 1), found, 1);
  found = v128.load32_lane(base + i32x4.extract_lane(at, 2), found, 2);
  return v128.load32_lane(base + i32x4.extract_lane(at, 3), found, 3);
}

// @inline
export function writeColor(pixels: U32s, at: i32, palette: U32s, index: Quad): void {
  write(changetype<F32s>(pixels), at, lookUp(changetype<F32s>(palette), index));
}

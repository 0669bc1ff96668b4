// The operations of vector.ts, on one number.
import { F32s, U32s } from '../../arrays';

export {
  add,
  atLeast,
  atMost,
  div,
  first as least,
  ifLess,
  magnitude,
  mul,
  mulAdd,
  root,
  splat,
  splat as countFrom,
  sub,
} from '../../lanes/scalar';

export type Quad = f64;
export const QUAD = 1;

// @inline
export function read(array: F32s, index: i32): Quad {
  return array[index];
}

// @inline
export function write(array: F32s, index: i32, a: Quad): void {
  array[index] = f32(a);
}

// @inline
export function whole(a: Quad): Quad {
  return floor(a);
}

// @inline
export function anyLess(a: Quad, b: Quad): bool {
  return a < b;
}

// @inline
export function lookUp(table: F32s, index: Quad, offset: i32 = 0): Quad {
  return table[i32(index + 0.5) + offset];
}

// @inline
export function writeColor(pixels: U32s, at: i32, palette: U32s, index: Quad): void {
  pixels[at] = palette[i32(index + 0.5)];
}

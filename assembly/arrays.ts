// The buffers that kernels receive. In WebAssembly each is a bare address with unchecked `[]`; in
// the JavaScript build it is the real typed array. The engine allocates and frees them.

@unmanaged
export class Elements<T> {
  [key: number]: T;

  @inline @operator('[]') get(index: i32): T {
    return load<T>(changetype<usize>(this) + (usize(index) << alignof<T>()));
  }

  @inline @operator('[]=') set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + (usize(index) << alignof<T>()), value);
  }
}

export type F64s = Elements<f64>;
export type F32s = Elements<f32>;
export type I32s = Elements<i32>;
export type U32s = Elements<u32>;
export type U8s = Elements<u8>;

/** Where an element is in memory, for `v128.load` and `v128.store`. Not in the JavaScript build. */
// @inline
export function address<T>(array: Elements<T>, index: i32): usize {
  return changetype<usize>(array) + (usize(index) << alignof<T>());
}

// @inline
export function clear(array: F64s, from: i32, count: i32): void {
  if (ASC_TARGET) memory.fill(address(array, from), 0, count << 3);
  // @ts-expect-error Only the JavaScript build's arrays have methods.
  else array.fill(0, from, from + count);
}

/** The same numbers, from `index` on. */
// @inline
export function tail(array: F64s, index: i32): F64s {
  if (ASC_TARGET) return changetype<F64s>(address(array, index));
  // @ts-expect-error As above.
  return index ? array.subarray(index) : array;
}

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

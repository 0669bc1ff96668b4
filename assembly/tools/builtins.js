// AssemblyScript's built-in functions, for the JavaScript build. Unused ones are left out of it.
export const i32 = (value) => value | 0;
export const u32 = (value) => value >>> 0;
export const u8 = (value) => value & 255;
export const f32 = Math.fround;
export const abs = Math.abs;
export const min = Math.min;
export const max = Math.max;
export const sqrt = Math.sqrt;
export const floor = Math.floor;
export const ceil = Math.ceil;
export const trunc = Math.trunc;
export const clz = Math.clz32;
/** Halves round up here and to even in WebAssembly. */
export const nearest = Math.round;
export const select = (ifTrue, ifFalse, condition) => (condition ? ifTrue : ifFalse);
export const changetype = (value) => value;
/** Scratch that lasts for one call of a kernel. */
export const memory = { data: (bytes) => new Float64Array(bytes / 8) };
export const unchecked = (value) => value;

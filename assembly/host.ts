// Functions too rare in a kernel to be worth their tables: WebAssembly borrows JavaScript's.

// eslint-disable-next-line @typescript-eslint/no-namespace
declare namespace Math {
  function pow(base: f64, exponent: f64): f64;
  function log1p(value: f64): f64;
}

// @inline
export function pow(base: f64, exponent: f64): f64 {
  return Math.pow(base, exponent);
}

// @inline
export function log1p(value: f64): f64 {
  return Math.log1p(value);
}

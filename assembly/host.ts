// Too rare in a kernel to be worth their code: WebAssembly borrows JavaScript's.

// eslint-disable-next-line @typescript-eslint/no-namespace
declare namespace Math {
  function exp(value: f64): f64;
  function log1p(value: f64): f64;
  function atan(value: f64): f64;
}

// @inline
export function exp(value: f64): f64 {
  return Math.exp(value);
}

// @inline
export function log1p(value: f64): f64 {
  return Math.log1p(value);
}

// @inline
export function atan(value: f64): f64 {
  return Math.atan(value);
}

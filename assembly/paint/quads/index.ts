// Pixel kernels are written once, on `Quad`: four pixels at a time in the SIMD build, and one in the
// others, for which the build puts scalar.ts in place of this file's choice.
export * from './vector';

// The kernels. Every file in losses/ and optimizers/ is an entry point too.
export { descend } from './descend';
export { linearize, reweigh } from './linearize';
export { predict } from './model';
export { extent, moments, rescale } from './moments';
export * from './paint/index';
export { penalizeSweep } from './penalty';
export { sweepQuadratic } from './quadratic';
export { addChebyshev } from './quadrature';
export { minimize, profile } from './search';
export { batchPoint } from './shuffle';
export { sweep, sweepEach } from './sweep';
export { sweepCorner } from './sweep-corner';
export { multiplyTransposed } from './sweep-interpolation';
export {
  sweepFormula,
  sweepLandscape,
  sweepLinear,
  sweepMonotone,
  sweepParabola,
} from './sweep-models';

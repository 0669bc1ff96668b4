// The kernels. Every file in losses/ and optimizers/ is an entry point too.
export { descend } from './descend';
export { predict, sweepLandscape, sweepModel, sweepParabola } from './formula';
export { linearize, reweigh } from './linearize';
export { moments, rescale } from './moments';
export * from './paint/index';
export { sweepQuadratic } from './quadratic';
export { minimize, profile } from './search';
export { batchPoint } from './shuffle';
export { sweep, sweepEach } from './sweep';

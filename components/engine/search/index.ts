// The searches that a plain line does without. `load.ts` fetches them.
export { bestLinear } from '../best/linear.js';
export { LevenbergMarquardt } from './levenberg-marquardt.js';
export { Linearizer } from './linearizer.js';
export { leadsTo, LocalSearch } from './local.js';
export { startsFor } from './starts.js';
export { searchFrom, searchWidely } from './wide.js';

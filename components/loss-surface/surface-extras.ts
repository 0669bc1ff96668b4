// What a plain map does not show, and so a page need not fetch.
export { AutoBowl, trimmed } from './interaction/bowl.js';
export { basinsLayer } from './layers/basins.js';
export { glassLayer } from './layers/glass.js';
export { gradientFieldLayer, gradientLayer } from './layers/gradient.js';
export { batchLayer, troughsLayer } from './layers/troughs.js';
export { lossFormula } from './panels/loss-formula.js';
export { SliceView } from './projections/slice.js';
export { projection3d } from './projections/view-3d.js';

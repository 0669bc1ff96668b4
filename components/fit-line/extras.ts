// What a plain figure does not show, and so a bundled page need not load.
export { dateTicks } from '../plot/date-ticks.js';
export { arithmetic, lossTerms } from './arithmetic.js';
export { densityImage } from './density.js';
export { dials, predictionPanel } from './panels.js';
export { pointsTable } from './points-table.js';

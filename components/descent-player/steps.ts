// The table of steps and its arithmetic, which a page fetches once they are shown.
export { UpdateArithmetic } from '../scene/update-arithmetic.js';
export { isScaled, runFile, stepTable } from './step-table.js';

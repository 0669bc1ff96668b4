import {
  landscapeTable,
  lossTable,
  optimizerTable,
  type LossRow,
  type OptimizerRow,
} from './tables.js';
import type { LossName, Optimizer, Scaling } from './types.js';

export { limits } from './checks.js';

export { defaults } from './tables.js';

export const lossTraits = (name: LossName): LossRow => lossTable[name];
export const optimizerTraits = (name: Optimizer): OptimizerRow => optimizerTable[name];

export const losses = Object.keys(lossTable) as readonly LossName[];
export const optimizers = Object.keys(optimizerTable) as readonly Optimizer[];
export const scalings: readonly Scaling[] = ['none', 'center', 'standardize'];
export const landscapes: readonly string[] = Object.keys(landscapeTable);

/** The formula that a `landscape` option stands for. */
export const landscapeFormula = (landscape: string): string =>
  landscapes.includes(landscape) ? landscapeTable[landscape] : landscape;

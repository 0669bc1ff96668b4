import {
  defaults,
  formulaRow,
  landscapeTable,
  lossTable,
  modelTable,
  optimizerTable,
  type LossRow,
  type ModelRow,
  type OptimizerRow,
} from './tables.js';
import type { LossName, Optimizer, Penalty, ProblemOptions, Scaling } from './types.js';

export { limits } from './checks.js';

export { defaults };

export const lossTraits = (name: LossName): LossRow => lossTable[name];
export const optimizerTraits = (name: Optimizer): OptimizerRow => optimizerTable[name];

/** Of a problem's `model`, or of its `landscape` if it has one. */
export const modelTraits = (model: string = defaults.model, landscape?: string): ModelRow =>
  Object.hasOwn(modelTable, model) && !landscape
    ? modelTable[model as keyof typeof modelTable]
    : formulaRow;

export const numbered = (letter: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => letter + (i + 1));

/** A model's parameters on so many features, in order. A linear model's last is its intercept. */
export function parameterNames(options: ProblemOptions, features: number): readonly string[] {
  const { formula, powers } = modelTraits(options.model ?? undefined, options.landscape);
  if (formula) return options.parameters ?? ['w', 'b'];
  if (!powers && features <= 1) return ['w', 'b'];
  return [...numbered('w', powers ? (options.degree ?? defaults.degree) : features), 'b'];
}

/** What the sum of the points' losses is divided by, as a multiple of their number: 0 for not at all. */
export const divisorOf = ({ summed, factor = 1 }: LossRow): number => (summed ? 0 : 1 / factor);

export const models: readonly string[] = Object.keys(modelTable);
export const losses = Object.keys(lossTable) as readonly LossName[];
export const optimizers = Object.keys(optimizerTable) as readonly Optimizer[];
export const scalings: readonly Scaling[] = ['none', 'center', 'standardize'];
export const penalties: readonly Penalty[] = ['l1', 'l2'];
export const landscapes: readonly string[] = Object.keys(landscapeTable);

/** The formula that a `landscape` option stands for. */
export const landscapeFormula = (landscape: string): string =>
  landscapes.includes(landscape) ? landscapeTable[landscape] : landscape;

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

/** What is known of a loss. */
export const lossTraits = (name: LossName): LossRow => lossTable[name];
/** What is known of an optimizer. */
export const optimizerTraits = (name: Optimizer): OptimizerRow => optimizerTable[name];

/** What is known of a problem's `model`, or of its `landscape` if it has one. */
export const modelTraits = (model: string = defaults.model, landscape?: string): ModelRow =>
  Object.hasOwn(modelTable, model) && !landscape
    ? modelTable[model as keyof typeof modelTable]
    : formulaRow;

/** Kept, since a string that was just joined is slow as a key. */
const numberings: Record<string, string[]> = { w: [], x: [] };

export function numbered(letter: 'w' | 'x', count: number): string[] {
  const all = numberings[letter];
  while (all.length < count) all.push(letter + (all.length + 1));
  return all.slice(0, count);
}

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
/** Every loss. */
export const losses = Object.keys(lossTable) as readonly LossName[];
/** Every optimizer. */
export const optimizers = Object.keys(optimizerTable) as readonly Optimizer[];
/** Every scaling. */
export const scalings: readonly Scaling[] = ['none', 'center', 'standardize'];
/** Every penalty. */
export const penalties: readonly Penalty[] = ['l1', 'l2'];
/** The names of the built-in landscapes. */
export const landscapes: readonly string[] = Object.keys(landscapeTable);

/** The formula that a `landscape` option stands for. */
export const landscapeFormula = (landscape: string): string =>
  landscapes.includes(landscape) ? landscapeTable[landscape] : landscape;

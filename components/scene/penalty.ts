// The penalty's part in a loss.
import type { ParameterSet, Penalty, Problem } from '../engine/types.js';
import { denoise } from '../text/numbers.js';

/** How each penalty counts and writes one weight. */
export const penaltyTerms = {
  l1: { size: Math.abs, write: (weight: string) => `|${weight}|` },
  l2: { size: (weight: number) => weight ** 2, write: (weight: string) => `${weight}²` },
};

/** What each weight adds to the sum that λ multiplies, in scaled units. */
export function penaltySizes(problem: Problem, penalty: Penalty, line: ParameterSet): number[] {
  const scaled = problem.toScaled(line);
  const weights = problem.parameters.filter((name) => name !== 'b');
  return weights.map((name) => penaltyTerms[penalty].size(scaled[name]));
}

/** A line's loss as two parts that add up to it. */
export function partsOfLoss(
  problem: Problem,
  { penalty: kind, lambda }: { penalty?: Penalty; lambda: number },
  { parameters, loss }: { parameters: ParameterSet; loss: number },
): { training: number; penalty?: number } {
  if (!kind) return { training: problem.tidyLoss(loss) };
  const sum = penaltySizes(problem, kind, parameters).reduce((a, b) => a + b, 0);
  const penalty = lambda && lambda * sum;
  return { training: problem.tidyLoss(denoise(loss - penalty, loss)), penalty };
}

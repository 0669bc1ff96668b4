// The penalty's part in a loss.
import type { ParameterSet, Penalty, Problem } from '../engine/types.js';
import { denoise } from '../text/numbers.js';

/** How each penalty counts one weight, and that term's derivative: as numbers, and as they are written. */
export const penaltyTerms = {
  l1: {
    size: Math.abs,
    slope: Math.sign,
    write: (weight: string) => `|${weight}|`,
    writeSlope: (weight: string) => `λ·sign(${weight})`,
  },
  l2: {
    size: (weight: number) => weight ** 2,
    slope: (weight: number) => 2 * weight,
    write: (weight: string) => `${weight}²`,
    writeSlope: (weight: string) => `2·λ·${weight}`,
  },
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

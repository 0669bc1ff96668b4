import type { ParameterSet } from '../../engine/types.js';
import type { Ready } from '../../scene/snapshot.js';
import { denoise } from '../../text/numbers.js';
import type { View } from '../view.js';

/** The parts of a line's loss. `training` and `penalty` add up to `total`. */
export interface Losses {
  total: number;
  training: number;
  penalty?: number;
  test?: number;
}

/** How each penalty counts and writes one weight. */
export const penaltyTerms = {
  l1: { size: Math.abs, write: (weight: string) => `|${weight}|` },
  l2: { size: (weight: number) => weight ** 2, write: (weight: string) => `${weight}²` },
};

/** What each weight adds to the sum that λ multiplies, in scaled units. */
export function penaltySizes({ problem, names, settings }: Ready, line: ParameterSet): number[] {
  const scaled = problem.toScaled(line);
  const { size } = penaltyTerms[settings.penalty!];
  return names.filter((name) => name !== 'b').map((name) => size(scaled[name]));
}

export function lossesOf({ snapshot, line }: View): Losses {
  const { problem, testProblem, settings, shown } = snapshot;
  const total = problem.tidyLoss(line.loss);
  const test = testProblem?.tidyLoss(line === shown ? shown.testLoss! : testProblem.loss(line));
  if (!settings.penalty) return { total, training: total, test };
  const sum = penaltySizes(snapshot, line.parameters).reduce((a, b) => a + b, 0);
  const penalty = settings.lambda && settings.lambda * sum;
  return { total, training: problem.tidyLoss(denoise(line.loss - penalty, total)), penalty, test };
}

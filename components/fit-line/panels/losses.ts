import { partsOfLoss } from '../../scene/penalty.js';
import type { View } from '../view.js';

/** The parts of a line's loss. `training` and `penalty` add up to `total`. */
export interface Losses {
  total: number;
  training: number;
  penalty?: number;
  test?: number;
}

export function lossesOf({ snapshot, line }: View): Losses {
  const { problem, testProblem, settings, shown } = snapshot;
  const total = problem.tidyLoss(line.loss);
  const test = testProblem?.tidyLoss(line === shown ? shown.testLoss! : testProblem.loss(line));
  return { total, test, ...partsOfLoss(problem, settings, line) };
}

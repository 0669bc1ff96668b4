import * as at from '../../../assembly/state.js';
import type { Objective } from './objective.js';
import type { Curvature } from '../types.js';

/** The curvatures of a line's loss, where the loss of one error bends by `bend`: by default, as squared error does. */
export function curvatureOf(
  { frame: { slots }, definition }: Objective,
  bend = definition.loss.bend(0, 0, 0),
): Curvature {
  const mean = slots[at.MEAN_X],
    variance = slots[at.VARIANCE];
  const alongW = variance + mean * mean;
  let largest = slots[at.UNIT_W] ? alongW : 1,
    smallest = largest;
  if (slots[at.UNIT_W] && slots[at.UNIT_B]) {
    largest = (alongW + 1) / 2 + Math.hypot((alongW - 1) / 2, mean);
    smallest = variance / largest;
  }
  if (!slots[at.COUNT]) bend = 0;
  return { largest: bend * largest, smallest: bend * smallest, maxRate: 2 / (bend * largest) };
}

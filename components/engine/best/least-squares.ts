import * as at from '../../../assembly/state.js';
import { into, type Objective } from '../objective/objective.js';
import type { Best, Line } from '../types.js';

/** Least squares in closed form. Where the bottom is a whole line, its point nearest to `near`. */
export function leastSquares({ points, definition, frame }: Objective, near?: Line): Best {
  const { meanX, meanY, variance, slope, floor } = points;
  const { fix, loss } = definition;
  let w = slope,
    weight = variance;
  if (fix.b !== undefined) {
    weight += meanX * meanX;
    w = (variance * slope + meanX * (meanY - fix.b)) / weight;
  }
  if (!weight) {
    const x = frame.slots[at.MEAN_X],
      from = near && into(frame, near);
    w = from ? from.w + (x * (meanY - from.b - from.w * x)) / (1 + x * x) : 0;
  }
  w = fix.w ?? w;
  const miss = fix.b === undefined ? 0 : fix.b + w * meanX - meanY;
  return {
    w,
    b: fix.b ?? meanY - w * meanX,
    loss: (loss.factor ?? 1) * (miss * miss + variance * (w - slope) ** 2 + floor),
    unique: weight > 0 || 'w' in fix,
    certain: true,
  };
}

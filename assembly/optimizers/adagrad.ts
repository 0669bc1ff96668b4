import { Rule } from '../rule';
import { DW, MEMORY, RATE, STEPPED, W } from '../state';

const SQUARES = MEMORY;

export const adagrad: Rule = (s) => {
  for (let axis = 0; axis < 2; axis++) {
    const slope = s[DW + axis];
    const squares = s[SQUARES + axis] + slope * slope;
    s[SQUARES + axis] = squares;
    s[W + axis] -= (s[RATE] * slope) / (sqrt(squares) + 1e-10);
  }
  return STEPPED;
};

import { Rule } from '../rule';
import { DW, MEMORY, MOMENTUM, RATE, STEPPED, W } from '../state';

const VELOCITY = MEMORY;

export const momentum: Rule = (s) => {
  for (let axis = 0; axis < 2; axis++) {
    const velocity = s[MOMENTUM] * s[VELOCITY + axis] + s[DW + axis];
    s[VELOCITY + axis] = velocity;
    s[W + axis] -= s[RATE] * velocity;
  }
  return STEPPED;
};

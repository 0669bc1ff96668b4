import { Rule } from '../rule';
import { DW, MEMORY, RATE, STEPPED, W } from '../state';

const MEAN = MEMORY;
const SQUARES = MEMORY + 2;
/** 1 − βᵗ for each of the two averages: the same averages, taken of the constant 1. */
const WEIGHT = MEMORY + 4;

export const adam: Rule = (s) => {
  s[WEIGHT] = 0.9 * s[WEIGHT] + 0.1;
  s[WEIGHT + 1] = 0.999 * s[WEIGHT + 1] + 0.001;
  for (let axis = 0; axis < 2; axis++) {
    const slope = s[DW + axis];
    const mean = 0.9 * s[MEAN + axis] + 0.1 * slope;
    const squares = 0.999 * s[SQUARES + axis] + 0.001 * slope * slope;
    s[MEAN + axis] = mean;
    s[SQUARES + axis] = squares;
    s[W + axis] -= ((s[RATE] / s[WEIGHT]) * mean) / (sqrt(squares / s[WEIGHT + 1]) + 1e-8);
  }
  return STEPPED;
};

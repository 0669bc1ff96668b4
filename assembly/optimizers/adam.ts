import { BETA1, BETA2, EPSILON } from '../hyperparameters';
import { Rule } from '../rule';
import { END, FIRST, MEMORY, OWN, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

const MEAN = OWN;
const SQUARES = OWN + 1;
/** 1 − βᵗ for each of the two averages: the same averages, taken of the constant 1. */
const WEIGHT = MEMORY;

export const adam: Rule = (s) => {
  s[WEIGHT] = BETA1 * s[WEIGHT] + (1 - BETA1);
  s[WEIGHT + 1] = BETA2 * s[WEIGHT + 1] + (1 - BETA2);
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const slope = s[p + SLOPE];
    const mean = BETA1 * s[p + MEAN] + (1 - BETA1) * slope;
    const squares = BETA2 * s[p + SQUARES] + (1 - BETA2) * slope * slope;
    s[p + MEAN] = mean;
    s[p + SQUARES] = squares;
    s[p + VALUE] -= ((s[RATE] / s[WEIGHT]) * mean) / (sqrt(squares / s[WEIGHT + 1]) + EPSILON);
  }
  return STEPPED;
};

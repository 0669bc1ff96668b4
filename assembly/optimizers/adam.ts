import { Rule } from '../rule';
import { END, FIRST, MEMORY, OWN, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

const MEAN = OWN;
const SQUARES = OWN + 1;
/** 1 − βᵗ for each of the two averages: the same averages, taken of the constant 1. */
const WEIGHT = MEMORY;

export const adam: Rule = (s) => {
  s[WEIGHT] = 0.9 * s[WEIGHT] + 0.1;
  s[WEIGHT + 1] = 0.999 * s[WEIGHT + 1] + 0.001;
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const slope = s[p + SLOPE];
    const mean = 0.9 * s[p + MEAN] + 0.1 * slope;
    const squares = 0.999 * s[p + SQUARES] + 0.001 * slope * slope;
    s[p + MEAN] = mean;
    s[p + SQUARES] = squares;
    s[p + VALUE] -= ((s[RATE] / s[WEIGHT]) * mean) / (sqrt(squares / s[WEIGHT + 1]) + 1e-8);
  }
  return STEPPED;
};

import { EPSILON, RHO } from '../hyperparameters';
import { Rule } from '../rule';
import { END, FIRST, OWN, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

const SQUARES = OWN;

export const rmsprop: Rule = (s) => {
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const slope = s[p + SLOPE];
    const squares = RHO * s[p + SQUARES] + (1 - RHO) * slope * slope;
    s[p + SQUARES] = squares;
    s[p + VALUE] -= (s[RATE] * slope) / (sqrt(squares) + EPSILON);
  }
  return STEPPED;
};

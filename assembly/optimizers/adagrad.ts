import { ADAGRAD_EPSILON } from '../hyperparameters';
import { Rule } from '../rule';
import { END, FIRST, OWN, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

const SQUARES = OWN;

export const adagrad: Rule = (s) => {
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const slope = s[p + SLOPE];
    const squares = s[p + SQUARES] + slope * slope;
    s[p + SQUARES] = squares;
    s[p + VALUE] -= (s[RATE] * slope) / (sqrt(squares) + ADAGRAD_EPSILON);
  }
  return STEPPED;
};

import { Rule } from '../rule';
import { END, FIRST, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

/** All the parameters step against the gradient at once. On mini-batches this is `sgd`. */
export const batch: Rule = (s) => {
  for (let p = FIRST; p < i32(s[END]); p += RECORD) s[p + VALUE] -= s[RATE] * s[p + SLOPE];
  return STEPPED;
};

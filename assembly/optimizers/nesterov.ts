import { Rule } from '../rule';
import { END, FIRST, MOMENTUM, OWN, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

const VELOCITY = OWN;

/** Momentum that looks one step ahead, in the form that PyTorch uses. */
export const nesterov: Rule = (s) => {
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const velocity = s[MOMENTUM] * s[p + VELOCITY] + s[p + SLOPE];
    s[p + VELOCITY] = velocity;
    s[p + VALUE] -= s[RATE] * (s[p + SLOPE] + s[MOMENTUM] * velocity);
  }
  return STEPPED;
};

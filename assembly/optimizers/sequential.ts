import { Rule } from '../rule';
import { END, FIRST, PROBES, PROBING, RATE, RECORD, SLOPE, STEPPED, VALUE } from '../state';

/** The classic mistake: b moves first, and each gradient after that sees the moves before it. */
export const sequential: Rule = (s) => {
  const p = i32(s[END]) - (i32(s[PROBES]) + 1) * RECORD;
  s[p + VALUE] -= s[RATE] * s[p + SLOPE];
  return p == FIRST ? STEPPED : PROBING;
};

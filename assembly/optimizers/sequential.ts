import { Rule } from '../rule';
import { B, DB, DW, PROBES, PROBING, RATE, STEPPED, W } from '../state';

/** The classic mistake: b moves first, and w's gradient sees the new b. */
export const sequential: Rule = (s) => {
  if (s[PROBES] == 0) {
    s[B] -= s[RATE] * s[DB];
    return PROBING;
  }
  s[W] -= s[RATE] * s[DW];
  return STEPPED;
};

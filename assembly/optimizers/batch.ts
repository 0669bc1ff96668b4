import { Rule } from '../rule';
import { B, DB, DW, RATE, STEPPED, W } from '../state';

/** Both parameters step against the gradient at once. On mini-batches this is `sgd`. */
export const batch: Rule = (s) => {
  s[W] -= s[RATE] * s[DW];
  s[B] -= s[RATE] * s[DB];
  return STEPPED;
};

import { Rule } from '../descend';
import { searchAxis } from '../search';
import { LENGTH, UNIT_B, UNIT_W } from '../state';

/** The exact minimum in w, then in b. A parameter that is held takes no turn. */
export const coordinate: Rule = (s) => {
  const axis = s[UNIT_W] == 0 ? 1 : s[UNIT_B] == 0 ? 0 : ~i32(s[LENGTH]) & 1;
  return searchAxis(s, axis, s[UNIT_W + axis]);
};

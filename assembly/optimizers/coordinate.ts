import { Rule } from '../rule';
import { searchAxis } from '../search';
import { FORMULA, KINKED, LENGTH, MEMORY, PROBING, STEPPED, UNIT_B, UNIT_W, W } from '../state';

/** In slots that the searches leave free: how many ends of a flat minimum are found, and the first. */
const ENDS = MEMORY + 14;
const LOWER_END = MEMORY + 15;

/**
 * The exact minimum in w, then in b. A parameter that is held takes no turn. Where the minimum is a
 * flat stretch it takes the middle, as the median of an even count does.
 */
export const coordinate: Rule = (s) => {
  const axis = s[UNIT_W] == 0 ? 1 : s[UNIT_B] == 0 ? 0 : ~i32(s[LENGTH]) & 1;
  const status = searchAxis(s, axis, s[UNIT_W + axis], s[ENDS] == 0 ? 1 : -1);
  if (status != STEPPED || s[KINKED] == 0 || s[FORMULA] != 0) return status;
  s[ENDS] = 1 - s[ENDS];
  if (s[ENDS] == 0) s[W + axis] = (s[W + axis] + s[LOWER_END]) / 2;
  s[LOWER_END] = s[W + axis];
  return s[ENDS] == 0 ? STEPPED : PROBING;
};

import { Rule } from '../rule';
import { searchAxis } from '../search';
import {
  FIRST,
  FORM,
  FORMULA,
  KINKED,
  MEMORY,
  PROBING,
  RECORD,
  SIZE,
  STEPPED,
  UNIT,
  VALUE,
} from '../state';

// After the search's slots: whose turn it is, how many ends of a flat minimum are found, and the first.
const TURN = MEMORY + 16;
const ENDS = MEMORY + 17;
const LOWER_END = MEMORY + 18;

/**
 * The exact minimum in each parameter in turn. One that is held takes no turn. Where the minimum is a
 * flat stretch it takes the middle, as the median of an even count does.
 */
export const coordinate: Rule = (s) => {
  const size = i32(s[SIZE]);
  for (let passed = 0; s[FIRST + i32(s[TURN]) * RECORD + UNIT] == 0; passed++) {
    if (passed == size) return STEPPED;
    s[TURN] = (i32(s[TURN]) + 1) % size;
  }
  const p = FIRST + i32(s[TURN]) * RECORD;
  const status = searchAxis(s, MEMORY, p, p, s[p + UNIT], s[ENDS] == 0 ? 1 : -1);
  if (status != STEPPED) return status;
  if (s[KINKED] != 0 && s[FORM] < FORMULA) {
    s[ENDS] = 1 - s[ENDS];
    if (s[ENDS] == 0) s[p + VALUE] = (s[p + VALUE] + s[LOWER_END]) / 2;
    s[LOWER_END] = s[p + VALUE];
    if (s[ENDS] != 0) return PROBING;
  }
  s[TURN] = (i32(s[TURN]) + 1) % size;
  return STEPPED;
};

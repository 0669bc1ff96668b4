import { Rule } from '../rule';
import { searchAxis } from '../search';
import * as slot from '../state';

// Whose turn it is, how many ends of a flat minimum are found, and the first.
const TURN = slot.FREE;
const ENDS = slot.FREE + 1;
const LOWER_END = slot.FREE + 2;

/**
 * The exact minimum in each parameter in turn. One that is held takes no turn. Where the minimum is a
 * flat stretch it takes the middle, as the median of an even count does.
 */
export const coordinate: Rule = (s) => {
  const size = i32(s[slot.SIZE]);
  for (let passed = 0; s[slot.FIRST + i32(s[TURN]) * slot.RECORD + slot.UNIT] == 0; passed++) {
    if (passed == size) return slot.STEPPED;
    s[TURN] = (i32(s[TURN]) + 1) % size;
  }
  const p = slot.FIRST + i32(s[TURN]) * slot.RECORD;
  const status = searchAxis(s, slot.MEMORY, p, p, s[p + slot.UNIT], s[ENDS] == 0 ? 1 : -1);
  if (status != slot.STEPPED) return status;
  if (s[slot.KINKED] != 0 && s[slot.FORM] < slot.FORMULA) {
    s[ENDS] = 1 - s[ENDS];
    if (s[ENDS] == 0) s[p + slot.VALUE] = (s[p + slot.VALUE] + s[LOWER_END]) / 2;
    s[LOWER_END] = s[p + slot.VALUE];
    if (s[ENDS] != 0) return slot.PROBING;
  }
  s[TURN] = (i32(s[TURN]) + 1) % size;
  return slot.STEPPED;
};

import { Rule } from '../rule';
import { ALONG_LINE, DIRECTION, FROM, searchLine } from '../search';
import { END, FIRST, FREE, PROBES, RATE, RECORD, SLOPE, STEPPED, UNIT, VALUE } from '../state';

/** The rate at which the parameter that moves most, for its size, moves by a whole unit. */
const LONGEST = FREE;

/** Goes against the gradient to the least loss that way, and leaves the rate that this took. */
export const lineSearch: Rule = (s) => {
  if (s[PROBES] == 0) {
    s[LONGEST] = Infinity;
    s[ALONG_LINE] = 0;
    for (let p = FIRST; p < i32(s[END]); p += RECORD) {
      s[p + FROM] = s[p + VALUE];
      s[p + DIRECTION] = -s[p + SLOPE];
      if (s[p + SLOPE] != 0) s[LONGEST] = min(s[LONGEST], s[p + UNIT] / abs(s[p + SLOPE]));
    }
  }
  const status = s[LONGEST] < Infinity ? searchLine(s, s[LONGEST]) : STEPPED;
  s[RATE] = s[ALONG_LINE];
  return status;
};

import { F64s } from './arrays';
import { END, FIRST, RECORD, VALUE } from './state';

// A path is rows of `capacity`: the loss, each parameter, and the rate where HAS_RATES.

/** Writes down the parameters and their loss. Returns whether they are all finite. */
// @inline
export function record(s: F64s, path: F64s, capacity: i32, index: i32, loss: f64): bool {
  let zero = loss - loss;
  path[index] = loss;
  for (let p = FIRST; p < i32(s[END]); p += RECORD) {
    const value = s[p + VALUE];
    path[(index += capacity)] = value;
    zero += value - value;
  }
  return zero == 0;
}

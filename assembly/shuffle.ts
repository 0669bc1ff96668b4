import { F64s } from './arrays';
import { BATCH_SIZE, COUNT, SEED } from './state';

// @inline
function times(a: i32, b: i32): i32 {
  return ASC_TARGET ? a * b : i32(Math.imul(a, b));
}

/**
 * The point at `place` in the batch of update `step` (from 0), or -1 past its end. Each epoch goes
 * through all the points in a new order, and its last batch may be short. The order is a keyed
 * permutation, so it takes no memory and any step can be looked up.
 */
export function batchPoint(s: F64s, step: i32, place: i32): i32 {
  const count = i32(s[COUNT]),
    size = i32(s[BATCH_SIZE]);
  const batches = i32((count + size - 1) / size);
  const epoch = i32(step / batches);
  let index = (step - epoch * batches) * size + place;
  if (place >= size || index >= count) return -1;
  const bits = 32 - clz(count);
  const mask = (1 << bits) - 1;
  const seed = times(i32(s[SEED]), 0x2c1b3c6d) ^ epoch;
  do {
    let key = seed;
    for (let round = 0; round < 3; round++) {
      key = times(key ^ (key >>> 15) ^ 0x5bd1e995, 0x297a2d39);
      index = (times(index, (key >> 4) | 1) + (key >> 10)) & mask;
      index ^= index >> ((bits + 1) >> 1);
    }
  } while (index >= count);
  return index;
}

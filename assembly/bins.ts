// Up a column of the grid only b changes, so a point matters only through r, the b at which its
// error is 0. Dropped into the bin of the first cell above r, it reaches every cell by one scan.
import { atLeast, atMost, Lanes, splat } from './lanes';

/** Holds a height, in cells, to the column. Never NaN, which would be no index. */
// @inline
export function inColumn(height: Lanes, cells: Lanes): Lanes {
  return atMost(atLeast(splat(0), height), cells);
}

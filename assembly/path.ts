import { F64s } from './arrays';

/** A path holds w, b and the loss as three rows of `capacity`. */
// @inline
export function record(path: F64s, capacity: i32, index: i32, w: f64, b: f64, loss: f64): void {
  path[index] = w;
  path[capacity + index] = b;
  path[2 * capacity + index] = loss;
}

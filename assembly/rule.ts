import { F64s } from './arrays';

/**
 * An optimizer. It finds the loss and gradient at (W, B) in their slots, moves W and B, and reports
 * STEPPED; or PROBING, to have another point measured within the same step; or why it cannot go on.
 */
export type Rule = (s: F64s) => i32;

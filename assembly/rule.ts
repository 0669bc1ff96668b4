import { F64s } from './arrays';

/**
 * An optimizer. It finds the loss in its slot and each parameter's slope in its record, moves the
 * parameters, and reports STEPPED; or PROBING, to have another point measured within the same step;
 * or why it cannot go on.
 */
export type Rule = (s: F64s) => i32;

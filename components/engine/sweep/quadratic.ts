import * as at from '../../../assembly/state.js';
import { dot } from '../algebra/svd.js';
import { Triangle } from '../algebra/triangle.js';
import type { Vector } from '../objective/frame.js';
import type { Objective } from '../objective/objective.js';
import type { Lattice } from './lattice.js';

const less = (a: Vector, share: number, b: Vector): number[] =>
  a.map((value, i) => value - share * b[i]);

/**
 * Sets the slots so that the kernel for a line's squared error sweeps any linear model's, with a
 * cell's number standing for w. The parameters in `others` are at their best, and an `l2` penalty
 * is included.
 */
export function asLine(
  slots: Float64Array,
  objective: Objective,
  { origin, cell, line }: Lattice,
  others: number[] = [],
): void {
  const { frame, definition, factor } = objective;
  const rows = objective.rowsIn(frame);
  definition.lambdas.forEach((lambda, place) => {
    if (definition.penalty !== 2) return;
    const row = Array<number>(origin.length + 1).fill(0);
    row[place] = Math.sqrt(lambda / (factor || 1));
    rows.push(row);
  });
  /** What is left of some errors once the others have made up for them. */
  function left(errors: Vector): Vector {
    if (!others.length) return errors;
    const parts = rows.map((row) => others.map((place) => row[place]));
    const best = Triangle.of(parts.map((part, i) => [...part, errors[i]])).solve();
    return errors.map((error, i) => error - dot(best, parts[i]));
  }
  const [first, along, between] = [[...origin, -1], cell, line].map((values) =>
    left(rows.map((row) => dot(values, row))),
  );
  const length = Math.sqrt(dot(between, between));
  const up = between.map((part) => (length ? part / length : 0));
  const [rest, tilt] = [first, along].map((errors) => less(errors, dot(errors, up), up));
  const variance = dot(tilt, tilt),
    bottom = variance && -dot(rest, tilt) / variance;
  const least = less(rest, -bottom, tilt);
  slots[at.W] = slots[at.B] = slots[at.CELL_B] = 0;
  slots[at.CELL_W] = 1;
  slots[at.B + at.PER_LINE] = length;
  slots.set([dot(along, up), -dot(first, up), variance, bottom, dot(least, least)], at.MEAN_X);
}

import * as at from '../../../assembly/state.js';
import { rowsOf } from '../algebra/triangle.js';
import { fail } from '../checks.js';
import type { Core } from '../core/load.js';
import type { Job } from '../types.js';
import type { Definition } from './definition.js';
import { Factorer, manyPoints } from './factor.js';
import { blankSlots, linearLayout, slotOf, type Units, type Vector } from './frame.js';
import { PacedScope } from './pace.js';
import { columnOf, rangeOf, refuseNotFinite, type LoadedPoints } from './points.js';

/** All that least squares needs to know of a linear model's features. */
export interface Design {
  means: Vector;
  deviations: Vector;
  /** The R factor of the centred features and y, over √n. Its last row holds the least root mean squared error. */
  triangle: Vector[];
}

/** The share of each feature's changes that may be rounding: far from zero, they have fewer digits. */
export const fuzzOf = ({ means, deviations }: Design, places: readonly number[]): Vector =>
  places.map((place) => Math.min((4e-15 * Math.abs(means[place])) / deviations[place] || 0, 1e-3));

/**
 * From something linear in Newton's basis, (x − n₀), (x − n₀)(x − n₁), …, and the same in 1, to
 * that in x, x², …. It is Pascal's triangle where the nodes are equal.
 */
function toPowers(cells: number[], ofOne: number, nodes: Vector): void {
  for (let from = 0; from < nodes.length; from++) {
    for (let j = nodes.length - 1; j >= from; j--)
      cells[j] += nodes[j - from] * (j ? cells[j - 1] : ofOne);
  }
}

/** It yields the share of a pass that is done. */
export function* designOf(
  core: Core,
  { form, names, features }: Definition,
  points: LoadedPoints,
): Job<Design> {
  const { count, x, y, stride, meanX, variance, slope, floor } = points;
  if (form === at.LINE) {
    const deviation = Math.sqrt(variance);
    return {
      means: [meanX],
      deviations: [deviation],
      triangle: [
        [deviation, deviation * slope],
        [0, Math.sqrt(floor)],
      ],
    };
  }

  // Measured from within the data, nothing cancels; and with the intercept first, the rest is centred.
  const last = names.length - 1,
    size = last + 2;
  const places = Array.from({ length: last }, (_, place) => place);
  const isPowers = form === at.POWERS;
  const origin = places.map((j) => (count && !isPowers ? x.view[j * stride] : 0));
  const scope = new PacedScope(core);
  scope.expected = count * size * (1 + 0.3 * size);
  let cells: number[];
  let nodes: Vector = [];
  try {
    const slots = blankSlots(form, names.length, features, stride);
    const { code, registers } = linearLayout(scope, slots, {
      centres: origin,
      spreads: origin.map(() => 1),
    });
    slots[slotOf(last, at.VALUE)] = points.meanY;
    const isMany = count >= manyPoints;
    if (isPowers) {
      // Far from zero, what tells one power from the next is lost in its rounding, so the nodes lie within the
      // data. Spread over it by the golden angle, they keep the columns unlike enough for sums of products.
      const [lo, hi] = rangeOf(core, points, x);
      const reach = isMany ? hi / 2 - lo / 2 : 0;
      nodes = places.map(
        (j) => (slots[slotOf(j, at.NODE)] = lo / 2 + hi / 2 + reach * Math.cos(2.4 * j)),
      );
    }
    const state = scope.copy(slots);
    cells = yield* new Factorer(scope, size, count, size).factor(
      [state.pointer, x.pointer, code.pointer, registers.pointer, y.pointer, y.pointer, false],
      [last, ...places],
      // That keeps about eleven digits.
      isMany ? [size, 1e-4] : undefined,
    );
  } finally {
    scope.free();
  }
  const root = Math.sqrt(count || 1);
  const [first, ...triangle] = rowsOf(cells, size, root);
  const means = origin.map((centre, j) => centre + (count && first[j + 1] / first[0]));
  for (const row of triangle) {
    row.shift();
    toPowers(row, 0, nodes);
  }
  toPowers(means, 1, nodes);
  const deviations = places.map((j) => Math.hypot(...triangle.map((row) => row[j])));
  if (!Number.isFinite(Math.hypot(...means, ...deviations) ** 2)) {
    for (let j = 0; j < features; j++) refuseNotFinite(`x${j + 1}`, columnOf(points, j));
    throw fail('points-too-large');
  }
  return { means, deviations, triangle };
}

/**
 * A few rows that stand for all the points: in these units, the mean squared error is the sum of
 * (row · parameters − the row's last entry)².
 */
export function rowsIn(
  { means, triangle }: Design,
  meanY: number,
  { centres, spreads }: Units,
): number[][] {
  const rowOf = (cells: Vector, intercept: number, end: number) => {
    const row = [];
    for (let j = 0; j < spreads.length; j++) row.push(cells[j] / spreads[j]);
    row.push(intercept, end);
    return row;
  };
  const offsets = means.map((mean, j) => mean - centres[j]);
  return [rowOf(offsets, 1, meanY), ...triangle.map((row) => rowOf(row, 0, row[spreads.length]))];
}

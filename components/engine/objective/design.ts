import * as at from '../../../assembly/state.js';
import { fail } from '../checks.js';
import type { Core } from '../core/load.js';
import type { Job } from '../types.js';
import type { Definition } from './definition.js';
import { Factorer, manyPoints } from './factor.js';
import { blankSlots, linearLayout, slotOf, type Units, type Vector } from './frame.js';
import { PacedScope } from './pace.js';
import { columnOf, rangeOf, refuseNotFinite, rescaled, type LoadedPoints } from './points.js';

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

/** From something linear in u⁰, u¹, u², …, the same for (u + by)¹, (u + by)², …, by Pascal's triangle. */
function shifted(ofPowers: Vector, by: number): number[] {
  let row = ofPowers;
  return ofPowers.slice(1).map(() => {
    row = row.slice(1).map((next, j) => next + by * row[j]);
    return row[0];
  });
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
  let cells: Float64Array;
  let middle = 0;
  try {
    const slots = blankSlots(form, names.length, features, stride);
    const { code, registers } = linearLayout(scope, slots, {
      centres: origin,
      spreads: origin.map(() => 1),
    });
    slots[slotOf(last, at.VALUE)] = points.meanY;
    const state = scope.copy(slots);
    let measured = x;
    if (isPowers && count) {
      // Far from zero, what tells one power from the next is lost in its rounding.
      const [lo, hi] = rangeOf(core, points, x);
      middle = lo / 2 + hi / 2;
      measured = yield* rescaled(scope, x, middle);
    }
    // High powers are always too alike for sums of products. Other columns keep eleven digits.
    const isPromising = count >= manyPoints && (!isPowers || last <= 6);
    cells = yield* new Factorer(scope, size, count, size).factor(
      [
        state.pointer,
        measured.pointer,
        code.pointer,
        registers.pointer,
        y.pointer,
        y.pointer,
        false,
      ],
      [last, ...places],
      isPromising ? [size, 1e-4] : undefined,
    );
  } finally {
    scope.free();
  }
  const cell = (row: number, column: number) =>
    (cells[row * size + column] * cells[size * size + column]) / Math.sqrt(count || 1);
  const after = [...places, last].map((j) => j + 1);
  let triangle = after.map((row) => after.map((column) => cell(row, column)));
  let means = origin.map((centre, j) => centre + (count && cell(0, j + 1) / cell(0, 0)));
  if (middle) {
    triangle = triangle.map((row) => [...shifted([0, ...row.slice(0, -1)], middle), row.at(-1)!]);
    means = shifted([1, ...means], middle);
  }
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
  return [
    [...means.map((mean, j) => (mean - centres[j]) / spreads[j]), 1, meanY],
    ...triangle.map((row) => [...spreads.map((spread, j) => row[j] / spread), 0, row.at(-1)!]),
  ];
}

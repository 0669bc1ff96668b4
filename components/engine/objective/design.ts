import { BLOCK } from '../../../assembly/program.js';
import * as at from '../../../assembly/state.js';
import { fail } from '../checks.js';
import type { Core } from '../core/load.js';
import { Scope } from '../core/memory.js';
import type { Job } from '../types.js';
import type { Definition } from './definition.js';
import { Factorer, manyPoints, type Slicer } from './factor.js';
import { blankSlots, linearLayout, slotOf, type Units, type Vector } from './frame.js';
import { columnOf, refuseNotFinite, type LoadedPoints } from './points.js';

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

/** A few milliseconds of work, in nanoseconds. */
const slice = 2e6;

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

  // Measured from the first point, nothing cancels; and with the intercept first, the rest is centred.
  const last = names.length - 1,
    size = last + 2;
  const places = Array.from({ length: last }, (_, place) => place);
  const first = (j: number) =>
    form === at.POWERS
      ? places.slice(0, j).reduce((power) => power * x.view[0], x.view[0])
      : x.view[j * stride];
  const origin = places.map((j) => (count ? first(j) : 0));
  const scope = new Scope(core.heap);
  let cells: Float64Array;
  try {
    const slots = blankSlots(form, names.length, features, stride);
    const { code, registers } = linearLayout(scope, slots, {
      centres: origin,
      spreads: origin.map(() => 1),
    });
    slots[slotOf(last, at.VALUE)] = points.meanY;
    const state = scope.copy(slots);
    const inSlices: Slicer = function* (pointCost, visit) {
      const most = BLOCK * Math.ceil(slice / (pointCost + size) / BLOCK);
      for (let from = 0; from < count; from += most) {
        if (from) yield from / count;
        visit(from, Math.min(count - from, most));
      }
    };
    // High powers are always too alike for sums of products. Other columns keep eleven digits.
    const isPromising = count >= manyPoints && (form !== at.POWERS || last <= 4);
    cells = yield* new Factorer(core, scope, size).factor(
      [state.pointer, x.pointer, code.pointer, registers.pointer, y.pointer, y.pointer, false],
      [last, ...places],
      inSlices,
      isPromising ? [size, 1e-4] : undefined,
    );
  } finally {
    scope.free();
  }
  const cell = (row: number, column: number) =>
    (cells[row * size + column] * cells[size * size + column]) / Math.sqrt(count || 1);
  const after = [...places, last].map((j) => j + 1);
  const triangle = after.map((row) => after.map((column) => cell(row, column)));
  const means = origin.map((centre, j) => centre + (count && cell(0, j + 1) / cell(0, 0)));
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

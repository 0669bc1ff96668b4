// What the elements read off the points to draw them.
import * as at from '../../../assembly/state.js';
import { list, range, side } from '../checks.js';
import type { Core } from '../core/load.js';
import { Scope } from '../core/memory.js';
import type { Formula } from '../formula/index.js';
import type { Problem } from '../types.js';
import { demandCount } from './definition.js';
import { blankSlots, into, slotOf, type Frame, type Vector } from './frame.js';
import type { Objective } from './objective.js';
import { columnOf } from './points.js';

/** A model's values at some points, as assembly/model.ts works them out. */
function valuesAt(
  { heap, kernels }: Core,
  model: Pick<Frame, 'slots' | 'code' | 'registers'>,
  values: Vector,
  columns: readonly ArrayLike<number>[],
): Float64Array {
  const count = list('x', columns[0]).length,
    stride = count + (count & 1);
  const scope = new Scope(heap);
  try {
    const [state, x] = [scope.copy(model.slots), scope.doubles(stride * columns.length)];
    columns.forEach((column, j) => {
      demandCount(`x${j + 1}`, list('x', column).length, count);
      x.view.set(column, j * stride);
    });
    state.view[at.COLUMN] = stride;
    values.forEach((value, place) => (state.view[slotOf(place, at.VALUE)] = value));
    kernels.predict(
      state.pointer,
      x.pointer,
      model.code.pointer,
      model.registers.pointer,
      0,
      count,
      x.pointer,
    );
    return x.view.slice(0, count);
  } finally {
    scope.free();
  }
}

/** The values of a formula that has no parameters. */
export function evaluate(
  core: Core,
  formula: Formula,
  columns: readonly ArrayLike<number>[],
): Float64Array {
  const scope = new Scope(core.heap);
  try {
    const code = scope.allocate(Int32Array, formula.code.length);
    code.view.set(formula.code);
    const slots = blankSlots(at.FORMULA, 0, columns.length, 0);
    return valuesAt(core, { code, registers: scope.copy(formula.registers), slots }, [], columns);
  } finally {
    scope.free();
  }
}

/** The model's output, or a logistic model's score, for parameters in the units of `frame`. */
export function scoresIn(
  { core, definition: { form, features } }: Objective,
  frame: Frame,
  values: Vector,
  columns: readonly ArrayLike<number>[],
): Float64Array {
  demandCount('x', columns.length, features || 1);
  if (form !== at.LINE && form !== at.LANDSCAPE) return valuesAt(core, frame, values, columns);
  const [centre = 0] = frame.centres,
    [spread = 1] = frame.spreads;
  const scores = new Float64Array(list('x', columns[0]));
  for (let i = 0; i < scores.length; i++)
    scores[i] = values[0] * ((scores[i] - centre) / spread) + values[1];
  return scores;
}

export function predict(
  objective: Objective,
  values: Vector,
  columns: readonly ArrayLike<number>[],
): Float64Array {
  const { definition, frame } = objective;
  // A line is worked out as it is written, so that its values are those found by hand.
  const units = definition.form === at.LINE ? { ...frame, centres: [], spreads: [] } : frame;
  const scores = scoresIn(objective, units, into(units, values), columns);
  return definition.loss.logistic ? scores.map((score) => 1 / (1 + Math.exp(-score))) : scores;
}

/** Σe, Σe·x over the first column, and Σe². */
export function errorSums(
  objective: Objective,
  values: Vector,
): [sum: number, weighted: number, squares: number] {
  const { points, definition } = objective;
  const { count, meanX, meanY, variance, slope, floor } = points;
  if (definition.form === at.LINE && !definition.loss.logistic) {
    const miss = values[0] * meanX + (values[1] - meanY),
      tilt = values[0] - slope;
    return [
      count * miss,
      count * (miss * meanX + variance * tilt),
      count * (miss ** 2 + variance * tilt ** 2 + floor),
    ];
  }
  if (!count) return [0, 0, 0];
  const predictions = predict(
    objective,
    values,
    objective.data((column) => column.slice()).x as Float64Array[],
  );
  const [xs, ys] = [columnOf(points, 0), points.y.view];
  const sums: [number, number, number] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    const error = predictions[i] - ys[i];
    sums[0] += error;
    sums[1] += error * xs[i];
    sums[2] += error * error;
  }
  return sums;
}

export function density(
  { points }: Objective,
  window: Parameters<Problem['density']>[0],
): Int32Array {
  const [left, right] = range('x', window?.x),
    [bottom, top] = range('y', window.y);
  const width = side('width', window.width),
    height = side('height', window.height);
  const counts = new Int32Array(width * height),
    xs = columnOf(points, 0),
    ys = points.y.view;
  // A hair under the exact scale, so that a point on the far edge is in the last cell.
  const perX = (width - 1e-9) / (right - left),
    perY = (height - 1e-9) / (top - bottom);
  for (let i = 0; i < xs.length; i++) {
    const column = (xs[i] - left) * perX,
      row = (ys[i] - bottom) * perY;
    if (column >= 0 && column < width && row >= 0 && row < height)
      counts[(row | 0) * width + (column | 0)]++;
  }
  return counts;
}

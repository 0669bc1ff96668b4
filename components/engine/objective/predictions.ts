// What the elements read off the points to draw them.
import { list, range, side } from '../checks.js';
import { Scope } from '../core/memory.js';
import type { Objective } from './objective.js';
import type { Line, Problem } from '../types.js';

export function predict(objective: Objective, { w, b }: Line, xs: ArrayLike<number>): Float64Array {
  const { formula, definition } = objective;
  const values = new Float64Array(list('x', xs));
  if (formula && !definition.landscape) {
    const { core, code, registers } = objective;
    const scope = new Scope(core.heap),
      block = scope.copy(values);
    objective.loadParameters([w, b]);
    core.kernels.predict(block.pointer, values.length, code.pointer, registers.pointer);
    values.set(block.view);
    scope.free();
    return values;
  }
  const { logistic } = definition.loss;
  for (let i = 0; i < values.length; i++) {
    const score = w * values[i] + b;
    values[i] = logistic ? 1 / (1 + Math.exp(-score)) : score;
  }
  return values;
}

export function errorSums(objective: Objective, line: Line): [number, number] {
  const { count, x, y, meanX, meanY, variance, slope } = objective.points;
  if (!objective.formula && !objective.definition.loss.logistic) {
    const sum = count * (line.w * meanX + (line.b - meanY));
    return [sum, sum * meanX + count * variance * (line.w - slope)];
  }
  const predictions = predict(objective, line, x.view),
    xs = x.view,
    ys = y.view;
  let sum = 0,
    weighted = 0;
  for (let i = 0; i < count; i++) {
    sum += predictions[i] - ys[i];
    weighted += (predictions[i] - ys[i]) * xs[i];
  }
  return [sum, weighted];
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
    xs = points.x.view,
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

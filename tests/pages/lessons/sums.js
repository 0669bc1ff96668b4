// Arithmetic that the lessons' numbers are checked against.
import { expect } from 'vitest';

export const near = (values, digits = 5) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, digits)]),
  );

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const errorsOf = ({ w, b }, { x, y }) => x.map((value, index) => w * value + b - y[index]);
export const movesOf = (values) => values.slice(1).map((value, index) => value - values[index]);
export const reversals = (values) =>
  movesOf(values).filter((move, i, all) => move * all[i + 1] < 0).length;

/** The textbook's least squares. */
export function leastSquares({ x, y }) {
  const [meanX, meanY] = [mean(x), mean(y)];
  const w =
    mean(x.map((value, i) => (value - meanX) * (y[i] - meanY))) /
    mean(x.map((value) => (value - meanX) ** 2));
  return { w, b: meanY - w * meanX };
}

import { fail, limits, list } from '../checks.js';
import type { Core } from '../core/load.js';
import type { Block, Scope } from '../core/memory.js';
import type { Job, Range } from '../types.js';
import type { PacedScope } from './pace.js';

/** The data in the kernels' memory, with all that least squares on the first column needs to know. */
export interface LoadedPoints {
  count: number;
  /** The columns, each `stride` after the last. */
  x: Block;
  stride: number;
  y: Block;
  /** A few numbers for a kernel's results. */
  scratch: Block;
  meanX: number;
  meanY: number;
  variance: number;
  /** The least-squares slope, and its mean squared error. */
  slope: number;
  floor: number;
}

/** Few enough points to be summed while their copy is still in the cache. */
const CHUNK = 8192;

export function refuseNotFinite(name: string, values: ArrayLike<number>): void {
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i]))
      throw fail('point-not-finite', { point: i + 1, name, value: String(values[i]) });
  }
}

/** A typed array would take `null` for 0, so other lists are checked first. */
function doubles(name: string, values: ArrayLike<number>): Float64Array {
  if (values instanceof Float64Array) return values;
  refuseNotFinite(name, values);
  return new Float64Array(values);
}

/** Copied in a few milliseconds, even into memory that is touched for the first time. */
const numbersAtOnce = 32 * CHUNK;

/** It yields the share that is copied. */
export function* loadPoints(
  { kernels }: Core,
  scope: Scope,
  columns: readonly ArrayLike<number>[],
  ys: ArrayLike<number>,
): Job<LoadedPoints> {
  const [xs] = columns;
  const count = list('y', ys).length;
  for (const column of columns)
    if (list('x', column).length !== count)
      throw fail('columns-unequal', { x: column.length, y: count });
  if (count > limits.points) throw fail('points-over-limit', { count, limit: limits.points });
  const numbers = count * (columns.length + 1);
  if (numbers > limits.numbers)
    throw fail('numbers-over-limit', { count: numbers, limit: limits.numbers });
  const stride = count + (count & 1);
  const givenX = doubles('x', xs),
    givenY = doubles('y', ys);
  const x = scope.doubles(stride * (columns.length - 1) + count),
    y = scope.doubles(count),
    sums = scope.doubles(5);
  for (let j = 1; j < columns.length; j++) {
    const given = doubles(`x${j + 1}`, columns[j]);
    for (let from = 0; from < count; from += numbersAtOnce) {
      if (numbers > 8 * numbersAtOnce) yield (j * count + from) / numbers;
      x.view.set(given.subarray(from, from + numbersAtOnce), j * stride + from);
    }
  }
  const points = {
    count,
    x,
    stride,
    y,
    scratch: sums,
    meanX: givenX[0] ?? 0,
    meanY: givenY[0] ?? 0,
    variance: 0,
    slope: 0,
    floor: 0,
  };

  // The first pass measures from the first point. A second measures from the line that the first
  // found, unless there are many points and few digits were lost.
  for (let pass = 0; count && pass < 2; pass++) {
    sums.view.fill(0);
    for (let from = 0; from < count; from += CHUNK) {
      const to = Math.min(from + CHUNK, count);
      if (from && from % numbersAtOnce === 0) yield from / count;
      if (!pass) {
        x.view.set(givenX.subarray(from, to), from);
        y.view.set(givenY.subarray(from, to), from);
      }
      const { meanX, meanY, slope } = points;
      kernels.moments(x.pointer, y.pointer, from, to, meanX, meanY, slope, sums.pointer);
    }
    const [u, r, uu, ur, rr] = sums.view.map((sum) => sum / count);
    if (!Number.isFinite(uu + rr + points.meanX ** 2 + points.meanY ** 2)) {
      refuseNotFinite('x', xs);
      refuseNotFinite('y', ys);
      throw fail('points-too-large');
    }
    const variance = Math.max(uu - u * u, 0),
      covariance = ur - u * r;
    const tilt = variance && covariance / variance;
    points.meanX += u;
    points.meanY += r + points.slope * u;
    points.variance = variance;
    points.slope += tilt;
    points.floor = Math.max(rr - r * r - tilt * covariance, 0);
    if (count > CHUNK && variance > uu / 1e3 && points.floor > rr / 1e5) break;
  }
  return points;
}

/** The least and greatest of the column that starts at `start`. */
export function rangeOf(
  { kernels }: Core,
  { count, scratch }: LoadedPoints,
  values: Block,
  start = 0,
): Range {
  let [lo, hi] = count ? [Infinity, -Infinity] : [0, 0];
  // A browser moves to a kernel's optimized code only between calls.
  for (let from = 0; from < count; from += CHUNK) {
    kernels.extent(values.pointer, start + from, Math.min(count - from, CHUNK), scratch.pointer);
    [lo, hi] = [Math.min(lo, scratch.view[0]), Math.max(hi, scratch.view[1])];
  }
  return [lo, hi];
}

/** (values − centre) / spread, in memory that `scope` holds unless that changes nothing. */
export function* rescaled(
  scope: PacedScope,
  values: Block,
  centre: number,
  spread = 1,
): Job<Block> {
  if (!centre && spread === 1) return values;
  const { length } = values.view;
  const out = scope.doubles(length);
  // Most of the cost is in touching memory for the first time.
  yield* scope.inSlices(length, 6, (from, count) =>
    scope.core.kernels.rescale(values.pointer, from, count, centre, spread, out.pointer),
  );
  return out;
}

export const columnOf = (
  { x, stride, count }: Pick<LoadedPoints, 'x' | 'stride' | 'count'>,
  feature: number,
): Float64Array => x.view.subarray(feature * stride, feature * stride + count);

/** The least and greatest of `values` and of any range so far, passing over those whose label is `skipped`. */
export function extent(
  values: Float64Array,
  labels?: Float64Array,
  skipped?: number,
  [lo, hi]: Range = [Infinity, -Infinity],
): Range {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    // The label is looked at last, as it is the test that a processor cannot foresee.
    if (value < lo && (!labels || labels[i] !== skipped)) lo = value;
    if (value > hi && (!labels || labels[i] !== skipped)) hi = value;
  }
  return [lo, hi];
}

export function refuseNotProbabilities({ y }: LoadedPoints, [lo, hi]: Range): void {
  if (lo >= 0 && hi <= 1) return;
  const index = y.view.findIndex((value) => value < 0 || value > 1);
  throw fail('point-not-probability', { point: index + 1, value: y.view[index] });
}

/** At most `most` of the values, evenly spread through their order. */
export function sample(values: Float64Array, most: number): Float64Array {
  const kept = new Float64Array(Math.min(most, values.length));
  return kept.map((_, i) => values[Math.floor(((i + 0.5) * values.length) / kept.length)]);
}

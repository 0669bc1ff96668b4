// Chooses the degrees, penalties or rates that are worth trying.
import { range, ticks } from 'd3-array';
import type { Job, Range } from '../engine/types.js';
import type { ScaleKind } from '../plot/scales.js';
import type { Ready } from '../scene/snapshot.js';
import { withProblem } from '../scene/with-problem.js';
import type { Experiment } from './readings.js';

/** High enough to over-fit a few dozen points. */
const usualDegree = 10;

/** Beyond one less than the number of points, every degree fits them all. */
export const degreeRange = ({ training, authored, settings }: Ready): Range => [
  0,
  Math.max(Math.min(usualDegree, training.y.length - 1), authored.degree, settings.degree, 1),
];

/** From a crawl to past the rate that diverges, with the page's own rate within it. */
export function* rateRange(experiment: Experiment, own?: number, limit?: number): Job<Range> {
  const { rate } = yield* withProblem(experiment.engine, experiment.options, ({ jobs }) =>
    jobs.descend({ ...experiment.descent, rate: undefined, steps: 0 }),
  );
  const [lo, hi] = limit ? [limit / 100, 2 * limit] : [rate / 30, 30 * rate];
  return [Math.min(lo, own ?? lo), Math.max(hi, own ?? hi)];
}

/** How many powers of ten a search goes each way, which spans any units; and how many are shown, which high powers of a large x need. */
const [furthest, widest] = [30, 36];

/** From a λ that hardly matters to one that flattens the fit, with the page's own within it. */
export function* lambdaRange(experiment: Experiment, snapshot: Ready, kind: ScaleKind): Job<Range> {
  const own = snapshot.authored.lambda || 1;
  const power = (exponent: number) => +`1e${exponent}`;
  const middle = Math.round(Math.log10(own));
  const lossAt = (lambda: number) =>
    withProblem(experiment.engine, { ...experiment.options, lambda }, function* ({ jobs }) {
      return (yield* jobs.best())?.loss ?? 0;
    });
  // Only a free linear model is known to end as the flat line.
  const isKnown = !snapshot.model.formula && !snapshot.held.length;
  const least = isKnown ? yield* lossAt(0) : NaN;
  const flat = isKnown
    ? yield* withProblem(experiment.engine, experiment.options, ({ jobs }) => jobs.flatLoss())
    : NaN;
  if (!(flat - least > 1e-9 * flat))
    return kind === 'log' ? [power(middle - 3), power(middle + 2)] : [0, 4 * own];

  /** How much of the way the penalized loss has risen, from that of no penalty to the flat line's. */
  function* risen(lambda: number): Job<number> {
    return ((yield* lossAt(lambda)) - least) / (flat - least);
  }
  const enough = kind === 'log' ? 0.97 : 0.9;
  let top = middle;
  while (top < middle + furthest && (yield* risen(power(top))) < enough) top++;
  while (top > middle - furthest && (yield* risen(power(top - 1))) >= enough) top--;
  if (kind === 'linear') {
    for (const hi of [power(top) / 5, power(top) / 2])
      if (hi > own && (yield* risen(hi)) >= enough) return [0, hi];
    return [0, Math.max(power(top), 1.25 * own)];
  }
  let bottom = top - 3;
  while (bottom > top - widest && (yield* risen(power(bottom))) > 0.003) bottom--;
  const exponent = Math.log10(own);
  return [power(Math.min(bottom, Math.floor(exponent))), power(Math.max(top, Math.ceil(exponent)))];
}

/** Enough values for a smooth curve. */
const usualCount = 50;

/** Round values across a range. Steps to converge soar just below a `limit`, so more are tried there. */
export function valuesIn([lo, hi]: Range, kind: ScaleKind | 'whole', limit?: number): number[] {
  if (kind === 'whole') return range(lo, hi + 1);
  const [from, to] = [lo, hi].map(Math.log10);
  const isWide = kind === 'log' && to - from > 1;
  const even = isWide
    ? ticks(from, to, usualCount).map((exponent) => +(10 ** exponent).toPrecision(2))
    : ticks(lo, hi, usualCount);
  const near = limit
    ? [0.9, 0.95, 0.98, 0.995].map((share) => +(share * limit).toPrecision(3))
    : [];
  return [...new Set([...even, ...near])]
    .filter((value) => value >= lo && value <= hi)
    .sort((one, other) => one - other);
}

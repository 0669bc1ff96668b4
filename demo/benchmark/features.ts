// The races on many features. The plain loops have the data by rows, which suits them best.
import type { Problem } from '../../components/engine/index.js';
import { backends, type Engines, type Heat } from './cases.js';
import { seeded } from './models.js';

export const featureCounts = [2, 4, 8, 16, 32, 63];
export const featureRows = 10_000;
export const featureSteps = 20;
const rate = 0.1;

/** The mean loss at each step of a descent from 0: cross-entropy, or else squared error. */
function descend(rows: Float64Array, y: Float64Array, isLogistic: boolean): Float64Array {
  const features = rows.length / y.length;
  const [weights, slopes] = [0, 1].map(() => new Float64Array(features + 1));
  const losses = new Float64Array(featureSteps + 1);
  for (let step = 0; step <= featureSteps; step++) {
    let loss = 0;
    slopes.fill(0);
    for (let i = 0, at = 0; i < y.length; i++, at += features) {
      let score = weights[features];
      for (let j = 0; j < features; j++) score += weights[j] * rows[at + j];
      let slope = 2 * (score - y[i]);
      if (isLogistic) {
        const t = Math.exp(-Math.abs(score));
        loss += Math.max(score, 0) - y[i] * score + Math.log1p(t);
        slope = (score < 0 ? t : 1) / (1 + t) - y[i];
      } else loss += (slope * slope) / 4;
      for (let j = 0; j < features; j++) slopes[j] += slope * rows[at + j];
      slopes[features] += slope;
    }
    losses[step] = loss / y.length;
    for (let j = 0; j <= features; j++) weights[j] -= (rate * slopes[j]) / y.length;
  }
  return losses;
}

/** A short descent, with the making of the problem in the engine's time. */
export function featureHeat(engines: Engines, features: number, isLogistic: boolean): Heat {
  const random = seeded(20_000_003 + features);
  const rows = new Float64Array(featureRows * features).map(() => 2 * random() - 1);
  const x = Array.from({ length: features }, (_, j) =>
    new Float64Array(featureRows).map((_, i) => rows[i * features + j]),
  );
  const y = x[0].map((first, i) => {
    const score = 2 * first - x[1][i] + 6 * (random() - 0.5);
    return isLogistic ? +(score > 0) : score;
  });
  const ours = backends.map((name) => [
    name,
    function* () {
      const model = isLogistic ? 'logistic' : 'line';
      const problem: Problem = yield* engines[name].jobs.problem({ x, y, model });
      try {
        return (yield* problem.jobs.descend({ rate, steps: featureSteps })).loss;
      } finally {
        problem.dispose();
      }
    },
  ]);
  return {
    contenders: { plain: () => descend(rows, y, isLogistic), ...Object.fromEntries(ours) },
    tolerance: 1e-9,
    dispose() {},
  };
}

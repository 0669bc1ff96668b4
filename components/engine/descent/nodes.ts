import { BLOCK } from '../../../assembly/program.js';
import * as at from '../../../assembly/state.js';
import type { JobScope } from '../objective/job.js';
import type { Job } from '../types.js';

/** With fewer points, a pass over them is about as quick as one over the nodes. */
const leastPoints = 3 * BLOCK;
/** The error of the polynomial is about e^(−π·BLOCK / a) for scores within ±a, which here is 1e-15. */
const widestScores = 11;

/** Readies the nodes of assembly/quadrature.ts for a logistic line, where they pay and are not there yet. */
export function* placeNodes(job: JobScope): Job<void> {
  const { objective } = job;
  const { definition, frame, points, core } = objective;
  const { count, variance } = points;
  const isWanted = definition.loss.logistic && definition.form === at.LINE && definition.shortcuts;
  if (!isWanted || count < leastPoints || !variance || objective.steepest) return;
  const [lo, hi] = objective.extentOf(0).map((x) => (x - frame.centres[0]) / frame.spreads[0]);
  const [middle, half] = [lo / 2 + hi / 2, hi / 2 - lo / 2];
  const sums = job.doubles(BLOCK);
  sums.view.fill(0);
  yield* job.inSlices(count, BLOCK / 3, (from, some) =>
    core.kernels.addChebyshev(frame.x.pointer, from, some, middle, half, sums.pointer),
  );
  const cosines = new Float64Array(4 * BLOCK).map((_, i) => Math.cos((Math.PI * i) / 2 / BLOCK));
  const [moments, nodes] = [sums.view, frame.registers.view];
  for (let k = 0; k < BLOCK; k++) {
    let weight = 0;
    for (let j = BLOCK; --j;) weight += moments[j] * cosines[(j * (2 * k + 1)) & (4 * BLOCK - 1)];
    nodes[k] = middle + half * cosines[2 * k + 1];
    nodes[BLOCK + k] = (1 + (2 * weight) / count) / BLOCK;
  }
  objective.steepest = widestScores / half;
}

import * as at from '../../../assembly/state.js';
import { into, outOf, type Objective } from '../objective/objective.js';
import { extent } from '../objective/points.js';
import type { JobScope } from '../objective/job.js';
import type { Best, Job, Line } from '../types.js';
import { Stepper } from '../objective/stepper.js';

/** Least squares in closed form. Where the bottom is a whole line, its point nearest to `near`. */
function leastSquares({ points, definition, frame }: Objective, near?: Line): Best {
  const { meanX, meanY, variance, slope, floor } = points;
  const { fix, loss } = definition;
  let w = slope,
    weight = variance;
  if (fix.b !== undefined) {
    weight += meanX * meanX;
    w = (variance * slope + meanX * (meanY - fix.b)) / weight;
  }
  if (!weight) {
    const x = frame.slots[at.MEAN_X],
      from = near && into(frame, near);
    w = from ? from.w + (x * (meanY - from.b - from.w * x)) / (1 + x * x) : 0;
  }
  w = fix.w ?? w;
  const miss = fix.b === undefined ? 0 : fix.b + w * meanX - meanY;
  return {
    w,
    b: fix.b ?? meanY - w * meanX,
    loss: (loss.factor ?? 1) * (miss * miss + variance * (w - slope) ** 2 + floor),
    unique: weight > 0 || 'w' in fix,
    certain: true,
  };
}

/** Whether the free parameters can steepen or shift a logistic curve for ever, and always gain. */
function isSeparable({
  points: { x, y, variance, meanX },
  definition: { fix },
}: Objective): boolean {
  const [leastYes, mostYes] = extent(x.view, y.view, 0);
  const [leastNo, mostNo] = extent(x.view, y.view, 1);
  if ('b' in fix) {
    const canTurn = !('w' in fix) && !!(variance || meanX);
    return canTurn && ((mostNo <= 0 && leastYes >= 0) || (mostYes <= 0 && leastNo >= 0));
  }
  if ('w' in fix || !variance) return leastYes > mostYes || leastNo > mostNo;
  return mostNo <= leastYes || mostYes <= leastNo;
}

/**
 * The minimum that a search from `start` finds, in the stepper's units; `null` where the loss falls
 * for ever. A nudge along each axis, with the other at its best, shows a flat bottom or a false one.
 */
export function* settle(
  job: JobScope,
  stepper: Stepper,
  start: Line,
): Job<Best | null | undefined> {
  const { formula, core } = stepper.objective;
  for (let attempt = 0; attempt < 8; attempt++) {
    const units = stepper.start(start, core.kernels.minimize).slice(at.UNIT_W, at.UNIT_B + 1);
    const status = yield* stepper.walk(job, 2);
    if (status !== at.STEPPED) return status === at.UNBOUNDED ? null : undefined;
    const { w, b, loss } = stepper.latest;
    let lowest = { w, b, loss },
      unique = true;
    for (let side = 0; side < 4; side++) {
      const axis = side >> 1,
        unit = units[axis];
      if (!unit) continue;
      const nudge =
        (side & 1 ? -1 : 1) * (formula ? 1e-3 * (unit + Math.abs(axis ? b : w)) : 1e-5 * unit);
      stepper.start(axis ? { w, b: b + nudge } : { w: w + nudge, b })[at.UNIT_W + axis] = 0;
      const outcome = yield* stepper.walk(job, 2);
      if (outcome === at.UNBOUNDED) return null;
      if (outcome !== at.STEPPED) continue;
      const [nudged, found] = stepper.row(2);
      const noise = 1e-13 * Math.abs(loss) + 1e-9 * Math.abs(nudged - loss);
      if (found < lowest.loss - noise) lowest = stepper.latest;
      if (found <= loss + noise) unique = false;
    }
    if (lowest.loss === loss) return { w, b, loss, unique, certain: !formula };
    start = lowest;
  }
}

/** In the data's units. Only a formula, or a bottom that is not one point, depends on `near`. */
export function* findBest(job: JobScope, near?: Line): Job<Best | undefined> {
  const { objective } = job;
  const { points, definition, formula } = objective;
  const { fix } = definition;
  if (!points.count && !definition.landscape) return;
  if (objective.squared) return leastSquares(objective, near);
  if (formula) {
    const { searched } = objective;
    const key = `${near?.w} ${near?.b}`;
    if (searched.size > 16) searched.clear();
    if (!searched.has(key))
      searched.set(key, yield* formula.findBest(job, near && { ...near, ...fix }));
    const best = searched.get(key);
    return best && { ...best };
  }
  if (objective.best === undefined && definition.loss.logistic) {
    if (isSeparable(objective)) objective.best = null;
    yield* job.spend(2 * points.count);
  }
  if (objective.best === null) return;
  if (objective.best && (objective.best.unique || !near)) return { ...objective.best };

  // In standard units the two parameters hardly interact, and nothing cancels far from zero.
  const centre = 'b' in fix ? 0 : points.meanX;
  const spread = Math.sqrt(points.variance + (points.meanX - centre) ** 2) || 1;
  const stepper = new Stepper(objective, job, 2, objective.frameIn({ centre, spread }, job));
  yield* job.spend(points.count);
  const start = near ?? (definition.loss.logistic ? { w: 0, b: 0 } : leastSquares(objective));
  const found = yield* settle(job, stepper, into(stepper.frame, { ...start, ...fix }));
  const best = found && { ...found, ...outOf(stepper.frame, found), ...fix };
  if (!near) objective.best = best ?? null;
  return best ? { ...best } : undefined;
}

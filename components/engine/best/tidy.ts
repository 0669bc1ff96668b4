import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import * as at from '../../../assembly/state.js';
import type { Best, Job } from '../types.js';

/** A slope or an intercept that the rounding of the data could account for is 0. */
function tidyLine({ objective }: JobScope, best: Best): Best {
  const { meanX, variance } = objective.points;
  const { w, b } = best;
  const rounding = 32 * Number.EPSILON;
  const lift = rounding * (objective.sizeOfY + Math.abs(w * meanX));
  if (objective.free.length < 2) {
    const name = objective.free[0] ? 'b' : 'w';
    const lever = name === 'b' ? 1 : Math.sqrt(variance + meanX ** 2);
    return objective.free.length && lever && Math.abs(best[name]) * lever <= lift
      ? { ...best, [name]: 0 }
      : best;
  }
  if (!variance) return best;
  // Rounding x tilts the line too, by as much as the points are scattered about it.
  // That is allowed for only as far as the loss cannot tell.
  const scatter =
    Math.min((rounding * Math.abs(meanX)) / Math.sqrt(variance), 1e-7) * objective.deviationY;
  const tilt = (lift + scatter) / Math.sqrt(variance);
  // Either way the line turns about the mean of x, which leaves its loss as it is.
  const line = Math.abs(w) <= tilt ? { w: 0, b: b + w * meanX } : { w, b };
  if (Math.abs(line.b) <= lift) line.b = 0;
  else if (line.w && Math.abs(b) <= tilt * Math.abs(meanX))
    Object.assign(line, { w: w + b / meanX, b: 0 });
  return { ...best, ...line };
}

/** A formula's parameter is 0 if it is tiny for its scale, and the loss cannot tell. */
function* tidyFormula(job: JobScope, best: Best): Job<Best> {
  const { objective } = job;
  for (const place of objective.free) {
    const name = place ? 'b' : 'w';
    if (!best[name] || Math.abs(best[name]) > 1e-9 * objective.frame.slots[at.UNIT_W + place])
      continue;
    const { loss } = yield* new Stepper(objective, job).measure(job, { ...best, [name]: 0 });
    if (loss <= best.loss + objective.noiseAt(best)) best = { ...best, [name]: 0, loss };
  }
  return best;
}

/** A minimum without the traces of rounding, such as 1e-17, that would pass for its values. */
export function* tidy(job: JobScope, found: Best): Job<Best> {
  const best = job.objective.formula ? yield* tidyFormula(job, found) : tidyLine(job, found);
  return { ...best, loss: job.objective.tidyLoss(best.loss) };
}

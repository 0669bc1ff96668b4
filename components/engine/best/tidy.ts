import { into, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';
import type { Minimum, NoMinimum } from './record.js';

/** A search ends within this share of its terms. */
const rounding = 32 * Number.EPSILON;

/** A slope or an intercept that the rounding of the data could account for is 0. */
function tidyLine(objective: Objective, [w, b]: Vector): Vector {
  const { points, free, deviationY } = objective;
  const { meanX, variance } = points;
  const lift = rounding * objective.termsAt([w]);
  if (free.length < 2) {
    const levers = [Math.sqrt(variance + meanX ** 2), 1];
    const isTrace = (value: number, place: number) =>
      free.includes(place) && levers[place] && Math.abs(value) * levers[place] <= lift;
    return [w, b].map((value, place) => (isTrace(value, place) ? 0 : value));
  }
  if (!variance) return [w, b];
  // Rounding x tilts the line too, by as much as the points are scattered about it. That is allowed
  // for only as far as the loss cannot tell.
  const scatter = Math.min((rounding * Math.abs(meanX)) / Math.sqrt(variance), 1e-7) * deviationY;
  const tilt = (lift + scatter) / Math.sqrt(variance);
  // Either way the line turns about the mean of x, which leaves its loss as it is.
  if (Math.abs(w) <= tilt) [w, b] = [0, b + w * meanX];
  if (Math.abs(b) <= lift) return [w, 0];
  return w && Math.abs(b) <= tilt * Math.abs(meanX) ? [w + b / meanX, 0] : [w, b];
}

/** Any other parameter is 0 if it is tiny for its scale, and the loss cannot tell. */
function* tidyValues(job: JobScope, best: Minimum): Job<Vector> {
  const { objective } = job;
  let { values } = best;
  for (const place of objective.free) {
    // Anything larger is more than a search's rounding.
    if (!values[place] || Math.abs(values[place]) > 1e-11 * objective.shrunkScale(place)) continue;
    const trial = values.map((value, other) => (other === place ? 0 : value));
    const { loss } = yield* new Stepper(objective, job).measure(job, into(objective.frame, trial));
    if (loss <= best.loss + objective.noiseAt(best)) values = trial;
  }
  return values;
}

/** A minimum without the traces of rounding, such as 1e-17, that would pass for its values. */
export function* tidy<Found extends Minimum | NoMinimum>(job: JobScope, found: Found): Job<Found> {
  const { objective } = job;
  if (found.failure) return found;
  const values = objective.isPlainLine
    ? tidyLine(objective, found.values)
    : yield* tidyValues(job, found as Minimum);
  return { ...found, values, loss: objective.tidyLoss(found.loss, values) };
}

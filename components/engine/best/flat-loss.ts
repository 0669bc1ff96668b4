import * as at from '../../../assembly/state.js';
import { blankSlots } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';

/** The least loss of a prediction that ignores x, whatever the model and whatever is held. */
export function* flatLoss(job: JobScope): Job<number> {
  const { objective } = job;
  const { loss } = objective.definition;
  const { deviationY, points } = objective;
  if (!deviationY) return 0;
  if (loss.squared) return objective.factor * deviationY ** 2;
  if (objective.flatLoss !== undefined) return objective.flatLoss;
  // The same points under a line whose slope is held at 0.
  const slots = blankSlots(at.LINE, 2, 1, 0);
  for (const slot of [at.COUNT, at.FACTOR, at.DELTA, at.KINKED])
    slots[slot] = objective.frame.slots[slot];
  slots[at.UNIT_B] = deviationY;
  slots[at.B] = loss.logistic ? 0 : points.meanY;
  const stepper = new Stepper(objective, job, 2, { ...objective.frame, slots });
  stepper.start([]);
  yield* stepper.walk(job, 2);
  return (objective.flatLoss = stepper.latest.loss);
}

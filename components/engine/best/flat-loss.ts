import * as at from '../../../assembly/state.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';

/** The least loss of a prediction that ignores x, whatever the model and whatever is held. */
export function* flatLoss(job: JobScope): Job<number> {
  const { objective } = job;
  const { loss } = objective.definition;
  const { deviationY, points } = objective;
  if (!deviationY) return 0;
  if (loss.squared) return (loss.factor ?? 1) * deviationY ** 2;
  if (objective.flatLoss !== undefined) return objective.flatLoss;
  const stepper = new Stepper(objective, job);
  const slots = stepper.start({ w: 0, b: loss.logistic ? 0 : points.meanY });
  slots[at.FORMULA] = slots[at.UNIT_W] = 0;
  slots[at.UNIT_B] = deviationY;
  yield* stepper.walk(job, 2);
  return (objective.flatLoss = stepper.latest.loss);
}

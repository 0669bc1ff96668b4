import * as at from '../../../assembly/state.js';
import { curvatureOf } from '../objective/curvature.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import type { Job, Run } from '../types.js';
import { blewUp, defaultRate, roundRate } from './default-rate.js';
import { judge, openEnded, runOut } from './outcome.js';
import { turnsBack } from './path.js';
import type { Plan } from './plan.js';

/** By default, Newton's method takes the textbook's full steps, unless those would fail. */
function* withGuard(job: JobScope, plan: Plan): Job<Plan> {
  const { objective } = job;
  if (!plan.optimizer.needsCurvature || objective.squared) return plan;
  const guarded = { ...plan, guarded: true };
  if (objective.definition.loss.pieced && !objective.definition.landscape) return guarded;
  if (plan.rate) return plan;
  // It converges within a few dozen steps or never.
  const trial = { ...openEnded(plan), onlyBest: false, steps: 60 };
  const stepper = new Stepper(objective, job, trial.steps + 1);
  const { outcome, reason, length } = yield* runOut(job, stepper, trial, 1);
  const hasStopped = (reason === 'saddle' || reason === 'singular') && !blewUp(stepper);
  const isFine = length ? outcome !== 'oscillating' : hasStopped && objective.definition.landscape;
  return isFine ? plan : guarded;
}

export function* descend(job: JobScope, given: Plan): Job<Run> {
  const { objective } = job;
  const { frame, definition } = objective;
  job.expected ||=
    given.steps * given.stepCost + (objective.squared ? 0 : 200 * objective.passCost);
  const plan = yield* withGuard(job, given);
  const stepper = new Stepper(objective, job, plan.steps + 1);
  let rate = plan.rate ?? (yield* defaultRate(job, plan));
  let ending = yield* judge(job, stepper, plan, rate);
  // A run of many set steps may meet steeper ground than its trial did.
  const mayCut = !plan.rate && !plan.optimizer.rateless;
  const hasFailed = () =>
    (ending.outcome === 'diverged' && ending.reason !== 'undefined') ||
    (objective.formula && blewUp(stepper));
  for (let cuts = 0; mayCut && cuts < 8 && hasFailed(); cuts++) {
    rate = roundRate(rate / 4);
    ending = yield* judge(job, stepper, plan, rate);
  }

  const { [at.LENGTH]: recorded, [at.SEARCHED]: searched } = stepper.state.view;
  const { length = recorded || 1, ...outcome } = ending;
  const rows: Float64Array[] = [];
  for (const row of [0, 1, 2]) {
    rows.push(new Float64Array(stepper.row(row, length)));
    yield* job.spend(3 * length);
  }
  const [w, b, loss] = rows;
  const isPlain = objective.squared && plan.optimizer.hasRateLimit;
  const zigzags = isPlain ? rate * curvatureOf(objective).largest > 1 : turnsBack([w, b, loss]);
  if (definition.scaling !== 'none') {
    const { centre, spread } = frame,
      fixed = definition.fix.w;
    for (let step = 0; step < length; step++) {
      w[step] = fixed ?? w[step] / spread;
      b[step] -= w[step] * centre;
    }
  }
  // The start is there as it was given, even where the loss has no value.
  w[0] = plan.start.w;
  b[0] = plan.start.b;
  if (!recorded) loss[0] = stepper.latest.loss;
  return { w, b, loss, rate, zigzags, ...(searched && { guarded: true }), ...outcome };
}

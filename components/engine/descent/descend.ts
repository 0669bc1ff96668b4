import * as at from '../../../assembly/state.js';
import { curvatureOf } from '../objective/curvature.js';
import { follow, targetNear, type Verdict } from './outcome.js';
import { into } from '../objective/objective.js';
import { turnsBack } from './path.js';
import { launch, type Plan } from './plan.js';
import { defaultRate, roundRate } from './default-rate.js';
import type { JobScope } from '../objective/job.js';
import type { Job, Run } from '../types.js';
import { Stepper } from '../objective/stepper.js';

export function* descend(job: JobScope, plan: Plan): Job<Run> {
  const { objective } = job;
  const { frame, formula, definition } = objective;
  const start = into(frame, plan.start);
  const stepper = new Stepper(objective, job, plan.steps + 1);
  job.expected = plan.steps * plan.stepCost + (objective.squared ? 0 : 200 * objective.passCost);
  // A formula's run is judged by a search from its end, so one from its start may have no use.
  const isSet = formula && plan.exact && plan.rate;
  const target = isSet ? undefined : yield* targetNear(job, formula && start);
  let rate = plan.rate ?? (yield* defaultRate(job, stepper, plan, start, target));
  let verdict: Verdict;
  // No bound on a formula's curvature holds everywhere, so a default rate is proved by its run.
  for (let retries = plan.rate || !target ? 0 : 8; ; rate = roundRate(rate / 4)) {
    launch(stepper, plan, start, rate);
    verdict = yield* follow(job, stepper, plan, rate, target);
    if (verdict.outcome !== 'diverged' || !stepper.row(0).length || !retries--) break;
    // Where the way down leads out of the formula, no rate is small enough.
    if (verdict.reason === 'undefined') retries = Math.min(retries, 1);
  }

  const recorded = stepper.state.view[at.LENGTH];
  const { length = recorded || 1, ...outcome } = verdict;
  const rows: Float64Array[] = [];
  for (const row of [0, 1, 2]) {
    rows.push(new Float64Array(stepper.row(row, length)));
    yield* job.spend(3 * length);
  }
  const [w, b, loss] = rows;
  const isPlain = objective.squared && plan.optimizer.rule === 'batch' && !plan.batchSize;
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
  return { w, b, loss, rate, zigzags, ...outcome };
}

import * as at from '../../assembly/state.js';
import { curvatureOf } from './curvature.js';
import { follow, targetNear, type Verdict } from './follow.js';
import { into } from './objective.js';
import { turnsBack } from './outcome.js';
import { launch, type Plan } from './plan.js';
import { defaultRate, roundRate } from './rate.js';
import type { Task } from './task.js';
import type { Job, Run } from './types.js';
import { Walker } from './walker.js';

export function* descend(task: Task, plan: Plan): Job<Run> {
  const { objective } = task;
  const { frame, formula, settings } = objective;
  const start = into(frame, plan.start);
  const walker = new Walker(objective, task, plan.steps + 1);
  task.expected = plan.steps * plan.stepCost + (objective.squared ? 0 : 200 * objective.passCost);
  // A formula's run is judged by a search from its end, so one from its start may have no use.
  const isSet = formula && plan.exact && plan.rate;
  const target = isSet ? undefined : yield* targetNear(task, formula && start);
  let rate = plan.rate ?? (yield* defaultRate(task, walker, plan, start, target));
  let verdict: Verdict;
  // No bound on a formula's curvature holds everywhere, so a default rate is proved by its run.
  for (let retries = plan.rate || !target ? 0 : 8; ; rate = roundRate(rate / 4)) {
    launch(walker, plan, start, rate);
    verdict = yield* follow(task, walker, plan, rate, target);
    if (verdict.outcome !== 'diverged' || !walker.row(0).length || !retries--) break;
    // Where the way down leads out of the formula, no rate is small enough.
    if (verdict.reason === 'undefined') retries = Math.min(retries, 1);
  }

  const recorded = walker.state.view[at.LENGTH];
  const { length = recorded || 1, ...outcome } = verdict;
  const rows: Float64Array[] = [];
  for (const row of [0, 1, 2]) {
    rows.push(new Float64Array(walker.row(row, length)));
    yield* task.spend(3 * length);
  }
  const [w, b, loss] = rows;
  const isPlain = objective.squared && plan.optimizer.rule === 'batch' && !plan.batchSize;
  const zigzags = isPlain ? rate * curvatureOf(objective).largest > 1 : turnsBack([w, b, loss]);
  if (settings.scaling !== 'none') {
    const { centre, spread } = frame,
      fixed = settings.fix.w;
    for (let step = 0; step < length; step++) {
      w[step] = fixed ?? w[step] / spread;
      b[step] -= w[step] * centre;
    }
  }
  // The start is there as it was given, even where the loss has no value.
  w[0] = plan.start.w;
  b[0] = plan.start.b;
  if (!recorded) loss[0] = walker.latest.loss;
  return { w, b, loss, rate, zigzags, ...outcome };
}

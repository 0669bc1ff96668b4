import * as at from '../../../assembly/state.js';
import { curvatureOf } from '../objective/curvature.js';
import { withNames } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import type { Job, Run } from '../types.js';
import { blewUp, defaultRate, roundRate } from './default-rate.js';
import { hasRates, stepperFor } from './launch.js';
import { judge, openEnded, runOut, type Ending } from './outcome.js';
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
  const stepper = stepperFor(objective, job, trial);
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
  const stepper = stepperFor(objective, job, plan);
  let [rate, ending] = plan.rate ? [plan.rate] : yield* defaultRate(job, plan, stepper);
  ending ??= yield* judge(job, stepper, plan, rate);
  // A run of many set steps may meet steeper ground than its trial did.
  const mayCut = !plan.rate && !plan.optimizer.rateless;
  const hasFailed = ({ outcome, reason }: Ending) =>
    (outcome === 'diverged' && reason !== 'undefined') || (objective.formula && blewUp(stepper));
  // Eight quarters is a rate 65,000 times smaller, past any misjudged curvature.
  for (let cuts = 0; mayCut && cuts < 8 && hasFailed(ending); cuts++) {
    rate = roundRate(rate / 4);
    ending = yield* judge(job, stepper, plan, rate);
  }

  const { [at.LENGTH]: recorded, [at.SEARCHED]: searched } = stepper.state.view;
  const { length = recorded || 1, ...outcome } = ending;
  const { names, held } = definition;
  const rows: Float64Array[] = [];
  for (let row = 0; row <= names.length; row++) {
    rows.push(new Float64Array(stepper.row(row, length)));
    yield* job.spend(3 * length);
  }
  const loss = rows.shift()!;
  const isPlain = objective.squared && plan.optimizer.hasRateLimit && !plan.schedule;
  const zigzags = isPlain ? rate * curvatureOf(objective).largest > 1 : turnsBack({ rows, loss });
  if (definition.scaling !== 'none') {
    const intercepts = rows.at(-1)!;
    frame.centres.forEach((centre, place) => {
      const [row, spread, fixed] = [rows[place], frame.spreads[place], held[place]];
      for (let step = 0; step < length; step++)
        intercepts[step] -= (row[step] = fixed ?? row[step] / spread) * centre;
    });
  }
  // The start is there as it was given, even where the loss has no value.
  rows.forEach((row, place) => (row[0] = plan.start[place]));
  if (!recorded) loss[0] = stepper.loss;
  const run = { ...withNames(names, rows), loss, rate, zigzags, ...outcome };
  if (hasRates(plan))
    Object.assign(run, { rates: stepper.row(names.length + 1, length - 1).slice() });
  return searched ? { ...run, guarded: true } : run;
}

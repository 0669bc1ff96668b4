import { curvatureOf, largestCurvature } from '../objective/curvature.js';
import type { JobScope } from '../objective/job.js';
import { into, type Vector } from '../objective/frame.js';
import { extent } from '../objective/points.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';
import { stepperFor } from './launch.js';
import { isLevel, runOut, targetNear, type Ending, type Target } from './outcome.js';
import { distance } from './path.js';
import type { Plan } from './plan.js';

/** Rounded to one digit, so that it reads well and holds still while a point is dragged. */
export const roundRate = (rate: number): number =>
  rate > 0 && rate < Infinity ? +rate.toPrecision(1) : 0.1;

/** The second derivative that a formula's rate has to allow for. `stepper` has measured the start. */
function* formulaCurvature(job: JobScope, stepper: Stepper, best?: Target): Job<number> {
  const { latest: start } = stepper;
  // Where the loss is straight, a step should still be a small part of the way.
  const way = Math.max(distance(start.values, best?.values), 0.1 * distance(start.values)) || 1;
  const bends = [
    yield* largestCurvature(job, start.values),
    (2 * Math.hypot(...start.gradient)) / way,
  ];
  const here = Math.max(0, ...bends.filter(Number.isFinite));
  const there = best ? yield* largestCurvature(job, best.values) : 0;
  // A minimum on the formula's edge, as of sqrt(w), may be all but infinitely steep.
  const most = isLevel(stepper, start.loss, best) ? Infinity : 1e4 * here;
  const least = (0.01 * Math.abs(start.loss - (best?.loss ?? 0))) / way ** 2 || 0;
  return Math.max(here, there < most ? there : 0, least) || 1;
}

/** A rate from the curvature. It is safe for a line, whose curvature has a bound. */
export function* estimateRate(
  job: JobScope,
  { optimizer, batchSize }: Plan,
  start: Vector,
  best?: Target,
): Job<number> {
  const { objective } = job;
  const { formula, definition } = objective;
  const stepper = new Stepper(objective, job);
  const { loss } = yield* stepper.measure(job, start);
  const bend = definition.loss.bend(best?.loss ?? 0, loss, definition.delta);
  const curvature = formula
    ? yield* formulaCurvature(job, stepper, best)
    : curvatureOf(objective, bend).largest;
  // A start at the best fit still needs a length to step by.
  const excess = Math.max(loss - (best?.loss ?? 0), definition.landscape ? 0 : 0.01 * loss) || 1;
  const batchCurvature = () =>
    (formula
      ? 3 * curvature
      : bend *
        (definition.loss.summed ? objective.points.count : 1) *
        (Math.hypot(...objective.furthest) ** 2 + 1)) / batchSize;
  return roundRate(
    optimizer.rate({ curvature, batchCurvature, reach: Math.sqrt((2 * excess) / curvature) }),
  );
}

/** Whether a run went above twice the loss that it started with. */
export function blewUp(stepper: Stepper): boolean {
  const loss = stepper.row(0);
  return (
    extent(loss)[1] >
    loss[0] +
      Math.abs(loss[0]) +
      stepper.objective.noiseAt({ values: stepper.objective.scales, loss: loss[0] })
  );
}

/**
 * The rate of a plan that names none. It does not depend on the plan's number of steps. Where the run
 * that proves it is the plan's own, that is left in `own`, and its ending is given too.
 */
export function* defaultRate(
  job: JobScope,
  plan: Plan,
  own: Stepper,
): Job<[rate: number, ending?: Ending]> {
  const { objective } = job;
  const { formula, definition, frame } = objective;
  if (plan.optimizer.rateless) return [1];
  const start = into(frame, plan.start);
  if (!formula) return [yield* estimateRate(job, plan, start, yield* targetNear(job))];
  const rates = (objective.rates ??= new Map());
  const key = JSON.stringify([
    plan.name,
    start,
    plan.momentum,
    plan.batchSize,
    plan.seed,
    plan.schedule?.code,
    plan.schedule?.registers.filter(Boolean),
  ]);
  if (rates.has(key)) return [rates.get(key)!];

  // No bound on a formula's curvature holds everywhere, so its rate is proved by a run.
  let rate = yield* estimateRate(job, plan, start, yield* targetNear(job, start));
  const trial = {
    ...plan,
    onlyBest: false,
    exact: false,
    steps: plan.affordable,
  };
  const isOwn = !plan.exact && !plan.onlyBest && plan.steps === trial.steps;
  const stepper = isOwn ? own : stepperFor(objective, job, trial);
  let proof: Ending | undefined;
  const shouldSettle =
    plan.optimizer.hasRateLimit && !definition.loss.pieced && !formula.hasCorners;
  // The cuts grow, so that these few span every magnitude.
  for (
    let cuts = 0;
    cuts < 24 && rate > 1e-290;
    rate = roundRate(rate / 4 ** Math.max(++cuts - 2, 1))
  ) {
    const ending = yield* runOut(job, stepper, trial, rate);
    const { outcome, reason } = ending;
    const [first, last] = [stepper.row(0)[0], stepper.row(0).at(-1)!];
    // A lower rate may not help with these: the way down may really lead out, or onto a plateau.
    const mayHelp =
      (outcome === 'diverged' && reason === 'undefined') ||
      (outcome === 'oscillating' && shouldSettle) ||
      (reason === 'saddle' && last < first && !definition.landscape);
    if (blewUp(stepper) || (mayHelp ? cuts < 3 : outcome === 'diverged')) continue;
    if (isOwn) proof = ending;
    break;
  }
  if (rates.size > 16) rates.clear(); // More than a page's players.
  rates.set(key, rate);
  return [rate, proof];
}

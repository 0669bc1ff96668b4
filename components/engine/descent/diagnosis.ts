// Finds why a run fails by experiment, so that no cause is named, and no advice given, unchecked.
import { findBest } from '../best/best.js';
import type { Compile } from '../formula/index.js';
import { byName, type Vector } from '../objective/frame.js';
import { runJob, type JobScope } from '../objective/job.js';
import { thinned } from '../objective/load.js';
import type { Objective } from '../objective/objective.js';
import { startWith } from '../search/first-start.js';
import type { DescentOptions, Diagnosis, Job, Optimizer, Run } from '../types.js';
import { causeOf } from './cause.js';
import { Experiments, type Change } from './experiments.js';
import { nearEnough } from './outcome.js';
import { readPlan, suits, type Plan } from './plan.js';

type Cause = Diagnosis['cause'];
/** Changes to try, and the cause that they prove if one of them helps. */
type Hypothesis = [changes: Change[], proves?: Cause];

/** The optimizers worth suggesting, the simplest first. */
const alternatives: Optimizer[] = ['batch', 'momentum', 'adam', 'newton', 'coordinate'];
/** No number of steps would get past these. */
const deadEnds: Cause[] = [
  'diverging',
  'undefined-start',
  'undefined-step',
  'level',
  'local-minimum',
  'corner',
  'singular',
  'no-minimum',
];

/** Shares of the rate: a schedule that leaves less may be why a run falls short, or has stopped it. */
const [faded, spent] = [0.1, 1e-9];

const rounded = (value: number, digits: number): number => +value.toPrecision(digits);

/** As `w` and `b` where those are the parameters. */
function asStart({ definition: { names } }: Objective, values: Vector): Change {
  const start = byName(names, values);
  return names.join() === 'w,b' ? start : { start, w: undefined, b: undefined };
}

/** Ways to do without a schedule that has left the run too little of its rate. */
function withoutSchedule({ schedule }: Plan, { rate, rates }: Run): Change[] {
  const left = schedule && rates?.length ? rates.at(-1)! / rate : 1;
  if (left > faded) return [];
  // Under a schedule that has stopped the run, the rate may have been chosen too high to keep.
  return [
    { schedule: undefined },
    ...(left < spent ? [{ schedule: undefined, rate: undefined }] : []),
  ];
}

/** Every change that could be suggested, in round numbers. */
function changesFor(
  objective: Objective,
  plan: Plan,
  rate: number,
  usualRate: number,
  best: Vector,
) {
  const { points, definition } = objective;
  const rates = (...factors: number[]): Change[] => {
    const isRightWay = (other: number) =>
      other > 0 && other < Infinity && (other - rate) * (factors[0] - 1) > 0;
    if (plan.optimizer.rateless) return isRightWay(usualRate) ? [{ rate: undefined }] : [];
    const all = [
      usualRate,
      ...factors.map((factor) => rounded(factor * rate, factor === 0.5 ? 2 : 1)),
    ];
    return [...new Set(all)].filter(isRightWay).map((other) => ({ rate: other }));
  };
  // Ever nearer to the best, but never so near that there is no way left to go.
  const nearBest = [0.7, 0.9, 0.99, 0.999].map((share, index) =>
    best.map(
      (value, place) =>
        definition.held[place] ??
        rounded(value ? share * value : (1 - share) * objective.scales[place], index + 1),
    ),
  );
  const starts = objective.formula
    ? [startWith(objective), ...nearBest].map((start) => asStart(objective, start))
    : [];
  const others = alternatives
    .filter((name) => name !== plan.name && suits(objective, name))
    .map((optimizer): Change => ({ optimizer, rate: undefined }));
  return {
    lower: rates(0.5, 0.2, 0.05, 0.01, 0.001),
    higher: rates(10, 3, 2, 100, 1e4),
    scaled: objective.canStandardize ? [{ scaling: 'standardize', rate: undefined } as const] : [],
    wholeBatch:
      plan.batchSize > 0 && plan.batchSize < points.count ? [{ batchSize: points.count }] : [],
    others,
    starts: starts.flatMap((start): Change[] =>
      plan.rate ? [start, { ...start, rate: undefined }] : [start],
    ),
  };
}

/** A run on this many points takes a twentieth of the time, or less, of one on `manyPoints`. */
const [samplePoints, manyPoints] = [2500, 50_000];

/** Where runs are long, the change that helps on a sample of the points. It is only a hint. */
function* hintFor(
  job: JobScope,
  compile: Compile,
  options: DescentOptions,
  near: Vector,
): Job<Change | undefined> {
  const { objective } = job;
  const { count } = objective.points;
  if (count < manyPoints || objective.constantTime) return;
  const sample = yield* job.include(thinned(objective, samplePoints, { standsFor: count, near }));
  job.hold(sample.scope);
  const found = yield* job.include(
    runJob(sample, diagnose, compile, options, readPlan(sample, compile, options)),
  );
  return found.remedy?.change;
}

/** A hint names a rate where its change asked for the default. */
const isLike = (change: Change, hint: Change): boolean =>
  Object.entries(change).every(([key, value]) =>
    value === undefined
      ? key in hint
      : JSON.stringify(value) === JSON.stringify(Reflect.get(hint, key)),
  );

export function* diagnose(
  job: JobScope,
  compile: Compile,
  options: DescentOptions,
  plan: Plan,
): Job<Diagnosis> {
  const { objective } = job;
  const isSampled = plan.batchSize > 0 && plan.batchSize < objective.points.count;
  job.expected = 20 * plan.affordable * plan.stepCost;
  const best = yield* findBest(job);
  const given = { ...options, start: undefined, ...asStart(objective, plan.start) };
  const experiments = new Experiments(job, compile, given, best?.loss ?? NaN);
  const run = yield* experiments.run({});
  if (run.outcome === 'converged') return { cause: causeOf(run, isSampled) };

  // What would become of it, if it were not stopped.
  const isCut = plan.exact && plan.steps < plan.affordable && run.outcome === 'unfinished';
  const fate = isCut ? yield* experiments.run({ steps: undefined }) : run;
  const isDeadEnd = deadEnds.includes(causeOf(fate, isSampled));
  const cause = causeOf(isDeadEnd ? fate : run, isSampled);
  if (!best) return { cause };
  // From so near, getting 10,000 times as close may take for ever, and would gain nothing.
  const isAsGood = (loss: number) =>
    loss - best.loss <= nearEnough * Math.abs(best.loss) || !objective.tidyLoss(loss);
  if (!isDeadEnd && !objective.definition.landscape && run.loss.every(isAsGood))
    return { cause: 'starts-at-best' };

  const usualRate = (yield* experiments.run({ rate: undefined, steps: 0 }, true)).rate;
  const { lower, higher, scaled, wholeBatch, others, starts } = changesFor(
    objective,
    plan,
    run.rate,
    usualRate,
    best.values,
  );
  const toBeat = experiments.benchmarkOf(isDeadEnd ? fate : run);
  if (fate.outcome === 'converged') toBeat.steps = fate.loss.length - 1;
  // A reader will wait for ten times as many.
  const steps = isCut ? fate.loss.length - 1 : Math.min(10 * plan.steps, plan.longest);

  let hypotheses: Hypothesis[];
  if (['diverging', 'undefined-step', 'bouncing', 'jitter'].includes(cause))
    hypotheses = [[[...wholeBatch, ...lower]], [scaled], [others]];
  else if (cause === 'corner' || cause === 'singular') hypotheses = [[scaled], [others], [starts]];
  else if (isDeadEnd) hypotheses = [[starts], [others]];
  else {
    const byRate: Hypothesis[] = [
      [higher, 'low-rate'],
      [lower, 'high-rate'],
    ];
    const longer: Hypothesis = [steps > plan.steps ? [{ steps }] : [], 'few-steps'];
    const unscheduled: Hypothesis = [withoutSchedule(plan, fate), 'schedule'];
    if (fate.outcome === 'converged')
      hypotheses = cause === 'valley' ? [[scaled], ...byRate] : byRate;
    else if (cause === 'valley')
      hypotheses = [[scaled], unscheduled, [others], ...byRate, longer, [starts]];
    else hypotheses = [unscheduled, ...byRate, longer, [scaled], [wholeBatch], [others], [starts]];
  }
  const hint = yield* hintFor(job, compile, { ...given, rate: run.rate }, best.values);
  const hinted = hypotheses.map(([changes, proves]): Hypothesis => [
    changes.filter((change) => hint && isLike(change, hint)),
    proves,
  ]);
  for (const [changes, proves = cause] of [...hinted, ...hypotheses]) {
    const remedy = yield* experiments.best(changes, toBeat);
    if (remedy) return { cause: proves, remedy };
  }
  if (fate.outcome !== 'converged') return { cause };
  return { cause: 'few-steps', remedy: { change: { steps }, convergesAt: steps } };
}

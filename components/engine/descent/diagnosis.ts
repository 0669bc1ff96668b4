// Finds why a run fails by experiment, so that no cause is named, and no advice given, unchecked.
import { findBest } from '../best/best.js';
import { runJob, type JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { optimizerTraits } from '../names.js';
import type { DescentOptions, Diagnosis, Job, Optimizer, Remedy, Run } from '../types.js';
import { causeOf } from './cause.js';
import { descend } from './descend.js';
import { finalLoss } from './path.js';
import { readPlan, suits } from './plan.js';

type Change = Remedy['change'];

/** A change helps if it leaves this share of the way to go, or needs this share of the steps. */
const closer = 1 / 4;
const quicker = 1 / 1.8;
/** The simplest first. */
const otherOptimizers: Optimizer[] = ['batch', 'momentum', 'adam', 'newton', 'coordinate'];

const digits = (value: number, count: number): number => +value.toPrecision(count);

/** Changed copies of one run. */
class Experiments {
  /** What a change has to beat: a number of steps to converge, or else the loss left above the best. */
  stepsToBeat = Infinity;
  lossToBeat = 0;
  #standardized?: Objective;

  constructor(
    private readonly job: JobScope,
    private readonly options: DescentOptions,
    private readonly least: number,
  ) {}

  *run({ scaling, ...change }: Change): Job<Run> {
    const { job } = this;
    const objective = scaling
      ? (this.#standardized ??= job.objective.standardized(job))
      : job.objective;
    const running = runJob(objective, descend, readPlan(objective, { ...this.options, ...change }));
    try {
      for (;;) {
        const step = running.next();
        yield* job.spend(step.done ? 25 * step.value.loss.length + 1e4 : job.slice);
        if (step.done) return step.value;
      }
    } finally {
      running.return(undefined as never);
    }
  }

  excess(run: Run): number {
    return run.outcome === 'diverged' ? Infinity : finalLoss(run.loss) - this.least;
  }

  /** The first of some changes that converges, or else the one that ends closest, if that is a help. */
  *best(changes: Change[], mustConverge = false): Job<Remedy | undefined> {
    const { steps } = this.options;
    let closest: Remedy | undefined,
      least = closer * this.lossToBeat;
    for (const asked of changes) {
      const open = yield* this.run({ steps: undefined, ...asked });
      // A default rate is named, so that the reader gets the one that was tried.
      const isRated = !optimizerTraits(asked.optimizer ?? this.options.optimizer ?? 'batch')
        .rateless;
      const change = {
        ...asked,
        ...('rate' in asked && isRated && !asked.scaling && { rate: open.rate }),
      };
      const isSet = steps !== undefined && !asked.steps;
      if (open.outcome === 'converged' && !open.reason) {
        const convergesAt = open.loss.length - 1;
        if (convergesAt > quicker * this.stepsToBeat) continue;
        const fits =
          !isSet || (convergesAt <= steps && (yield* this.run(change)).outcome === 'converged');
        return { change: fits ? change : { ...change, steps: convergesAt }, convergesAt };
      }
      if (mustConverge || this.stepsToBeat < Infinity) continue;
      const left = this.excess(isSet ? yield* this.run(change) : open);
      if (left < least) [closest, least] = [{ change }, left];
    }
    return closest;
  }
}

/** Round numbers ever nearer to the best, after the start that the formula would have by default. */
function* otherStarts(job: JobScope): Job<Change[]> {
  const best = yield* findBest(job);
  const near = best
    ? [1, 2, 4].map((count) => ({ w: digits(best.w, count), b: digits(best.b, count) }))
    : [];
  const starts = [job.objective.startWith(), ...near].map((start) => ({
    ...start,
    ...job.objective.definition.fix,
  }));
  return starts.flatMap((start) => [start, { ...start, rate: undefined }]);
}

export function* diagnose(job: JobScope, given: DescentOptions): Job<Diagnosis> {
  const { objective } = job;
  const plan = readPlan(objective, given);
  job.expected = 20 * plan.affordable * plan.stepCost;
  const options = { ...given, ...plan.start };
  const best = yield* findBest(job);
  const trials = new Experiments(job, options, best?.loss ?? NaN);
  const run = yield* trials.run({});
  const isSampled = plan.batchSize > 0 && plan.batchSize < objective.points.count;
  if (run.outcome === 'converged') return { cause: causeOf(run, isSampled) };

  // What would become of it, if it were not stopped.
  const isCut = plan.exact && plan.steps < plan.affordable && run.outcome === 'unfinished';
  const fate = isCut ? yield* trials.run({ steps: undefined }) : run;
  const isDoomed =
    fate.outcome === 'diverged' ||
    !['unknown', 'valley', 'jitter', 'bouncing', 'converged'].includes(causeOf(fate, isSampled));
  const cause = causeOf(isDoomed ? fate : run, isSampled);
  if (cause === 'no-minimum' || !best) return { cause };
  trials.lossToBeat =
    Math.min(trials.excess(run), isDoomed ? run.loss[0] - best.loss : Infinity) ||
    (isDoomed ? Infinity : 0);
  if (fate.outcome === 'converged') trials.stepsToBeat = fate.loss.length - 1;

  const isRated = !plan.optimizer.rateless;
  const usual = (yield* trials.run({ rate: undefined, steps: 0 })).rate;
  const rates = (factors: number[]): Change[] => {
    const all = [
      usual,
      ...factors.map((factor) => digits(factor * run.rate, factor > 0.4 && factor < 2 ? 2 : 1)),
    ];
    const isRightWay = (rate: number) =>
      rate > 0 && rate < Infinity && (rate - run.rate) * (factors[0] - 1) > 0;
    if (!isRated) return isRightWay(usual) ? [{ rate: undefined }] : [];
    return [...new Set(all)].filter(isRightWay).map((rate) => ({ rate }));
  };
  const lower = rates([0.5, 0.2, 0.05, 0.01, 0.001]),
    higher = rates([10, 3, 2, 100, 1e4]);
  const scaled: Change[] = objective.canStandardize
    ? [{ scaling: 'standardize', rate: undefined }]
    : [];
  const wholeBatch: Change[] = isSampled ? [{ batchSize: objective.points.count }] : [];
  const others = otherOptimizers
    .filter((name) => name !== plan.name && suits(objective, name))
    .map((optimizer): Change => ({ optimizer, rate: undefined }));

  /** Tries each group in turn. A group with a cause of its own is also the evidence for it. */
  function* firstOf(groups: [Change[], Diagnosis['cause']?][]): Job<Diagnosis | undefined> {
    for (const [changes, shown = cause] of groups) {
      const remedy = yield* trials.best(changes);
      if (remedy) return { cause: shown, remedy };
    }
  }

  let found: Diagnosis | undefined;
  if (['diverging', 'undefined-step', 'bouncing', 'jitter'].includes(cause)) {
    found = yield* firstOf([[[...wholeBatch, ...lower]], [scaled], [others]]);
  } else if (cause === 'corner' || cause === 'singular') {
    found = yield* firstOf([[scaled], [others]]);
  } else if (isDoomed) {
    const starts = yield* otherStarts(job);
    found = yield* firstOf([
      [starts],
      [
        starts
          .map((start) => ({ ...start, optimizer: 'newton', rate: undefined }) as Change)
          .filter(() => suits(objective, 'newton')),
      ],
    ]);
  } else {
    const inValley: [Change[], Diagnosis['cause']][] =
      cause === 'valley' ? [[scaled, 'valley']] : [];
    const isNarrow = cause === 'valley' && fate.outcome !== 'converged';
    found = yield* firstOf([
      ...inValley,
      ...(isNarrow ? [[others] as [Change[]]] : []),
      [higher, 'low-rate'],
      [lower, 'high-rate'],
    ]);
    if (!found && fate.outcome === 'converged') {
      const steps = fate.loss.length - 1;
      return { cause: 'few-steps', remedy: { change: { steps }, convergesAt: steps } };
    }
    const more = isCut ? fate.loss.length - 1 : Math.min(10 * plan.steps, 1e6);
    found ??= yield* firstOf([
      [more > plan.steps ? [{ steps: more }] : [], 'few-steps'],
      [scaled],
      [wholeBatch],
      [isNarrow ? [] : others],
    ]);
  }
  return found ?? { cause };
}

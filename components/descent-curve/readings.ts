// Solves a problem again at other degrees, penalties or rates.
import { parameterNames } from '../engine/names.js';
import type {
  DescentOptions,
  Job,
  ParameterSet,
  Problem,
  ProblemOptions,
} from '../engine/types.js';
import { lineAt, perName, valueIn } from '../scene/parameters.js';
import { measuringOptions } from '../scene/problem-settings.js';
import type { Ready } from '../scene/snapshot.js';
import type { CurveAgainst, CurveOf } from './schema.js';

export interface Experiment extends Pick<Ready, 'engine' | 'options' | 'training' | 'test'> {
  against: Exclude<CurveAgainst, 'step'>;
  of: CurveOf;
  /** The descent, where one is run. */
  descent?: DescentOptions;
}

/** What came of one value. A part is absent where it has no meaning, or no fit was found. */
export interface Reading {
  loss?: number;
  testLoss?: number;
  /** In scaled units, which are those of the penalty. */
  parameters?: ParameterSet;
  steps?: number;
}

/** Runs a job on a problem of its own. */
export function* using<Result>(
  { engine }: Pick<Ready, 'engine'>,
  options: ProblemOptions,
  job: (problem: Problem) => Job<Result>,
): Job<Result> {
  const problem = yield* engine.jobs.problem(options);
  try {
    return yield* job(problem);
  } finally {
    problem.dispose();
  }
}

const only = (names: readonly string[], line: object = {}): ParameterSet =>
  Object.fromEntries(Object.entries(line).filter(([name]) => names.includes(name)));

function optionsAt({ against, options }: Experiment, value: number): ProblemOptions {
  if (against === 'lambda') return { ...options, lambda: value };
  const atDegree = { ...options, degree: value };
  return { ...atDegree, fix: only(parameterNames(atDegree, 1), options.fix) };
}

/** Problems that only measure a line: on the training points without the penalty, and on the test points. */
interface Measures {
  training?: Problem;
  test?: Problem;
}

/** A lower degree's line is one of a higher degree with its last weights at 0. */
const lossOn = (problem: Problem, line: ParameterSet): number =>
  problem.tidyLoss(problem.loss(perName(problem.parameters, (name) => valueIn(line, name) ?? 0)));

function* read(
  { of, descent }: Experiment,
  problem: Problem,
  { training, test }: Measures,
  rate = descent?.rate,
): Job<Reading> {
  let fit: { parameters: ParameterSet; loss: number } | undefined;
  if (!descent) fit = yield* problem.jobs.best();
  else {
    const start = only(problem.parameters, descent.start);
    const run = yield* problem.jobs.descend({ ...descent, start, rate });
    const last = run.loss.length - 1;
    if (of === 'steps') return run.outcome === 'converged' ? { steps: last } : {};
    // A run that overflowed has no value at its last step.
    if (run.reason !== 'overflow' && run.reason !== 'undefined')
      fit = { parameters: lineAt(run, last), loss: run.loss[last] };
  }
  if (!fit) return {};
  if (of === 'parameters') return { parameters: problem.toScaled(fit.parameters) };
  return {
    loss: training ? lossOn(training, fit.parameters) : problem.tidyLoss(fit.loss),
    testLoss: test && lossOn(test, fit.parameters),
  };
}

/** `values` are in rising order. */
export function* readings(experiment: Experiment, values: readonly number[]): Job<Reading[]> {
  const { engine, options, against, of, training, test } = experiment;
  const measures: Measures = {};
  let same: Problem | undefined;
  try {
    const widest = against === 'degree' ? { ...options, degree: values.at(-1) } : options;
    if (against === 'rate') same = yield* engine.jobs.problem(options);
    else if (of === 'loss' && options.penalty)
      measures.training = yield* engine.jobs.problem(measuringOptions(widest, training));
    if (of === 'loss' && test?.y.length)
      measures.test = yield* engine.jobs.problem(measuringOptions(widest, test));
    const found: Reading[] = [];
    for (const value of values) {
      const job = same
        ? read(experiment, same, measures, value)
        : using(experiment, optionsAt(experiment, value), (own) => read(experiment, own, measures));
      found.push(yield* share(job, found.length, values.length));
      yield found.length / values.length;
    }
    return found;
  } finally {
    for (const problem of [same, measures.training, measures.test]) problem?.dispose();
  }
}

/** One of `count` like jobs, which tells the progress of them all. */
function* share<Result>(job: Job<Result>, done: number, count: number): Job<Result> {
  try {
    for (let step = job.next(); ; step = job.next()) {
      if (step.done) return step.value;
      yield (done + step.value) / count;
    }
  } finally {
    job.return(undefined as never);
  }
}

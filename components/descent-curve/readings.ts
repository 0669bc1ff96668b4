// Solves a problem again at other degrees, penalties or rates.
import { parameterNames } from '../engine/names.js';
import type {
  DescentOptions,
  Job,
  ParameterSet,
  Problem,
  ProblemOptions,
} from '../engine/types.js';
import { mapJob } from '../scene/jobs.js';
import { lineAt, perName, valueIn } from '../scene/parameters.js';
import { measuringOptions } from '../scene/problem-settings.js';
import type { Ready } from '../scene/snapshot.js';
import { withProblem } from '../scene/with-problem.js';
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
  /** There is no fit because a computer's numbers cannot hold it. */
  isInexact?: boolean;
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

/** `degree` leaves out the weights of higher powers. */
function readingOf(
  { of, options }: Experiment,
  problem: Problem,
  { training, test }: Measures,
  { parameters, loss }: { parameters: ParameterSet; loss: number },
  degree?: number,
): Reading {
  if (of === 'parameters') {
    const names =
      degree === undefined ? problem.parameters : parameterNames({ ...options, degree }, 1);
    return { parameters: only(names, problem.toScaled(parameters)) };
  }
  return {
    loss: training ? lossOn(training, parameters) : problem.tidyLoss(loss),
    testLoss: test && lossOn(test, parameters),
  };
}

function* read(
  experiment: Experiment,
  problem: Problem,
  measures: Measures,
  rate = experiment.descent?.rate,
): Job<Reading> {
  const { of, descent } = experiment;
  if (!descent) {
    const best = yield* problem.jobs.best();
    if (best) return readingOf(experiment, problem, measures, best);
    return { isInexact: (yield* problem.jobs.obstacle())?.kind === 'ill-conditioned' };
  }
  const start = only(problem.parameters, descent.start);
  const run = yield* problem.jobs.descend({ ...descent, start, rate });
  const last = run.loss.length - 1;
  if (of === 'steps') return run.outcome === 'converged' ? { steps: last } : {};
  // A run that overflowed has no value at its last step.
  if (run.reason === 'overflow' || run.reason === 'undefined') return {};
  return readingOf(experiment, problem, measures, {
    parameters: lineAt(run, last),
    loss: run.loss[last],
  });
}

/** `values` are in rising order. */
export function* readings(experiment: Experiment, values: readonly number[]): Job<Reading[]> {
  const { engine, options, against, of, training, test, descent } = experiment;
  const built: Problem[] = [];
  const build = (from: ProblemOptions): Job<Problem> =>
    mapJob(engine.jobs.problem(from), (problem) => (built.push(problem), problem));
  try {
    const widest = against === 'degree' ? optionsAt(experiment, values.at(-1)!) : options;
    const same = against === 'rate' ? yield* build(options) : undefined;
    const measures: Measures = {};
    if (of === 'loss' && test?.y.length)
      measures.test = yield* build(measuringOptions(widest, test));
    // This keeps up with a dragged point. What it leaves is solved one degree at a time.
    const whole = against === 'degree' && !descent ? yield* build(widest) : undefined;
    const fits = whole?.fitsByDegree() ?? [];
    const found: Reading[] = [];
    for (const value of values) {
      const fit = fits.at(value);
      if (fit) {
        found.push(readingOf(experiment, whole!, measures, fit, value));
        continue;
      }
      if (!same && of === 'loss' && options.penalty)
        measures.training ??= yield* build(measuringOptions(widest, training));
      const job = same
        ? read(experiment, same, measures, value)
        : withProblem(engine, optionsAt(experiment, value), (own) =>
            read(experiment, own, measures),
          );
      found.push(yield* share(job, found.length, values.length));
      yield found.length / values.length;
    }
    return found;
  } finally {
    for (const problem of built) problem.dispose();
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

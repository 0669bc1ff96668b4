import { findBest, findNearest } from './best/best.js';
import { flatLoss } from './best/flat-loss.js';
import type { Minimum } from './best/record.js';
import {
  fail,
  finite,
  limits,
  oneOf,
  range,
  side,
  someValues,
  valuesIn,
  vector,
  whole,
} from './checks.js';
import { descend } from './descent/descend.js';
import { launch } from './descent/launch.js';
import { arrivalOf } from './descent/outcome.js';
import { readPlan } from './descent/plan.js';
import type { Compile } from './formula/index.js';
import { curvatureOf } from './objective/curvature.js';
import { columnsOf, demandCount } from './objective/definition.js';
import { byName, into, outOf, withNames, type Vector } from './objective/frame.js';
import { finish, runJob, type JobScope } from './objective/job.js';
import { thinned } from './objective/load.js';
import type { Objective } from './objective/objective.js';
import { density, errorSums, predict } from './objective/predictions.js';
import { Stepper } from './objective/stepper.js';
import { need } from './on-demand.js';
import { startWith } from './search/first-start.js';
import { planeOver, readGrid } from './sweep/lattice.js';
import { bestOver, sweepPlane } from './sweep/profile.js';
import { cut, sweepCost } from './sweep/sweep.js';
import type {
  Best,
  DescentOptions,
  Gradient,
  Job,
  Jobs,
  Line,
  Measurement,
  ParameterSet,
  Problem,
  Range,
  AnyParameters,
} from './types.js';

export const loadAnalysis = () => import('./analysis.js');
const analysis = () => need(loadAnalysis);

/** A sweep costs the same wherever it is. */
const anySpan: Range = [0, 1];

function bestFrom(job: JobScope, start?: Vector): Job<Minimum | undefined> {
  job.expected = 300 * job.objective.passCost;
  // A convex loss has one bottom, and the same answer from any start is the steadier one.
  return start && job.objective.formula ? findNearest(job, start) : findBest(job);
}

const published = ({ objective }: JobScope, { values, loss, unique, certain }: Minimum): Best =>
  Object.assign(withNames(objective.definition.names, values), { loss, unique, certain });

function* best(job: JobScope, start?: Vector): Job<Best | undefined> {
  const found = yield* bestFrom(job, start);
  return found && published(job, found);
}

function* statistics(job: JobScope, start?: Vector) {
  const found = yield* bestFrom(job, start);
  return found && (yield* analysis().statisticsOf(job, found));
}

function* outputErrors(job: JobScope, columns: readonly ArrayLike<number>[]) {
  const found = yield* bestFrom(job);
  return found && (yield* analysis().outputErrorsOf(job, found, columns));
}

function* bestIn(job: JobScope, start: Vector, places: number[]) {
  const { values, loss } = yield* bestOver(job, start, places);
  return { point: byName(job.objective.definition.names, values), loss };
}

function* minimaIn(job: JobScope, region: Range[]): Job<Best[]> {
  return (yield* analysis().minima(job, region)).map((found) => published(job, found));
}

/** The public face of an objective. Input is checked when a job is asked for, not when it starts. */
export function problemOn(objective: Objective, compile: Compile): Problem {
  const { core, definition, frame } = objective;
  const { names, held } = definition;
  let measurer: Stepper | undefined;
  const alive = () => (objective.demandAlive(), objective);
  const stepper = () => (measurer ??= new Stepper(objective, objective.scope));
  const read = (at: AnyParameters) => vector(at, names);
  const named = (values: Vector) => byName(names, values) as Line & ParameterSet;
  const planOf = (options?: DescentOptions) => readPlan(alive(), compile, options);
  const heldOrZero = held.map((value) => value ?? 0);
  const planeOf = (grid: Parameters<Jobs['sweep']>[0]) =>
    readGrid(grid, definition, into(frame, heldOrZero));
  const flat = () => (demandCount('parameters', names.length, 2), alive());

  const jobs: Jobs = {
    best: (start) => runJob(alive(), best, start && read(start)),
    statistics: (start) => runJob(alive(), statistics, start && read(start)),
    outputErrors: (x) => runJob(alive(), outputErrors, columnsOf(x)),
    obstacle: () => runJob(alive(), analysis().obstacleOf),
    flatLoss: () => runJob(alive(), flatLoss),
    sweep(grid, into) {
      const plane = planeOf(grid),
        cells = plane.cells * plane.lines;
      if (into && !(into instanceof Float64Array && into.length === cells))
        throw fail('result-wrong-size', { cells });
      return runJob(alive(), sweepPlane, plane, into);
    },
    cut: (from, to, count) => runJob(alive(), cut, read(from), read(to), side('count', count)),
    descend: (options) => runJob(objective, descend, planOf(options)),
    arrival(...ends) {
      const [start, end] = ends.map((at) => ({ values: read(at), loss: lossAt(at) }));
      return runJob(alive(), arrivalOf, start, end);
    },
    diagnose: (options = {}) =>
      runJob(objective, analysis().diagnose, compile, options, planOf(options)),
    bestOver(at, moved) {
      const places = moved.map((name) => names.indexOf(oneOf('names', name, names)));
      return runJob(alive(), bestIn, read(at), places);
    },
    minima: (region) =>
      runJob(
        flat(),
        minimaIn,
        names.map((name) => range(name, Reflect.get(Object(region), name) as Range)),
      ),
    basins: (grid, ends, options) =>
      runJob(alive(), analysis().basins, planeOf(grid), ends.map(read), planOf(options)),
  };

  /** Leaves the slopes in the stepper. */
  function lossAt(first: number | AnyParameters, b?: number): number {
    alive();
    const isPair = typeof first !== 'object' && names.length === 2;
    const values = isPair
      ? [finite(names[0], first), finite(names[1], b!)]
      : read(first as AnyParameters);
    stepper().start(into(frame, values));
    stepper().advance(1, limits.points);
    const { loss } = stepper();
    objective.record.note({ values, loss });
    return loss;
  }

  function measure(first: number | AnyParameters, b?: number): Measurement {
    const loss = lossAt(first, b);
    const scaled = stepper().latest.gradient;
    const gradient = scaled.map((slope, place) => {
      const [centre, spread] = [frame.centres[place], frame.spreads[place] ?? 1];
      return held[place] === undefined
        ? slope * spread + (centre ? scaled.at(-1)! * centre : 0)
        : 0;
    });
    return { loss, gradient: gradient as Gradient, scaledGradient: scaled as Gradient };
  }

  return {
    parameters: Object.freeze(names),
    get summary() {
      const { count, meanX, meanY, variance } = alive().points;
      const x = objective.extentOf(0),
        y = objective.extentOf('y');
      const { deviationY } = objective;
      return { count, meanX, meanY, deviationX: Math.sqrt(variance), deviationY, x, y };
    },
    quadratic: objective.squared && definition.shortcuts,
    jobs,
    measure,
    loss: lossAt,
    gradient: (first: number | AnyParameters, b?: number) => measure(first, b).gradient,
    best: (start) => finish(jobs.best(start)),
    statistics: (start) => finish(jobs.statistics(start)),
    fitsByDegree: () => analysis().fitsByDegree(alive()),
    tidyLoss: (loss) => objective.tidyLoss(loss),
    onUndercut: (listener) => void (objective.record.onUndercut = listener),
    start: (given = {}) => named(startWith(alive(), someValues('start', given, names))),
    sweep: (grid, into) => finish(jobs.sweep(grid, into)),
    sweepCost: (width, height) =>
      sweepCost(objective, planeOver(objective.scales, [0, 1], [anySpan, anySpan], width, height)),
    descend: (options) => finish(jobs.descend(options)),
    curvature() {
      if (!alive().squared) throw fail('not-quadratic');
      return curvatureOf(objective);
    },
    predict: (at, x) => predict(alive(), read(at), columnsOf(x)),
    errorSums: (at) => errorSums(alive(), read(at)).slice(0, 2) as [number, number],
    density: (window) => density(alive(), window),
    batch(step, options) {
      const plan = planOf({ ...options, optimizer: 'sgd', schedule: undefined });
      whole('step', step, 1, limits.steps);
      launch(stepper(), plan, plan.start, 0);
      return new Int32Array(plan.batchSize)
        .map((_, place) => core.kernels.batchPoint(stepper().state.pointer, step - 1, place))
        .filter((point) => point >= 0);
    },
    thinned(count) {
      whole('count', count, 1, limits.points);
      return problemOn(finish(thinned(alive(), count)), compile);
    },
    toScaled: (at) => named(into(frame, valuesIn(at, names) as Vector)),
    fromScaled: (at) => named(outOf(frame, valuesIn(at, names) as Vector)),
    dispose() {
      objective.disposed = true;
      objective.scope.free();
    },
  };
}

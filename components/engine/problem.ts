import { basins, minima } from './basins.js';
import { findBest } from './best.js';
import { fail, limits, line, side, range, whole } from './checks.js';
import { descend } from './descend.js';
import { into, Objective, outOf } from './objective.js';
import { launch, readPlan } from './plan.js';
import { curvatureOf } from './rate.js';
import { density, errorSums, predict, sample } from './readings.js';
import { cut, readGrid, sweep } from './sweep.js';
import { finish, job, type Task } from './task.js';
import type { Gradient, Job, Jobs, Problem } from './types.js';
import { Walker } from './walker.js';

/** Input is checked when a job is asked for, not when it starts. */
function jobsOn(objective: Objective): Jobs {
  const start = <Input extends unknown[], Result>(
    work: (task: Task, ...input: Input) => Job<Result>,
    ...input: Input
  ) => {
    objective.demandAlive();
    return job(objective, (task) => work(task, ...input));
  };
  return {
    best: (near) =>
      start(
        (task, near) => {
          task.expected = 300 * objective.passCost;
          // A line's loss has one bottom, and the same answer from any start is the steadier one.
          return findBest(task, objective.formula && near);
        },
        near && line(near),
      ),
    sweep(given, into) {
      const grid = readGrid(given),
        cells = grid.width * grid.height;
      if (into && !(into instanceof Float64Array && into.length === cells))
        throw fail('result-wrong-size', { cells });
      return start(sweep, grid, into);
    },
    descend: (options) => start(descend, readPlan(objective, options)),
    cut: (from, to, count) => start(cut, line(from), line(to), side('count', count)),
    minima: (region) => start(minima, { w: range('w', region?.w), b: range('b', region.b) }),
    basins: (grid, ends, options) =>
      start(basins, readGrid(grid), ends.map(line), readPlan(objective, options)),
  };
}

/** The public face of an objective. */
export function problemOn(objective: Objective): Problem {
  const { core, settings, formula, frame, points } = objective;
  const jobs = jobsOn(objective);
  const walker = new Walker(objective, objective.scope);
  const alive = () => (objective.demandAlive(), objective);

  const measure: Problem['measure'] = (w, b) => {
    alive();
    walker.start(into(frame, line({ w, b })));
    walker.advance(1, limits.points);
    const { loss, gradient: scaledGradient } = walker.latest;
    const [dw, db] = scaledGradient;
    const gradient: Gradient = [
      'w' in settings.fix ? 0 : dw * frame.spread + (frame.centre && db * frame.centre),
      db,
    ];
    return { loss, gradient, scaledGradient };
  };

  return {
    get summary() {
      const { count, meanX, meanY, variance } = points;
      return {
        count,
        meanX,
        meanY,
        deviationX: Math.sqrt(variance),
        deviationY: objective.deviationY,
        ...objective.extents,
      };
    },
    quadratic: objective.squared && settings.shortcuts,
    jobs,
    measure,
    loss: (w, b) => measure(w, b).loss,
    gradient: (w, b) => measure(w, b).gradient,
    best: (start) => finish(jobs.best(start)),
    sweep: (grid, into) => finish(jobs.sweep(grid, into)),
    descend: (options) => finish(jobs.descend(options)),
    curvature() {
      if (!alive().squared) throw fail('not-quadratic');
      return curvatureOf(objective, settings.loss.bend(0, 0, 0));
    },
    predict: (at, x) => predict(alive(), line(at), x),
    errorSums: (at) => errorSums(alive(), line(at)),
    density: (window) => density(alive(), window),
    batch(step, options) {
      const plan = readPlan(alive(), { ...options, optimizer: 'sgd' });
      whole('step', step, 1, limits.steps);
      launch(walker, plan, plan.start, 0);
      return new Int32Array(plan.batchSize)
        .map((_, place) => core.kernels.batchPoint(walker.state.pointer, step - 1, place))
        .filter((point) => point >= 0);
    },
    thinned(count) {
      alive();
      whole('count', count, 1, limits.points);
      const data = { x: sample(points.x.view, count), y: sample(points.y.view, count) };
      return problemOn(new Objective(core, settings, formula, data, frame));
    },
    toScaled: (at) => into(frame, at),
    fromScaled: (at) => outOf(frame, at),
    dispose() {
      objective.disposed = true;
      objective.scope.free();
    },
  };
}

import { findBest, findNearest } from './best/best.js';
import { flatLoss } from './best/flat-loss.js';
import { fail, limits, line, range, side, whole } from './checks.js';
import { basins, minima } from './descent/basins.js';
import { descend } from './descent/descend.js';
import { diagnose } from './descent/diagnosis.js';
import { launch, readPlan } from './descent/plan.js';
import { curvatureOf } from './objective/curvature.js';
import { finish, runJob, type JobScope } from './objective/job.js';
import { into, Objective, outOf } from './objective/objective.js';
import { sample } from './objective/points.js';
import { density, errorSums, predict } from './objective/predictions.js';
import { Stepper } from './objective/stepper.js';
import { cut, readGrid, sweep, sweepCost } from './objective/sweep.js';
import { startWith } from './search/first-start.js';
import type { Gradient, Jobs, Line, Problem } from './types.js';

function best(job: JobScope, near?: Line) {
  job.expected = 300 * job.objective.passCost;
  // A line's loss has one bottom, and the same answer from any start is the steadier one.
  return near && job.objective.formula ? findNearest(job, near) : findBest(job);
}

/** The public face of an objective. */
export function problemOn(objective: Objective): Problem {
  const { core, definition, formula, frame, points } = objective;
  const stepper = new Stepper(objective, objective.scope);
  const alive = () => (objective.demandAlive(), objective);

  // Input is checked when a job is asked for, not when it starts.
  const jobs: Jobs = {
    best: (near) => runJob(alive(), best, near && line(near)),
    flatLoss: () => runJob(alive(), flatLoss),
    sweep(given, into) {
      const grid = readGrid(given),
        cells = grid.width * grid.height;
      if (into && !(into instanceof Float64Array && into.length === cells))
        throw fail('result-wrong-size', { cells });
      return runJob(alive(), sweep, grid, into);
    },
    cut: (from, to, count) => runJob(alive(), cut, line(from), line(to), side('count', count)),
    descend: (options) => runJob(objective, descend, readPlan(alive(), options)),
    diagnose: (options = {}) => runJob(objective, diagnose, options, readPlan(alive(), options)),
    minima: (region) =>
      runJob(alive(), minima, { w: range('w', region?.w), b: range('b', region.b) }),
    basins: (grid, ends, options) =>
      runJob(objective, basins, readGrid(grid), ends.map(line), readPlan(alive(), options)),
  };

  const measure: Problem['measure'] = (w, b) => {
    alive();
    stepper.start(into(frame, line({ w, b })));
    stepper.advance(1, limits.points);
    const { loss, gradient: scaledGradient } = stepper.latest;
    objective.record.note({ w, b }, loss);
    const [dw, db] = scaledGradient;
    const gradient: Gradient = [
      'w' in definition.fix ? 0 : dw * frame.spread + (frame.centre && db * frame.centre),
      db,
    ];
    return { loss, gradient, scaledGradient };
  };

  return {
    get summary() {
      const { count, meanX, meanY, variance } = alive().points;
      return {
        count,
        meanX,
        meanY,
        deviationX: Math.sqrt(variance),
        deviationY: objective.deviationY,
        ...objective.extents,
      };
    },
    quadratic: objective.squared && definition.shortcuts,
    jobs,
    measure,
    loss: (w, b) => measure(w, b).loss,
    gradient: (w, b) => measure(w, b).gradient,
    best: (start) => finish(jobs.best(start)),
    tidyLoss: (loss) => objective.tidyLoss(loss),
    onUndercut: (listener) => void (objective.record.onUndercut = listener),
    start: (given) => startWith(alive(), given),
    sweep: (grid, into) => finish(jobs.sweep(grid, into)),
    descend: (options) => finish(jobs.descend(options)),
    curvature() {
      if (!alive().squared) throw fail('not-quadratic');
      return curvatureOf(objective);
    },
    predict: (at, x) => predict(alive(), line(at), x),
    errorSums: (at) => errorSums(alive(), line(at)),
    density: (window) => density(alive(), window),
    sweepCost: (width, height) => sweepCost(objective, width, height),
    batch(step, options) {
      const plan = readPlan(alive(), { ...options, optimizer: 'sgd' });
      whole('step', step, 1, limits.steps);
      launch(stepper, plan, plan.start, 0);
      return new Int32Array(plan.batchSize)
        .map((_, place) => core.kernels.batchPoint(stepper.state.pointer, step - 1, place))
        .filter((point) => point >= 0);
    },
    thinned(count) {
      alive();
      whole('count', count, 1, limits.points);
      const data = { x: sample(points.x.view, count), y: sample(points.y.view, count) };
      return problemOn(new Objective(core, definition, formula, data, frame));
    },
    toScaled: (at) => into(frame, at),
    fromScaled: (at) => outOf(frame, at),
    dispose() {
      objective.disposed = true;
      objective.scope.free();
    },
  };
}

import { findBest, findNearest } from './best/best.js';
import { flatLoss } from './best/flat-loss.js';
import { fail, limits, line, whole } from './checks.js';
import { curvatureOf } from './objective/curvature.js';
import type { Exploration } from './exploration.js';
import { into, Objective, outOf } from './objective/objective.js';
import { sample } from './objective/points.js';
import { density, errorSums, predict } from './objective/predictions.js';
import { finish, runJob, type JobScope } from './objective/job.js';
import type { Gradient, Jobs, Line, Problem } from './types.js';
import { Stepper } from './objective/stepper.js';

let explore: ((objective: Objective, stepper: Stepper) => Exploration) | undefined;

/** How exploration.ts joins in, without this file importing it. */
export function provide(exploration: typeof explore): void {
  explore = exploration;
}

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

  const explorer = () => {
    if (!explore) throw fail('not-loaded', { part: 'exploration' });
    return explore(alive(), stepper);
  };

  const jobs: Jobs = {
    best: (near) => runJob(alive(), best, near && line(near)),
    flatLoss: () => runJob(alive(), flatLoss),
    sweep: (...input) => explorer().sweep(...input),
    descend: (options) => explorer().descend(options),
    diagnose: (options) => explorer().diagnose(options),
    cut: (...input) => explorer().cut(...input),
    minima: (region) => explorer().minima(region),
    basins: (...input) => explorer().basins(...input),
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
    start: (given) => alive().startWith(given),
    sweep: (grid, into) => finish(jobs.sweep(grid, into)),
    descend: (options) => finish(jobs.descend(options)),
    curvature() {
      if (!alive().squared) throw fail('not-quadratic');
      return curvatureOf(objective);
    },
    predict: (at, x) => predict(alive(), line(at), x),
    errorSums: (at) => errorSums(alive(), line(at)),
    density: (window) => density(alive(), window),
    batch: (step, options) => explorer().batch(step, options),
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

import { findBest } from './best.js';
import { fail, limits, line, whole } from './checks.js';
import { curvatureOf } from './curvature.js';
import type { Exploration } from './exploration.js';
import { into, Objective, outOf } from './objective.js';
import { density, errorSums, predict, sample } from './readings.js';
import { finish, job, type Task } from './task.js';
import type { Gradient, Jobs, Line, Problem } from './types.js';
import { Walker } from './walker.js';

let explore: ((objective: Objective, walker: Walker) => Exploration) | undefined;

/** How exploration.ts joins in, without this file importing it. */
export function provide(exploration: typeof explore): void {
  explore = exploration;
}

function best(task: Task, near?: Line) {
  task.expected = 300 * task.objective.passCost;
  // A line's loss has one bottom, and the same answer from any start is the steadier one.
  return findBest(task, task.objective.formula && near);
}

/** The public face of an objective. */
export function problemOn(objective: Objective): Problem {
  const { core, settings, formula, frame, points } = objective;
  const walker = new Walker(objective, objective.scope);
  const alive = () => (objective.demandAlive(), objective);

  const explorer = () => {
    if (!explore) throw fail('not-loaded', { part: 'exploration' });
    return explore(alive(), walker);
  };

  const jobs: Jobs = {
    best: (near) => job(alive(), best, near && line(near)),
    sweep: (...input) => explorer().sweep(...input),
    descend: (options) => explorer().descend(options),
    cut: (...input) => explorer().cut(...input),
    minima: (region) => explorer().minima(region),
    basins: (...input) => explorer().basins(...input),
  };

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

// Sweeps and descents, which a figure that only fits a line can leave out of its bundle.
import { basins, minima } from './descent/basins.js';
import { diagnose } from './descent/diagnosis.js';
import { fail, limits, line, range, side, whole } from './checks.js';
import { descend } from './descent/descend.js';
import type { Objective } from './objective/objective.js';
import { launch, readPlan } from './descent/plan.js';
import { provide } from './problem.js';
import { cut, readGrid, sweep } from './objective/sweep.js';
import { runJob } from './objective/job.js';
import type { Jobs, Problem } from './types.js';
import type { Stepper } from './objective/stepper.js';

export type Exploration = Omit<Jobs, 'best' | 'flatLoss'> & Pick<Problem, 'batch'>;

/** Input is checked when a job is asked for, not when it starts. */
const explore = (objective: Objective, stepper: Stepper): Exploration => ({
  sweep(given, into) {
    const grid = readGrid(given),
      cells = grid.width * grid.height;
    if (into && !(into instanceof Float64Array && into.length === cells))
      throw fail('result-wrong-size', { cells });
    return runJob(objective, sweep, grid, into);
  },
  cut: (from, to, count) => runJob(objective, cut, line(from), line(to), side('count', count)),
  descend: (options) => runJob(objective, descend, readPlan(objective, options)),
  diagnose(options = {}) {
    readPlan(objective, options);
    return runJob(objective, diagnose, options);
  },
  minima: (region) =>
    runJob(objective, minima, { w: range('w', region?.w), b: range('b', region.b) }),
  basins: (grid, ends, options) =>
    runJob(objective, basins, readGrid(grid), ends.map(line), readPlan(objective, options)),
  batch(step, options) {
    const plan = readPlan(objective, { ...options, optimizer: 'sgd' });
    whole('step', step, 1, limits.steps);
    launch(stepper, plan, plan.start, 0);
    return new Int32Array(plan.batchSize)
      .map((_, place) => objective.core.kernels.batchPoint(stepper.state.pointer, step - 1, place))
      .filter((point) => point >= 0);
  },
});

/** From now on every problem, old or new, can sweep and descend. */
export const enableExploration = (): void => provide(explore);

import * as at from '../../assembly/state.js';
import { findBest } from './best.js';
import { into } from './objective.js';
import { isGrowing } from './outcome.js';
import { launch, type Plan } from './plan.js';
import { defaultRate } from './rate.js';
import { stepOf } from './sweep.js';
import type { Task } from './task.js';
import type { Best, Grid, Job, Line, Region } from './types.js';
import { Walker } from './walker.js';

/** The local minima in a scaled region. A line's loss has at most one. */
export function* minima(task: Task, region: Region): Job<Best[]> {
  const { formula, frame, passCost } = task.objective;
  task.expected = (formula ? 3000 : 200) * passCost;
  const found = formula ? yield* formula.findMinima(task, region) : [yield* findBest(task)];
  const isWithin = (value: number, [lo, hi]: Region['w']) => (value - lo) * (value - hi) <= 0;
  return found.filter((best): best is Best => {
    const point = best && into(frame, best);
    return !!point && isWithin(point.w, region.w) && isWithin(point.b, region.b);
  });
}

/** By now a run has chosen its valley, and a search finds the bottom of that sooner. */
const STEPS = 400;
const ROUND = 16;

export function* basins(
  task: Task,
  grid: Grid,
  minima: readonly Line[],
  plan: Plan,
): Job<Int32Array> {
  const { objective } = task;
  const { frame, settings, core } = objective;
  const { w, b, width, height } = grid;
  const walker = new Walker(objective, task, STEPS + 1);
  const targets = minima.map((line) => into(frame, line));
  const nearest = (point: Line) => {
    const gaps = targets.map(
      (target) =>
        ((point.w - target.w) / (w[1] - w[0] || 1)) ** 2 +
        ((point.b - target.b) / (b[1] - b[0] || 1)) ** 2,
    );
    const least = Math.min(...gaps);
    return least < 1e-4 ? gaps.indexOf(least) : -1;
  };
  const startAt = (line: Line) => ({
    w: settings.fix.w === undefined ? line.w : settings.fix.w * frame.spread,
    b: settings.fix.b ?? line.b,
  });
  task.expected = width * height * 100 * plan.stepCost;

  // One default rate has to suit every start, and the corners are the steepest as a rule.
  let rate = plan.rate ?? Infinity;
  for (let corner = 0; !plan.rate && corner < 4; corner++) {
    const start = startAt({ w: w[corner & 1], b: b[corner >> 1] });
    rate = Math.min(rate, yield* defaultRate(task, walker, plan, start));
  }

  const result = new Int32Array(width * height).fill(-1);
  for (let cell = 0; targets.length && cell < result.length; cell++) {
    const start = {
      w: w[0] + (cell % width) * stepOf(...w, width),
      b: b[0] + Math.floor(cell / width) * stepOf(...b, height),
    };
    launch(walker, plan, startAt(start), rate);
    let status = at.STEPPED,
      before = -1,
      now = -1;
    // Momentum can carry a run through a minimum, so it has to be there two rounds running.
    for (let length = 1; !status && length < STEPS && (now < 0 || now !== before);) {
      status = yield* walker.walk(task, (length += ROUND));
      before = now;
      now = nearest(walker.latest);
    }
    if (!status && now < 0 && !isGrowing(walker.rows) && walker.latest.gradient.some(Boolean)) {
      walker.start(walker.latest, core.kernels.minimize);
      if (!(yield* walker.walk(task, 2))) now = nearest(walker.latest);
    }
    result[cell] = now;
  }
  return result;
}

import * as at from '../../../assembly/state.js';
import { findBest } from '../best/best.js';
import { into } from '../objective/objective.js';
import { isGrowing } from './path.js';
import { launch, type Plan } from './plan.js';
import { estimateRate } from './default-rate.js';
import { stepOf } from '../objective/sweep.js';
import type { JobScope } from '../objective/job.js';
import { searchRegion } from '../search/wide.js';
import type { Best, Grid, Job, Line, Region } from '../types.js';
import { Stepper } from '../objective/stepper.js';

/** The local minima in a scaled region. A line's loss has at most one. */
export function* minima(job: JobScope, region: Region): Job<Best[]> {
  const { formula, frame, passCost } = job.objective;
  job.expected = (formula ? 3000 : 200) * passCost;
  const found = formula ? yield* searchRegion(job, region) : [yield* findBest(job)];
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
  job: JobScope,
  grid: Grid,
  minima: readonly Line[],
  plan: Plan,
): Job<Int32Array> {
  const { objective } = job;
  const { frame, definition, core } = objective;
  const { w, b, width, height } = grid;
  const stepper = new Stepper(objective, job, STEPS + 1);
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
    w: definition.fix.w === undefined ? line.w : definition.fix.w * frame.spread,
    b: definition.fix.b ?? line.b,
  });
  job.expected = width * height * 100 * plan.stepCost;

  // One default rate has to suit every start, and the corners are the steepest as a rule.
  let rate = plan.rate ?? Infinity;
  for (let corner = 0; !plan.rate && corner < 4; corner++) {
    const start = startAt({ w: w[corner & 1], b: b[corner >> 1] });
    rate = Math.min(rate, yield* estimateRate(job, plan, start));
  }

  const result = new Int32Array(width * height).fill(-1);
  for (let cell = 0; targets.length && cell < result.length; cell++) {
    const start = {
      w: w[0] + (cell % width) * stepOf(...w, width),
      b: b[0] + Math.floor(cell / width) * stepOf(...b, height),
    };
    launch(stepper, plan, startAt(start), rate);
    let status = at.STEPPED,
      before = -1,
      now = -1;
    // Momentum can carry a run through a minimum, so it has to be there two rounds running.
    for (let length = 1; !status && length < STEPS && (now < 0 || now !== before);) {
      status = yield* stepper.walk(job, (length += ROUND));
      before = now;
      now = nearest(stepper.latest);
    }
    if (!status && now < 0 && !isGrowing(stepper.rows) && stepper.latest.gradient.some(Boolean)) {
      stepper.start(stepper.latest, core.kernels.minimize);
      if (!(yield* stepper.walk(job, 2))) now = nearest(stepper.latest);
    }
    result[cell] = now;
  }
  return result;
}

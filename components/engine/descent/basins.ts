// The minima of a loss over two parameters, and which of them descent from each start ends in.
import * as at from '../../../assembly/state.js';
import { findBest } from '../best/best.js';
import type { Minimum } from '../best/record.js';
import { into, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { searchRegion } from '../search/wide.js';
import { cellAt, type Plane } from '../sweep/lattice.js';
import type { Job, Range } from '../types.js';
import { estimateRate } from './default-rate.js';
import { launch, schedule, stepperFor } from './launch.js';
import { isGrowing } from './path.js';
import type { Plan } from './plan.js';

/** The local minima in a scaled region. A linear model's loss has at most one. */
export function* minima(job: JobScope, region: Range[]): Job<Minimum[]> {
  const { formula, frame, passCost } = job.objective;
  job.expected = (formula ? 3000 : 200) * passCost;
  const found = formula ? yield* searchRegion(job, region) : [yield* findBest(job)];
  const isWithin = (value: number, place: number) =>
    (value - region[place][0]) * (value - region[place][1]) <= 0;
  return found.filter(
    (best): best is Minimum => !!best && into(frame, best.values).every(isWithin),
  );
}

/** By now a run has chosen its valley, and a search finds the bottom of that sooner. */
const mostSteps = 400;
const round = 16;

export function* basins(
  job: JobScope,
  plane: Plane,
  minima: readonly Vector[],
  plan: Plan,
): Job<Int32Array> {
  const { objective } = job;
  const { frame, definition, core } = objective;
  const { cells, lines, origin } = plane;
  const stepper = stepperFor(objective, job, plan, mostSteps);
  const targets = minima.map((values) => into(frame, values));
  const sides = cellAt(plane, cells - 1, lines - 1).map(
    (end, place) => end - origin[place] || objective.scales[place] * (frame.spreads[place] ?? 1),
  );
  const nearest = (point: Vector) => {
    const gaps = targets.map((target) =>
      point.reduce((sum, value, place) => sum + ((value - target[place]) / sides[place]) ** 2, 0),
    );
    const least = Math.min(...gaps);
    return least < 1e-4 ? gaps.indexOf(least) : -1; // Within a hundredth of the map.
  };
  const scaled = into(frame, plan.start);
  const startAt = (cell: number, line: number) =>
    cellAt(plane, cell, line).map((value, place) =>
      definition.held[place] === undefined ? value : scaled[place],
    );
  job.expected = cells * lines * 100 * plan.stepCost;

  // One default rate has to suit every start, and the corners are the steepest as a rule.
  let rate = plan.rate ?? Infinity;
  for (let corner = 0; !plan.rate && corner < 4; corner++)
    rate = Math.min(
      rate,
      yield* estimateRate(
        job,
        plan,
        startAt((corner & 1) * (cells - 1), (corner >> 1) * (lines - 1)),
      ),
    );

  const result = new Int32Array(cells * lines).fill(-1);
  launch(stepper, plan, origin, rate);
  schedule(stepper, plan, rate, mostSteps + 1);
  for (let cell = 0; targets.length && cell < result.length; cell++) {
    launch(stepper, plan, startAt(cell % cells, Math.floor(cell / cells)), rate);
    let status = at.STEPPED,
      before = -1,
      now = -1;
    // Momentum can carry a run through a minimum, so it has to be there two rounds running.
    for (let length = 1; !status && length < mostSteps && (now < 0 || now !== before);) {
      status = yield* stepper.walk(job, (length += round));
      before = now;
      now = nearest(stepper.latest.values);
    }
    if (!status && now < 0 && !isGrowing(stepper.path) && stepper.latest.gradient.some(Boolean)) {
      stepper.start(stepper.latest.values, core.kernels.minimize);
      if (!(yield* stepper.walk(job, 2))) now = nearest(stepper.latest.values);
    }
    result[cell] = now;
  }
  return result;
}

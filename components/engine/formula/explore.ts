// A formula's loss can have many minima, or none, and no one curvature.
import { settle } from '../best/best.js';
import { distance } from '../descent/path.js';
import { stepOf, sweep } from '../objective/sweep.js';
import type { JobScope } from '../objective/job.js';
import type { Best, Job, Line, Region } from '../types.js';
import { Stepper } from '../objective/stepper.js';

const SIDE = 41;
const MOST_STARTS = 64;

/** The cells of a coarse grid that no neighbour is below, lowest first. */
function* hollows(job: JobScope, region: Region): Job<Line[]> {
  const { fix } = job.objective.definition;
  const w = fix.w === undefined ? region.w : ([fix.w, fix.w] as const);
  const b = fix.b === undefined ? region.b : ([fix.b, fix.b] as const);
  const width = 'w' in fix ? 1 : SIDE,
    height = 'b' in fix ? 1 : SIDE;
  const cells = yield* sweep(job, { w, b, width, height });
  const found: (Line & { loss: number })[] = [];
  cells.forEach((loss, cell) => {
    const column = cell % width,
      row = (cell - column) / width;
    for (let near = 0; near < 9; near++) {
      const across = column + (near % 3) - 1,
        other = (row + Math.floor(near / 3) - 1) * width + across;
      // Of equal neighbours only the first counts.
      if (
        across >= 0 &&
        across < width &&
        (cells[other] < loss || (cells[other] === loss && other < cell))
      )
        return;
    }
    if (loss < Infinity)
      found.push({
        w: w[0] + column * stepOf(...w, width),
        b: b[0] + row * stepOf(...b, height),
        loss,
      });
  });
  return found.sort((one, other) => one.loss - other.loss);
}

/** The distinct minima that searches from these starts find, and whether any fell for ever. */
function* searchFrom(job: JobScope, starts: Line[]): Job<{ found: Best[]; unbounded: boolean }> {
  const stepper = new Stepper(job.objective, job);
  const found: Best[] = [];
  let unbounded = false;
  for (const start of starts) {
    const best = yield* settle(job, stepper, start);
    // A landscape that only levels out, far away, has no bottom there.
    const isAdrift =
      best &&
      !best.unique &&
      job.objective.definition.landscape &&
      distance(best) > 100 * (1 + distance(start));
    if (best === null || isAdrift) unbounded = true;
    else if (
      best &&
      !found.some((other) =>
        best.unique || other.unique
          ? distance(best, other) <= 1e-5 * (distance(best) + 0.01)
          : isTie(best, other),
      )
    )
      found.push(best);
  }
  return { found: found.sort((one, other) => one.loss - other.loss), unbounded };
}

const isTie = (one: Best, other: Best) =>
  Math.abs(one.loss - other.loss) <= 1e-12 * Math.abs(one.loss) + 1e-20;

export function* findMinima(job: JobScope, region: Region): Job<Best[]> {
  return (yield* searchFrom(job, (yield* hollows(job, region)).slice(0, MOST_STARTS))).found;
}

/** The minimum that `start` leads to or, with none, the lowest that starts about the origin lead to. */
export function* findBest(job: JobScope, start?: Line): Job<Best | undefined> {
  const { fix, landscape } = job.objective.definition;
  if (start) {
    const { found, unbounded } = yield* searchFrom(job, [start]);
    if (found.length || unbounded) return found[0];
  }
  const starts = (yield* hollows(job, { w: [-5, 5], b: [-5, 5] })).slice(0, landscape ? 16 : 4);
  const { found, unbounded } = yield* searchFrom(job, [...starts, { w: 1, b: 1, ...fix }]);
  const [best, next] = found;
  if (!best || (unbounded && landscape)) return;
  return { ...best, unique: best.unique && !(next && isTie(best, next)) };
}

/**
 * The largest curvature at the start and at the minimum, from changes in the gradient. The steps
 * are wide, so that a corner counts as a tight bend and not as an infinite one.
 */
export function* curvature(job: JobScope, start: Line, best?: Line): Job<number> {
  const stepper = new Stepper(job.objective, job);
  const bends = [];
  for (const point of best ? [start, best] : [start]) {
    const { gradient } = yield* stepper.measure(job, point);
    const changes = [];
    for (const name of ['w', 'b'] as const) {
      if (name in job.objective.definition.fix) continue;
      const size = Math.max(Math.abs(start[name]), Math.abs(best?.[name] ?? 0));
      const step = 0.01 * (size > 1e-12 ? size : 1);
      const moved = yield* stepper.measure(job, { ...point, [name]: point[name] + step });
      changes.push(...moved.gradient.map((slope, axis) => (slope - gradient[axis]) / step));
    }
    // Where the loss is straight, a step should still be a small part of the way.
    const way = Math.max(distance(start, best), 0.1 * distance(start), 0.1);
    bends.push(Math.hypot(...changes), (2 * Math.hypot(...gradient)) / way);
  }
  // A minimum on the formula's edge, as of sqrt(w), may be all but infinitely steep.
  const steepest = 1e4 * (Math.max(bends[0], bends[1]) || Infinity);
  return Math.max(0, ...bends.filter((bend) => bend < steepest)) || 1;
}

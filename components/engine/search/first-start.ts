import { line } from '../checks.js';
import { finish, runJob, type JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { Stepper } from '../objective/stepper.js';
import type { Job, Line } from '../types.js';
import { Linearizer, type Vector } from './linearizer.js';
import { startsFor } from './starts.js';

const plainStarts = [
  [0, 0],
  [1, 1],
  [1, 0.5],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [10, 10],
  [0.1, 0.1],
];

/** A model's start is chosen on a sample of this many points, so that it never takes long. */
const samplePoints = 256;

/** To the first digit of its scale, as a person would pick it. */
function rounded(value: number, scale: number): number {
  const grain = 10 ** Math.floor(Math.log10(Math.min(scale, Math.abs(value) || 1)));
  return +(Math.round(value / grain) * grain).toPrecision(12);
}

function* choose(job: JobScope, given: Partial<Line>): Job<Line> {
  const { objective } = job;
  const { free, scales, formula, sizeOfY, deviationY } = objective;
  const lineOf = ([w, b]: Vector): Line => ({ w, b, ...given });
  if (objective.definition.landscape) {
    const stepper = new Stepper(objective, job);
    for (const line of plainStarts.map(lineOf)) {
      const { loss, gradient } = yield* stepper.measure(job, line);
      if (Number.isFinite(loss + gradient[0] + gradient[1]) && gradient.some(Boolean)) return line;
    }
    return lineOf([0, 0]);
  }

  const points = new Linearizer(job, samplePoints);
  const root = Math.sqrt(points.count);
  /** Whether the curve is near the points, and each parameter moves it. */
  function* hasSlope({ w, b }: Line, all: boolean): Job<boolean> {
    const triangle = yield* points.factor([w, b], free);
    const sways = free.map(
      (place, column) => triangle.length(column) * Math.max(scales[place], Math.abs([w, b][place])),
    );
    const isFelt = (sway: number) => sway > 1e-3 * root * (deviationY || sizeOfY);
    const isNear = Math.sqrt(triangle.squares) <= 10 * root * sizeOfY;
    return (
      isNear && sways.every(Number.isFinite) && (all ? sways.every(isFelt) : sways.some(isFelt))
    );
  }
  if (!points.count || (yield* hasSlope(lineOf([0, 0]), false))) return lineOf([0, 0]);
  const isOneUsual = scales.every(
    (scale, place) => formula!.isLinearIn[place] || Math.abs(Math.log10(scale)) < 1,
  );
  if (isOneUsual && (yield* hasSlope(lineOf([1, 1]), true))) return lineOf([1, 1]);
  for (const values of startsFor(points, objective.held, free)) {
    const line = lineOf(values.map((value, place) => rounded(value, scales[place])));
    if (yield* hasSlope(line, true)) return line;
  }
  return lineOf([0, 0]);
}

/** What is held, then what is given, then zeros or, where a formula has no slope there, round numbers. */
export function startWith(objective: Objective, { w, b }: Partial<Line> = {}): Line {
  const given = {
    ...(w !== undefined && { w }),
    ...(b !== undefined && { b }),
    ...objective.definition.fix,
  };
  const start = line({ w: 0, b: 0, ...given });
  const isOpen = objective.formula && !('w' in given && 'b' in given);
  return isOpen ? finish(runJob(objective, choose, given)) : start;
}

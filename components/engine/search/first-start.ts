import type { Vector } from '../objective/frame.js';
import { finish, runJob, type JobScope } from '../objective/job.js';
import type { Objective } from '../objective/objective.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';
import { searches } from './load.js';

type Given = readonly (number | undefined)[];

const landscapeStarts = [
  [0, 0],
  [1, 1],
  [1, 0.5],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [10, 10],
  [0.1, 0.1],
];

/** A model's start is chosen on this many points, from this many candidates, so that it never takes long. */
const samplePoints = 256;
const mostCandidates = 1000;

/** To the first digit of its scale, as a person would pick it. */
function rounded(value: number, scale: number): number {
  const grain = 10 ** Math.floor(Math.log10(Math.min(scale, Math.abs(value) || 1)));
  return +(Math.round(value / grain) * grain).toPrecision(12);
}

function* landscapeStart(job: JobScope, given: Given): Job<Vector> {
  const stepper = new Stepper(job.objective, job);
  const starts = landscapeStarts.map((values) =>
    values.map((value, place) => given[place] ?? value),
  );
  for (const start of starts) {
    const { loss, gradient } = yield* stepper.measure(job, start);
    if ([loss, ...gradient].every(Number.isFinite) && gradient.some(Boolean)) return start;
  }
  return starts[0];
}

function* modelStart(job: JobScope, given: Given): Job<Vector> {
  const { free, scales, formula, sizeOfY, deviationY } = job.objective;
  const { Linearizer, startsFor } = searches();
  const points = new Linearizer(job, { most: samplePoints });
  const root = Math.sqrt(points.count);
  const all = (value: number) => given.map((own) => own ?? value);
  /** Its sum of squares if the curve is near the points and `some` or `every` parameter moves it; else NaN. */
  function* fitOf(values: Vector, how: 'some' | 'every'): Job<number> {
    const triangle = yield* points.factor(values, free);
    const sways = free.map(
      (place, column) => triangle.length(column) * Math.max(scales[place], Math.abs(values[place])),
    );
    // The curve is within sight of the points, and each parameter moves it visibly.
    const isNear =
      Math.sqrt(triangle.squares) <= 10 * root * sizeOfY && sways.every(Number.isFinite);
    // With many parameters, those that start alike, as a network's units would, stay alike for ever.
    const isFelt = sways[how]((sway) => sway > 1e-3 * root * (deviationY || sizeOfY));
    return isNear && isFelt && (free.length <= 2 || triangle.isRegular || how === 'every')
      ? triangle.squares
      : NaN;
  }
  /** Whether the derivatives jump there for many points at once, as relu(w·x + b)'s do at 0. */
  function* isOnCorner(values: Vector): Job<boolean> {
    const sways = [];
    for (const by of [0, 1e-9]) {
      const near = values.map((value, place) => value + by * scales[place]);
      const triangle = yield* points.factor(near, free);
      sways.push(
        Math.hypot(...free.map((place, column) => triangle.length(column) * scales[place])),
      );
    }
    return Math.abs(sways[1] - sways[0]) > sways[0] / 4;
  }
  if (!points.count) return all(0);
  if ((yield* fitOf(all(0), 'some')) >= 0 && !(formula!.hasCorners && (yield* isOnCorner(all(0)))))
    return all(0);
  const isOneUsual = scales.every(
    (scale, place) => formula!.isLinearIn[place] || Math.abs(Math.log10(scale)) < 1,
  );
  const isWave = formula!.periodic.size > 0;
  if (free.length <= 2 && isOneUsual && !isWave && (yield* fitOf(all(1), 'every')) >= 0)
    return all(1);

  // A wave can only slide into step from near its frequency, so it gets the candidate that fits best.
  let [chosen, least, tried] = [all(0), Infinity, 0];
  for (const values of startsFor(points, all(0), free, free.length > 2)) {
    const start = values.map(
      (value, place) =>
        given[place] ??
        (isWave && formula!.periodic.has(place)
          ? +Math.abs(value).toPrecision(2)
          : rounded(value, scales[place])),
    );
    const fit = yield* fitOf(start, 'every');
    if (fit < least) [chosen, least] = [start, fit];
    if (++tried > mostCandidates || (least < Infinity && !isWave)) break;
  }
  return chosen;
}

/** What is held, then what is given, then zeros or, where a formula has no slope there or a corner, round numbers. */
export function startWith(objective: Objective, asked: Given = []): Vector {
  const { formula, definition } = objective;
  const given = definition.held.map((held, place) => held ?? asked[place]);
  if (!formula || !given.includes(undefined)) return given.map((value) => value ?? 0);
  return finish(runJob(objective, definition.landscape ? landscapeStart : modelStart, given));
}

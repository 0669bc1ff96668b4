// The best fit of any linear model. Its loss is convex, so the way down from anywhere leads there.
import * as at from '../../../assembly/state.js';
import { evenedOut } from '../algebra/ridge.js';
import { dot } from '../algebra/svd.js';
import { into, outOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { LevenbergMarquardt } from '../search/levenberg-marquardt.js';
import { Linearizer } from '../search/linearizer.js';
import { meanError, Stage } from '../search/stages.js';
import type { Job } from '../types.js';
import { isResolved, isSwamped, placesFor } from './precision.js';
import type { Minimum, NoMinimum } from './record.js';

/** The parameters that grow without limit, where labels can be separated. At a minimum there are none. */
function* runawaysAt(
  search: LevenbergMarquardt,
  points: Linearizer,
  values: Vector,
): Job<number[]> {
  const { loss, delta, lambdas } = points.job.objective.definition;
  const columns = search.columns.filter((place) => !lambdas[place]);
  yield* points.reweigh(values, loss.pass, delta, 0);
  const weighted = yield* points.factor(values, columns, true);
  const steps = new Stage(points).stepsFor(weighted, values, columns, true);
  const plain = yield* points.factor(values, columns);
  // Under separation, Newton's next step still moves the scores by about 1.
  if (!(plain.squaresOf(steps) > 0.1)) return [];
  const sways = steps.map((step, column) => Math.abs(step) * plain.length(column));
  return columns.filter((_, column) => sways[column] > 1e-3 * Math.max(...sways));
}

/** Whether the points that give the loss its curvature, or its corner, pin down every parameter that the penalty does not. */
function* isUnique(search: LevenbergMarquardt, points: Linearizer, values: Vector): Job<boolean> {
  const { loss, delta, penalty, lambdas } = points.job.objective.definition;
  let columns = search.columns.filter((place) => penalty !== 2 || !lambdas[place]);
  if (penalty === 1) {
    // A parameter at 0 is pinned there, unless it has a twin that is not.
    const { rows } = yield* points.factor(values, columns);
    const column = (place: number) => rows.map((row) => row[search.columns.indexOf(place)]);
    const isTwin = (one: Vector, other: Vector) =>
      Math.abs(Math.abs(dot(one, other)) * 2 - dot(one, one) - dot(other, other)) <
      1e-12 * dot(one, one);
    const active = columns.filter((place) => values[place] || !lambdas[place]);
    columns = columns.filter((place) =>
      active.some(
        (other) => other === place || (lambdas[other] && isTwin(column(place), column(other))),
      ),
    );
  }
  if (loss.pieced) {
    const width =
      Math.max(
        loss.kinked ? 0 : delta,
        1e-7 * (yield* meanError(points, values)),
        1e-10 * points.job.objective.sizeOfY,
      ) || 1;
    const near = yield* search.iterate(values, new Stage(points, width));
    yield* points.reweigh(near.values, 'huber', 0.999 * width, 0);
  }
  const triangle = yield* points.factor(values, columns, !!loss.pieced);
  return triangle.isRegular || !triangle.directions.idle.length;
}

/** Where the bottom is not one point, `near` decides which of its points is given. */
export function* bestLinear(job: JobScope, near?: Vector): Job<Minimum | NoMinimum> {
  const { objective } = job;
  const { held, loss, form, penalty } = objective.definition;
  const points = new Linearizer(job);
  const search = new LevenbergMarquardt(points, objective.free);
  const start = held.map((value, place) => value ?? near?.[place] ?? 0);
  const scaled = into(points.frame, start);
  // With no start, the intercept is 0 at the means, where the features are centred.
  if (!near && held.at(-1) === undefined) scaled[held.length - 1] = 0;
  let found = yield* search.minimize(scaled);
  if (penalty === 2 && form === at.COLUMNS) {
    const triangle = yield* points.factor(scaled, search.columns);
    if (!triangle.isRegular) {
      const even = evenedOut(triangle, search.columns, found.values, objective.definition.lambdas);
      found = yield* search.minimize(even, 0, true);
    }
  }
  const values = outOf(points.frame, found.values).map((value, place) => held[place] ?? value);
  const runaways = loss.logistic ? yield* runawaysAt(search, points, found.values) : [];
  if (runaways.length) return { values, loss: found.loss, failure: 'separable', runaways };
  const fit = { values, loss: found.loss };
  const isPowers = form === at.POWERS;
  const places = isPowers ? placesFor(objective) : 0;
  if (
    isSwamped(objective, fit, places) ||
    (isPowers && !(yield* isResolved(points, search.columns, scaled, places)))
  )
    return { ...fit, failure: 'ill-conditioned' };
  // However alike two powers are, they are the same on at most four values of x.
  const isPinned = isPowers && !loss.pieced && places >= (penalty ? 5 : search.columns.length);
  const unique = isPinned || (yield* isUnique(search, points, found.values));
  return { ...fit, unique, certain: true };
}

// What a statistics course asks of a fit.
import * as at from '../../../assembly/state.js';
import { into, outOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { errorSums, scoresIn } from '../objective/predictions.js';
import { Linearizer } from '../search/linearizer.js';
import type { Job, Obstacle, Statistics } from '../types.js';
import { findBest } from './best.js';
import { placesFor } from './precision.js';
import type { Minimum } from './record.js';

/** A fit's statistics and, where it has standard errors, the independent ways in which it is unsure. */
function* analysisOf(job: JobScope, best: Minimum) {
  const { objective } = job;
  const { free, deviationY, definition } = objective;
  const { loss, names, penalty, delta } = definition;
  const points = new Linearizer(job);
  const { count, frame } = points;
  const values = into(frame, best.values);
  if (loss.logistic) yield* points.reweigh(values, loss.pass, delta, 0);
  const triangle = yield* points.factor(values, free, loss.logistic);
  const isOwnLoss = loss.squared && !penalty;
  let squares = isOwnLoss ? (count * best.loss) / objective.factor : triangle.squares;
  if (loss.logistic) [, , squares] = errorSums(objective, best.values);
  const statistics: Statistics = { rmse: Math.sqrt(squares / count) };
  if (deviationY) statistics.r2 = 1 - squares / count / deviationY ** 2;
  const isUsual = !penalty && (loss.squared || loss.logistic) && count > free.length;
  if (!isUsual || triangle.directions.idle.length) return { statistics, frame, values };

  const deviation = loss.logistic ? 1 : Math.sqrt(squares / (count - free.length));
  // One standard error along each, in the units of `frame`.
  const changes = triangle.directions.determined.map(({ direction }) =>
    names.map((_, place) => deviation * (direction[free.indexOf(place)] ?? 0)),
  );
  const own = changes.map((change) => outOf(frame, change));
  statistics.standardErrors = Object.fromEntries(
    free.map((place) => [names[place], Math.hypot(...own.map((change) => change[place]))]),
  );
  return { statistics, frame, values, changes };
}

export function* statisticsOf(job: JobScope, best: Minimum): Job<Statistics | undefined> {
  if (!job.objective.definition.landscape) return (yield* analysisOf(job, best)).statistics;
}

/** The standard error of the fit's output at some points, by the delta method. */
export function* outputErrorsOf(
  job: JobScope,
  best: Minimum,
  columns: readonly ArrayLike<number>[],
): Job<Float64Array | undefined> {
  const { objective } = job;
  if (objective.definition.landscape) return;
  const { frame, values, changes } = yield* analysisOf(job, best);
  if (!changes) return;
  const outputs = (at: Vector) => scoresIn(objective, frame, at, columns);
  // A linear model's output changes by its value at the change. A formula's needs a short difference.
  const share = 1e-4;
  const sways = changes.map((change) => {
    if (!objective.formula) return outputs(change);
    const [up, down] = [share, -share].map((by) =>
      outputs(values.map((value, place) => value + by * change[place])),
    );
    return up.map((value, i) => (value - down[i]) / (2 * share));
  });
  return Float64Array.from(columns[0], (_, i) => Math.hypot(...sways.map((sway) => sway[i])));
}

export function* obstacleOf(job: JobScope): Job<Obstacle | undefined> {
  const { objective } = job;
  const { free, points, record, design, definition } = objective;
  const { names, form, landscape, penalty } = definition;
  const named = (kind: Obstacle['kind'], places: number[] = []) => ({
    kind,
    parameters: places.map((place) => names[place]),
  });
  const best = yield* findBest(job);
  if (record.best?.failure) {
    // Where the loss goes to 0 every label is separated, and no one feature is the cause.
    const { failure, loss, runaways = [] } = record.best;
    const isPartial = loss > 1e-6 / points.count;
    return named(
      failure,
      free.filter((place) => isPartial && runaways.includes(place) && names[place] !== 'b'),
    );
  }
  if (!best) return named('no-points');
  // Ridge settles every weight, so there it is the loss that is level, along the intercept.
  if (landscape || best.unique || penalty === 2) return;
  if (!penalty) {
    if (points.count < free.length || (form === at.POWERS && placesFor(objective) < free.length))
      return named('few-points');
    const constant = free.filter((place) => design.deviations[place] === 0);
    if (constant.length) return named('constant', constant);
  }
  const linearizer = new Linearizer(job);
  const { idle } = (yield* linearizer.factor(into(linearizer.frame, best.values), free)).directions;
  // A smaller share is only rounding.
  const involved = free.filter((_, column) => idle.some(({ shares }) => shares[column] > 1e-5));
  // The lasso can only trade weights that it has not set to 0.
  const isOpen = involved.some(
    (place) => !penalty || (definition.lambdas[place] && best.values[place]),
  );
  return isOpen ? named('collinear', involved) : undefined;
}

// What a statistics course asks of a fit.
import * as at from '../../../assembly/state.js';
import { into, outOf } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { errorSums } from '../objective/predictions.js';
import { Linearizer } from '../search/linearizer.js';
import type { Job, Obstacle, Statistics } from '../types.js';
import { findBest } from './best.js';
import { hasEnoughPlaces } from './linear.js';
import type { Minimum } from './record.js';

export function* statisticsOf(job: JobScope, best: Minimum): Job<Statistics | undefined> {
  const { objective } = job;
  const { free, deviationY, definition } = objective;
  const { loss, names, penalty, landscape, delta } = definition;
  if (landscape) return;
  const points = new Linearizer(job);
  const { count } = points;
  const values = into(points.frame, best.values);
  if (loss.logistic) yield* points.reweigh(values, loss.pass, delta, 0);
  const triangle = yield* points.factor(values, free, loss.logistic);
  const isOwnLoss = loss.squared && !penalty;
  let squares = isOwnLoss ? (count * best.loss) / objective.factor : triangle.squares;
  if (loss.logistic) [, , squares] = errorSums(objective, best.values);
  const statistics: Statistics = { rmse: Math.sqrt(squares / count) };
  if (deviationY) statistics.r2 = 1 - squares / count / deviationY ** 2;

  const variance = loss.logistic ? 1 : squares / (count - free.length);
  if (penalty || !(loss.squared || loss.logistic) || count <= free.length) return statistics;
  const { determined, idle } = triangle.directions;
  if (idle.length) return statistics;
  // The parameters vary independently along these directions.
  const changes = determined.map(({ direction }) =>
    outOf(
      points.frame,
      names.map((_, place) => direction[free.indexOf(place)] ?? 0),
    ),
  );
  const errorOf = (place: number) =>
    Math.sqrt(variance) * Math.hypot(...changes.map((change) => change[place]));
  return {
    ...statistics,
    standardErrors: Object.fromEntries(free.map((place) => [names[place], errorOf(place)])),
  };
}

export function* obstacleOf(job: JobScope): Job<Obstacle | undefined> {
  const { objective } = job;
  const { free, points, record, design, definition } = objective;
  const { names, form, landscape } = definition;
  const named = (kind: Obstacle['kind'], places: number[] = []) => ({
    kind,
    parameters: places.map((place) => names[place]),
  });
  const best = yield* findBest(job);
  if (!best) return named(record.best?.failure ?? 'no-points');
  if (landscape || (best.unique && (best.certain || objective.formula))) return;
  if (best.unique) return named('ill-conditioned');
  if (points.count < free.length || (form === at.POWERS && !hasEnoughPlaces(objective)))
    return named('few-points');
  const constant = free.filter((place) => design.deviations[place] === 0);
  if (constant.length) return named('constant', constant);
  const linearizer = new Linearizer(job);
  const { idle } = (yield* linearizer.factor(into(linearizer.frame, best.values), free)).directions;
  // A smaller share is only rounding.
  const involved = free.filter((_, column) => idle.some(({ shares }) => shares[column] > 1e-5));
  return involved.length ? named('collinear', involved) : undefined;
}

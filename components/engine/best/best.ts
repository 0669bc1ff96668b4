import type { JobScope } from '../objective/job.js';
import { searchFrom, searchWidely } from '../search/wide.js';
import type { Best, Job, Line } from '../types.js';
import { convexBest } from './convex.js';
import { leastSquares } from './least-squares.js';
import { tidy } from './tidy.js';

const lossOf = (found: Best | number): number => (typeof found === 'number' ? found : found.loss);

/** The one best fit, in the data's units. It is searched for once, and kept. */
export function* findBest(job: JobScope): Job<Best | undefined> {
  const { objective } = job;
  const { points, definition, formula, record } = objective;
  if (!points.count && !definition.landscape) return;
  const tidied = function* (found: Best | number = 0) {
    return typeof found === 'number' ? found : yield* tidy(job, found);
  };
  if (record.best === undefined) {
    const { near } = definition;
    let found: Best | number | undefined;
    if (formula) found = yield* near ? searchFrom(job, near) : searchWidely(job);
    else found = objective.squared ? leastSquares(objective) : yield* convexBest(job);
    const best = yield* tidied(found);
    record.best ??= best;
  }
  // Whatever else has been computed may have come upon lower ground than the search did.
  for (let lower; (lower = record.undercut);) {
    const found = yield* tidied(yield* searchFrom(job, lower));
    if (lossOf(found) < lossOf(record.best)) record.best = found;
    record.dismiss(lower);
  }
  return typeof record.best === 'number' ? undefined : { ...record.best };
}

/**
 * The minimum that the way down from `start` leads to. Where that way only stalls, or levels out
 * above a lower point, it is the best fit.
 */
export function* findNearest(job: JobScope, start: Line): Job<Best | undefined> {
  const { objective } = job;
  const { points, definition, formula, record } = objective;
  if (!points.count && !definition.landscape) return;
  if (objective.squared) return leastSquares(objective, start);
  if (!formula) {
    const best = yield* findBest(job);
    return best && !best.unique ? yield* convexBest(job, start) : best;
  }
  const found = yield* searchFrom(job, { ...start, ...definition.fix });
  if (typeof found === 'number')
    return definition.landscape && found === -Infinity ? undefined : yield* findBest(job);
  record.note(found, found.loss);
  if (found.unique) return yield* tidy(job, found);
  const best = yield* findBest(job);
  return best && objective.isAbove(found.loss, best) ? best : found;
}

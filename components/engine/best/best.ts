import type { Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { searches } from '../search/load.js';
import type { Job } from '../types.js';
import { bestLine } from './line.js';
import type { Minimum } from './record.js';
import { tidy } from './tidy.js';

const hasNothing = ({ objective }: JobScope): boolean =>
  !objective.points.count && !objective.definition.landscape;

const convexBest = (job: JobScope, near?: Vector) =>
  (job.objective.isPlainLine ? bestLine : searches().bestLinear)(job, near);

/** The one best fit, in the data's units. It is searched for once, and kept. */
export function* findBest(job: JobScope): Job<Minimum | undefined> {
  const { definition, formula, record } = job.objective;
  const { near } = definition;
  if (hasNothing(job)) return;
  if (!record.best) {
    const found = yield* !formula
      ? convexBest(job)
      : near
        ? searches().searchFrom(job, near)
        : searches().searchWidely(job);
    const best = yield* tidy(job, found);
    record.best ??= best;
  }
  // Whatever else has been computed may have come upon lower ground than the search did.
  for (let lower; (lower = record.undercut);) {
    const found = yield* tidy(job, yield* searches().searchFrom(job, lower.values));
    if (found.loss < record.best.loss) record.best = found;
    record.dismiss(lower);
  }
  return record.best.failure ? undefined : record.best;
}

/**
 * The minimum that the way down from `start` leads to. Where that way only stalls, or levels out
 * above a lower point, it is the best fit.
 */
export function* findNearest(job: JobScope, start: Vector): Job<Minimum | undefined> {
  const { objective } = job;
  const { definition, formula, record } = objective;
  if (hasNothing(job)) return;
  if (!formula) {
    const best = yield* findBest(job);
    return best && !best.unique ? ((yield* convexBest(job, start)) as Minimum) : best;
  }
  const found = yield* searches().searchFrom(
    job,
    start.map((value, place) => definition.held[place] ?? value),
  );
  if (found.failure)
    return definition.landscape && found.loss === -Infinity ? undefined : yield* findBest(job);
  record.note(found);
  if (found.unique) return yield* tidy(job, found);
  const best = yield* findBest(job);
  return best && objective.isAbove(found.loss, best) ? best : found;
}

/** As `findNearest`, for judging a run. Most runs head for the best fit, which then needs no second search. */
export function* findTarget(job: JobScope, start: Vector): Job<Minimum | undefined> {
  const { definition, formula, record } = job.objective;
  const isAtHand = formula && !definition.landscape && (record.best || definition.near);
  const best = isAtHand ? yield* findBest(job) : undefined;
  if (best?.unique && (yield* searches().leadsTo(job, start, best))) return best;
  return yield* findNearest(job, start);
}

import type { Best } from '../../engine/types.js';
import { bestKey, bestValues } from '../../plot/best-fit.js';
import type { View } from '../view.js';
import type { LossSampler } from './loss-sampler.js';

/** The lowest point that the element marks, and what may be said of it. */
export interface Lowest {
  point: Best;
  /** The key of its name. */
  name: 'best' | 'best-found' | 'best-many' | 'best-held' | 'local-minimum';
}

/** Losses closer than this share of the plot's range are the same but for rounding in the search. */
const sameLoss = 1e-6;

/** The best fit, which is not called so if the figure itself shows anything lower. */
export function lowestOf(
  { snapshot, fixed, settings }: View,
  sampler: LossSampler,
): Lowest | undefined {
  const { best } = snapshot;
  const { grid, least, minima } = sampler;
  const slack = sameLoss * (grid ? grid.top - grid.low || 0 : 0);

  const inView = snapshot.settings.landscape ? minima[0] : undefined;
  const point = inView && (!best || inView.loss < best.loss - slack) ? inView : best;
  if (!point) return;
  // Holding a parameter rules out most of the plane, lower ground included.
  const isAlongFree = settings.view === 'slice' && !settings.slice;
  if (fixed && !isAlongFree) return { point, name: 'best-held' };
  if (!snapshot.model.formula) return { point, name: point.unique ? 'best' : 'best-many' };
  const isDraft = snapshot.progress !== undefined;
  const ends = snapshot.descents.map(({ run, busy }) =>
    run && !busy ? run.loss.at(-1)! : Infinity,
  );
  const showsLower = [least, snapshot.shown.loss, ...ends].some(
    (loss) => loss < point.loss - slack,
  );
  if (!isDraft && (!best || showsLower)) return { point, name: 'local-minimum' };
  if (!best || bestKey(best) === 'best-found') return { point, name: 'best-found' };
  return { point, name: point.unique && best.unique ? 'best' : 'best-many' };
}

export const nameOf = ({ say, snapshot, fixed }: View, { name }: Lowest): string =>
  say(name, { name: fixed ? snapshot.symbols.of[fixed] : '' });

export const valuesOf = ({ snapshot, numbers, tidy }: View, { point }: Lowest): string[] =>
  bestValues(snapshot, point, numbers, snapshot.hidden.loss ? undefined : tidy(point.loss));

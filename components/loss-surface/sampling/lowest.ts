import type { Best } from '../../engine/types.js';
import { bestKey, bestValues } from '../../plot/best-fit.js';
import type { Cut } from '../section/cut.js';
import { spotIn, type Domain } from '../section/section.js';
import type { View } from '../view.js';
import { gridBottom } from './loss-grid.js';
import { isQuadratic, type Bottom, type LossSampler } from './loss-sampler.js';

/** The lowest point that the element marks, and what may be said of it. */
export interface Lowest {
  point: Best;
  /** The key of its name. */
  name: 'best' | 'best-found' | 'best-many' | 'best-held' | 'local-minimum';
  /** Whether it lies off the plane, where the picture shows only its projection. */
  isOff: boolean;
}

/** Losses closer than this share of the plot's range are the same but for rounding in the search. */
const sameLoss = 1e-6;

const slackOf = ({ grid }: LossSampler) => sameLoss * (grid ? grid.top - grid.low || 0 : 0);

/** The held parameters that the picture varies all the same, so that it may show ground below the best. */
function heldInView({ snapshot, axes }: View, cut?: Cut): string[] {
  const { held, names } = snapshot;
  return held.filter((name) =>
    cut
      ? cut.section.basis.directions[0][names.indexOf(name)]
      : axes.some(({ parameter }) => parameter === name),
  );
}

/** A run that has converged leaves its plane this close to the best fit, as a share of the least loss. */
const nearlyBest = 1e-6;

function isOffPlane({ section, snapshot, tidy }: View, { parameters, loss }: Best): boolean {
  const { isWhole, profiled } = section.basis;
  if (isWhole || profiled.length || section.contains(parameters)) return false;
  const shadow = snapshot.problem.loss(section.lineAt(section.spotOf(parameters)));
  return !(Math.abs(tidy(shadow) - tidy(loss)) <= nearlyBest * Math.abs(loss));
}

/** The best fit, which is not called so if the figure itself shows anything lower. */
export function lowestOf(view: View, sampler: LossSampler, cut?: Cut): Lowest | undefined {
  const { snapshot } = view;
  const { best } = snapshot;
  const slack = slackOf(sampler);
  const inView = snapshot.settings.landscape ? sampler.minima[0] : undefined;
  const point = inView && (!best || inView.loss < best.loss - slack) ? inView : best;
  if (!point) return;

  function nameFor(point: Best): Lowest['name'] {
    if (heldInView(view, cut).length) return 'best-held';
    if (!snapshot.model.formula) return point.unique ? 'best' : 'best-many';
    const isDraft = snapshot.progress !== undefined;
    const ends = snapshot.descents.map(({ run, busy }) =>
      run && !busy ? run.loss.at(-1)! : Infinity,
    );
    const showsLower = [sampler.least, snapshot.shown.loss, ...ends].some(
      (loss) => loss < point.loss - slack,
    );
    if (!isDraft && (!best || showsLower)) return 'local-minimum';
    if (!best || bestKey(best) === 'best-found') return 'best-found';
    return point.unique && best.unique ? 'best' : 'best-many';
  }
  return { point, name: nameFor(point), isOff: !cut && isOffPlane(view, point) };
}

/** The lowest place of the plane itself: where the search led, unless the picture shows a lower one. */
export function bottomOf(view: View, sampler: LossSampler, domain: Domain): Bottom | undefined {
  const { bottom, grid, least } = sampler;
  const isBeaten = least < (bottom?.loss ?? Infinity) - slackOf(sampler);
  if (!grid || !isBeaten || view.axes.some(({ isHeld }) => isHeld)) return bottom;
  const found = gridBottom(grid.whole ?? grid, isQuadratic(view.snapshot));
  return found && { spot: spotIn(domain, found.shares), loss: found.loss };
}

export const heldSymbols = ({ snapshot: { held, symbols } }: View): string =>
  held.map((name) => symbols.of[name]).join(', ');

export function nameOf(view: View, { name, isOff }: Lowest): string {
  const own = view.say(name, { name: heldSymbols(view) });
  return isOff ? view.say('off-plane', { name: own }) : own;
}

/** Its values on the axes, and its loss. By default they are as the axes have them, scaled or not. */
export function valuesOf(view: View, { point }: Lowest, isScaled = view.isScaled): string[] {
  const { snapshot, section, numbers, tidy } = view;
  const { names, symbols, hidden } = snapshot;
  const listed = symbols.order.filter(
    (name) => names.length <= 2 || section.basis.axes.includes(name),
  );
  const loss = hidden.loss ? undefined : tidy(point.loss);
  return bestValues(snapshot, point, numbers, loss, listed, isScaled);
}

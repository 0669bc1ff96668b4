// The x at which a question asks for a prediction, which has to suit the figure's points.
import type { Range } from '../../../../components/index.js';
import { viewsOf, type Activity, type TaskBlock, type View } from '../../activity/format.js';
import { rowsOf } from '../../activity/points.js';
import { taskKindOf } from '../fields/task-kinds.js';
import { propertyOf } from '../fields/traits.js';

/** The range of x in each preset that is not a few small numbers. */
const presetRanges: Record<string, number[]> = { town: [850, 4000], outlier: [1, 10] };

/** The view that holds the points which a question is about. */
export function pointsOwnerOf({ blocks }: Activity, task: TaskBlock): View | undefined {
  const named = (id?: string) =>
    viewsOf(blocks).find(({ attributes }) => id && attributes.id === id);
  const owner = named(task.attributes.for);
  return named(owner?.attributes['points-from']) ?? owner;
}

/** A number, or the year of a date with its fraction. */
const positionOf = (x: string): number =>
  /^\d{4}-/.test(x) ? 1970 + Date.parse(x) / (365.2425 * 86_400_000) : +x;

function rangeOf(view: View): Range {
  const { generate, 'generate-range': range } = view.attributes;
  if (generate) return propertyOf('fit-line', 'generate-range', range) as Range;
  const own = rowsOf(view).map(([x]) => positionOf(x));
  const xs = own.length ? own : (presetRanges[view.attributes.preset] ?? [1, 4]);
  return [xs.reduce((a, b) => Math.min(a, b)), xs.reduce((a, b) => Math.max(a, b))];
}

/** Whether an x is of the points' kind, and within ten times their range of them. */
export function suitsPoints(x: string | undefined, view: View): boolean {
  if (!x || (/^\d{4}-/.test(x) && !view.dates)) return false;
  const [lo, hi] = rangeOf(view);
  const reach = 10 * (hi - lo || Math.abs(hi));
  return positionOf(x) >= lo - reach && positionOf(x) <= hi + reach;
}

/** The first round x past the last point: on dates, the next New Year's Day. */
export function xBeyond(view: View): string {
  const [lo, hi] = rangeOf(view);
  if (view.dates) return `${Math.floor(hi + 0.01) + 1}-01-01`;
  const unit = 10 ** Math.floor(Math.log10(hi - lo || Math.abs(hi) || 1));
  return `${+((Math.floor(hi / unit + 1e-9) + 1) * unit).toPrecision(15)}`;
}

/** Gives each prediction an x that suits its figure's points, unless it has one. */
export function adjustPredictions(activity: Activity, tasks: TaskBlock[]): void {
  for (const task of tasks) {
    const owner = pointsOwnerOf(activity, task);
    const { attributes } = task;
    if (owner && taskKindOf(task) === 'prediction' && !suitsPoints(attributes.predict, owner)) {
      attributes.predict = xBeyond(owner);
    }
  }
}

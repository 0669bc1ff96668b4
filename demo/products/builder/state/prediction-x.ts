// The x at which a question asks for a prediction, which has to suit the figure's points.
import type { Range } from '../../../../components/index.js';
import { viewsOf, type Activity, type TaskBlock, type View } from '../../activity/format.js';
import { rowsOf } from '../../activity/points.js';
import { taskKindOf } from '../fields/task-kinds.js';
import { propertyOf } from '../fields/traits.js';
import { featuresOf } from './parameters.js';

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

function rangeOf(view: View, feature = 0): Range {
  const { generate, 'generate-range': range } = view.attributes;
  if (generate) return propertyOf('fit-line', 'generate-range', range) as Range;
  const own = rowsOf(view).map((row) => positionOf(row[feature]));
  const xs = own.length ? own : (presetRanges[view.attributes.preset] ?? [1, 4]);
  return [xs.reduce((a, b) => Math.min(a, b)), xs.reduce((a, b) => Math.max(a, b))];
}

/** For each feature, whether it holds dates. */
const datesOf = (view: View): boolean[] =>
  featuresOf(view).map((_, j) => !!(view.features?.[j].dates ?? view.dates));

/** Whether an x has a value for each feature, of that feature's kind and within ten times its range of it. */
export function suitsPoints(x: string | undefined, view: View): boolean {
  const [values, dates] = [x?.match(/[^\s,]+/g) ?? [], datesOf(view)];
  const suits = (value: string, feature: number) => {
    if (/^\d{4}-/.test(value) && !dates[feature]) return false;
    const [lo, hi] = rangeOf(view, feature);
    const reach = 10 * (hi - lo || Math.abs(hi));
    return positionOf(value) >= lo - reach && positionOf(value) <= hi + reach;
  };
  return values.length === dates.length && values.every(suits);
}

/** For each feature, the first round x past the last point: on dates, the next New Year's Day. */
export const xBeyond = (view: View): string =>
  datesOf(view)
    .map((isDate, feature) => {
      const [lo, hi] = rangeOf(view, feature);
      if (isDate) return `${Math.floor(hi + 0.01) + 1}-01-01`;
      const unit = 10 ** Math.floor(Math.log10(hi - lo || Math.abs(hi) || 1));
      return `${+((Math.floor(hi / unit + 1e-9) + 1) * unit).toPrecision(15)}`;
    })
    .join(', ');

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

// What makes a figure's points differ from one student to the next.
import type { FitLine } from '../../../../components/index.js';
import type { Activity, Attributes, View } from '../../activity/format.js';
import { rowsOf } from '../../activity/points.js';
import { modelOf } from '../fields/traits.js';
import { ownersOf, pointsKey } from '../state/problems.js';

/** Noise cannot be added to labels, so each student holds out other points. The form never writes the last 0, which marks it as ours. */
const heldOut = '0.20';
/** Of y's standard deviation: enough to move an answer well past 1%, and too little to hide the trend. */
const noiseShare = 0.25;
/** Noise is rounded to y's last decimal. This much of that moves about half of the points. */
const leastNoise = 0.75;

/** The views that have points of their own. */
export const sourcesOf = ({ blocks }: Activity): View[] =>
  ownersOf(blocks).filter(({ attributes }) => !attributes['points-from'] && !attributes.landscape);

export const varies = ({ attributes: { generate, noise, test } }: View): boolean =>
  !!generate || parseFloat(noise) > 0 || parseFloat(test) > 0;

function heightsOf(view: View): number[] {
  const { src, data, preset } = view.attributes;
  const rows = rowsOf({ ...view, yDates: false });
  if (rows.length) return rows.map((row) => +row.at(-1)!);
  // A file's points are only there once the preview has read it.
  const shown = [...document.querySelectorAll<FitLine>('#preview [src]')];
  const element = src
    ? shown.find((one) => one.src === src)
    : Object.assign(document.createElement('fit-line'), { data, preset });
  return [...(element?.state.points.y ?? [])];
}

function noiseFor(heights: number[]): string | undefined {
  if (!heights.length) return;
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const middle = mean(heights);
  const spread = Math.sqrt(mean(heights.map((y) => (y - middle) ** 2)));
  const decimals = heights.slice(0, 1000).map((y) => {
    const [digits, power] = (+y.toPrecision(15)).toExponential().split('e');
    return (digits.split('.')[1]?.length ?? 0) - +power;
  });
  const unit = 10 ** -Math.max(...decimals, 0);
  return `${+Math.max(noiseShare * spread, leastNoise * unit).toPrecision(2)}`;
}

/** What the builder adds to a figure whose points do not vary. */
function variationFor(view: View): Attributes {
  if (modelOf(view.attributes).logistic)
    return view.attributes['test-data'] ? {} : { test: heldOut };
  const noise = noiseFor(heightsOf(view));
  return noise ? { noise } : {};
}

/** What was added to each view, for a file whose points are no longer there without it. */
const added = new Map<string, Attributes>();

export function vary(activity: Activity, view: View): void {
  if (view.attributes.test === heldOut) delete view.attributes.test;
  if (varies(view)) return;
  const variation = variationFor(view);
  if (view.attributes.src) added.set(pointsKey(activity.blocks, view), variation);
  Object.assign(view.attributes, variation);
}

/** A view before an edit, and the key of its points then. */
interface Before {
  view: View;
  key: string;
}

/** Takes away what `vary` added to the view as it `was`, unless the teacher has since changed it. */
function unvary({ attributes }: View, was: Before): void {
  if (attributes.test === heldOut) delete attributes.test;
  if (attributes.generate || !attributes.noise) return;
  const ours = was.view.attributes.src ? added.get(was.key) : variationFor(was.view);
  if (attributes.noise === ours?.noise) delete attributes.noise;
}

/** Call it before an edit, and what it returns after. In homework, new points get a variation that suits them. */
export function watchVariation(activity: Activity): () => void {
  const keyOf = (view: View) => pointsKey(activity.blocks, view);
  const before = new Map<View, Before>();
  for (const view of activity.homework ? sourcesOf(activity) : [])
    before.set(view, { key: keyOf(view), view: { ...view, attributes: { ...view.attributes } } });
  return () => {
    for (const view of sourcesOf(activity)) {
      const was = before.get(view);
      if (activity.homework && was?.key === keyOf(view)) continue;
      if (was) unvary(view, was);
      if (activity.homework) vary(activity, view);
    }
  };
}

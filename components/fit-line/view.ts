import { mean } from 'd3-array';
import { baseView, type ViewHost } from '../element/view.js';
import type { Range } from '../engine/types.js';
import { roundStep, span } from '../plot/plane.js';
import type { ValuesOf } from '../scene/settings.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { fitLineText } from '../text/en/fit-line.js';
import type { fitLineSchema } from './schema.js';

export type FitLineValues = ValuesOf<typeof fitLineSchema>;
/** The ranges of the axes. */
export type DataDomain = Record<'x' | 'y', Range>;
export type View = ReturnType<typeof viewOf>;

/** What one drawing of the element works from. */
export function viewOf(host: ViewHost<FitLineValues>, snapshot: Ready, domain: DataDomain) {
  const { model, dataset, hidden, best, shown } = snapshot;
  const withheld = { ...hidden, arithmetic: hidden.loss || hidden.prediction };
  const base = baseView(host, snapshot, fitLineText, withheld);
  const { say, numbers, shows } = base;
  // A logistic curve is a line in its score, which does its turning over a stretch of about 8.
  const rise = model.logistic ? 8 : span(domain.y);
  const reach = Math.max(span(domain.x), ...domain.x.map(Math.abs));
  const writer =
    (isDate?: boolean) =>
    (value: number, digits = 6) =>
      isDate ? numbers.date(value) : numbers.short(value, digits);
  return {
    ...base,
    domain,
    /** Points at these values of the first feature, with the others at their means. */
    across: (x: ArrayLike<number>) =>
      snapshot.training.features.map((column, j) =>
        j ? new Float64Array(x.length).fill(mean(column) ?? 0) : x,
      ),
    isPair: snapshot.names.join() === 'w,b' && dataset.features.length === 1,
    model,
    /** The line that is written out and predicts: the one on show, or the best where only that is drawn. */
    line: (!shows('line') && shows('best') && best) || shown,
    titles: { x: axisTitle('x', snapshot, say), y: axisTitle('y', snapshot, say) },
    /** The least change in w and in b that moves the model visibly. */
    grain: { w: roundStep(rise / reach) / 100, b: roundStep(rise) / 100 },
    /** A value as the reader knows it: a number or a date. */
    writeX: writer(dataset.xIsDate),
    writeY: writer(dataset.yIsDate),
  };
}

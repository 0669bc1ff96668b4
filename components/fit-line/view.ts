import { baseView, type ViewHost } from '../element/view.js';
import type { ParameterSet, Range } from '../engine/types.js';
import { roundStep, span } from '../plot/plane.js';
import type { Columns } from '../scene/dataset.js';
import { termOf } from '../scene/parameters.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { fitLineText } from '../text/en/fit-line.js';
import { featureSymbol, type Aspect } from './features.js';
import type { FitLineLayer, FitLineValues } from './schema.js';

/** The range of each feature and of y, whether or not it has an axis. */
export interface DataDomain {
  features: Range[];
  y: Range;
}

export type View = ReturnType<typeof viewOf>;

/** The line that is written out and predicts: the one on show, or the best where only that is drawn. */
export const lineOf = ({
  snapshot,
  shows,
}: {
  snapshot: Ready;
  shows(layer: FitLineLayer): boolean;
}) => (!shows('line') && shows('best') && snapshot.best) || snapshot.shown;

/** What one drawing of the element works from. */
export function viewOf(
  host: ViewHost<FitLineValues>,
  snapshot: Ready,
  aspect: Aspect,
  domain: DataDomain,
) {
  const { model, dataset, hidden } = snapshot;
  const { show } = host.settings.values;
  const lacksLine =
    !show.includes('line') && show.includes('best') && !hidden.best && !snapshot.best;
  const base = baseView(host, snapshot, fitLineText, {
    ...hidden,
    ...(lacksLine && { residuals: true, squares: true }),
    arithmetic: hidden.loss || hidden['loss-formula'] || hidden.prediction || lacksLine,
    coefficients: hidden.best,
    band: hidden.best || aspect.name !== 'data',
  });
  const { say, numbers } = base;
  // A logistic curve is a line in its score, which does its turning over a stretch of about 8.
  const rise = model.logistic ? 8 : span(domain.y);
  const write = (value: number, isDate: boolean, digits: number) =>
    isDate ? numbers.date(value) : numbers.precise(value, digits);
  const titleOf = (feature: number) => axisTitle('x', snapshot, say, feature);
  return {
    ...base,
    ...aspect,
    domain,
    model,
    rise,
    termOf: (name: string) => termOf(snapshot, name),
    line: lineOf(base),
    /** What stands for each of the line's results, where only the best fit is shown and there is none. */
    blank: lacksLine ? (snapshot.busy ? '…' : '–') : undefined,
    titleOf,
    /** Among several, a feature's title also gives the symbol that it has in the equation. */
    axisTitleOf(feature: number): string {
      const [symbol, title] = [featureSymbol(snapshot, feature), titleOf(feature)];
      return symbol === 'x' || symbol === title ? title : `${symbol}: ${title}`;
    },
    yTitle: axisTitle('y', snapshot, say),
    /** The least change in a linear model's parameter that moves it visibly. */
    grain(name: string): number {
      const { feature, power } = termOf(snapshot, name);
      const range = domain.features[feature];
      return roundStep(rise / Math.max(span(range), ...range.map(Math.abs)) ** power) / 100;
    },
    /** A point's value as the reader knows it: a number or a date. `digits` rounds only results. */
    writeX: (value: number, feature: number) => write(value, dataset.xAreDates[feature], 6),
    writeY: (value: number) => write(value, dataset.yIsDate, 6),
    writeOutput: (value: number) => write(value, dataset.yIsDate, numbers.digits ?? 5),
  };
}

/** The layers that a plain figure draws by itself. */
const plainLayers = ['line', 'residuals', 'equation', 'loss', 'squares', 'best', 'mean', 'import'];

export function needsExtras({ snapshot, settings, name, asked }: View): boolean {
  const { features, xIsDate, yIsDate } = snapshot.dataset;
  const hasKey = snapshot.test || snapshot.settings.penalty;
  const hasPanel = asked || settings.show.some((layer) => !plainLayers.includes(layer));
  return !!(name !== 'data' || features.length > 1 || xIsDate || yIsDate || hasKey || hasPanel);
}

const outputs = new WeakMap<object, WeakMap<Columns, Float64Array>>();

/** A line's output at some points, worked out once for all the layers that ask. */
export function outputsOf(view: View, points: Columns, line = view.line): Float64Array {
  const known = outputs.get(line) ?? outputs.set(line, new WeakMap()).get(line)!;
  if (!known.has(points)) known.set(points, view.snapshot.problem.predict(line, points.features));
  return known.get(points)!;
}

export const outputAt = ({ problem }: Ready, line: ParameterSet, x: readonly number[]): number =>
  problem.predict(
    line,
    x.map((value) => [value]),
  )[0];

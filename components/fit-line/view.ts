import type { BaseView } from '../element/view.js';
import type { ModelRow } from '../engine/tables.js';
import type { Line, Range } from '../engine/types.js';
import { roundStep, span } from '../plot/plane.js';
import type { Scene } from '../scene/scene.js';
import type { ValuesOf } from '../scene/settings.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import { fitLineText } from '../text/en/fit-line.js';
import type { Locale, Say } from '../text/locale.js';
import type { FitLineLayer, fitLineSchema } from './schema.js';

const text = { ...commonText, ...fitLineText };

export type FitLineSettings = ValuesOf<typeof fitLineSchema>;

/** The ranges of the axes. */
export interface DataDomain {
  x: Range;
  y: Range;
}

/** What one drawing of the element works from. */
export interface View extends BaseView {
  settings: FitLineSettings;
  domain: DataDomain;
  say: Say<typeof text>;
  shows(layer: FitLineLayer): boolean;
  /** The line that is written out and predicts: the one on show, or the best where only that is drawn. */
  line: Line & { loss: number };
  model: ModelRow;
  titles: { x: string; y: string };
  /** The least change in w and in b that moves the model visibly. */
  grain: Line;
  /** An x as the reader knows it: a number or a date. */
  writeX(x: number): string;
  writeY(y: number, digits?: number): string;
}

export function viewOf(
  { scene, locale }: { scene: Scene; locale: Locale },
  snapshot: Ready,
  settings: FitLineSettings,
  domain: DataDomain,
): View {
  const say = locale.words(text);
  const { numbers } = locale;
  const { model, dataset, hidden } = snapshot;
  // A logistic curve is a line in its score, which does its turning over a stretch of about 8.
  const rise = model.logistic ? 8 : span(domain.y);
  const reach = Math.max(span(domain.x), ...domain.x.map(Math.abs));
  const withheld: Partial<Record<FitLineLayer, boolean>> = {
    ...hidden,
    arithmetic: hidden.loss || hidden.prediction,
  };
  const shows: View['shows'] = (layer) => settings.show.includes(layer) && !withheld[layer];
  return {
    scene,
    snapshot,
    settings,
    domain,
    say,
    numbers,
    model,
    shows,
    line: (!shows('line') && shows('best') && snapshot.best) || snapshot.shown,
    titles: { x: axisTitle('x', snapshot, say), y: axisTitle('y', snapshot, say) },
    grain: { w: roundStep(rise / reach) / 100, b: roundStep(rise) / 100 },
    writeX: (x) => (dataset.xIsDate ? numbers.date(x) : numbers.short(x, 6)),
    writeY: (y, digits = 6) => (dataset.yIsDate ? numbers.date(y) : numbers.short(y, digits)),
  };
}

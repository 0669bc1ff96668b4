import type { ModelRow } from '../engine/tables.js';
import type { Line, Range } from '../engine/types.js';
import { roundStep, span } from '../plot/plane.js';
import { axisTitle } from '../scene/axis-title.js';
import type { Scene } from '../scene/scene.js';
import type { Settings } from '../scene/settings.js';
import { commonText } from '../text/en/common.js';
import { fitLineText } from '../text/en/fit-line.js';
import type { Locale, Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';
import type { FitLineLayer, fitLineSchema } from './schema.js';

const text = { ...commonText, ...fitLineText };

export type FitLineSettings = Settings<typeof fitLineSchema>;

export interface Window {
  x: Range;
  y: Range;
}

/** What one drawing of the element works from. */
export interface View {
  scene: Scene;
  settings: FitLineSettings;
  window: Window;
  say: Say<typeof text>;
  numbers: Numbers;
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
  scene: Scene,
  settings: FitLineSettings,
  window: Window,
  locale: Locale,
): View {
  const say = locale.words(text);
  const { numbers } = locale;
  const { model } = scene;
  // A logistic curve is a line in its score, which does its turning over a stretch of about 8.
  const rise = model.logistic ? 8 : span(window.y);
  const reach = Math.max(span(window.x), ...window.x.map(Math.abs));
  const hidden: Partial<Record<FitLineLayer, boolean>> = {
    loss: scene.hides('loss'),
    arithmetic: scene.hides('loss') || scene.hides('prediction'),
    best: scene.hides('best'),
  };
  const shows: View['shows'] = (layer) => settings.get('show').includes(layer) && !hidden[layer];
  return {
    scene,
    settings,
    window,
    say,
    numbers,
    model,
    shows,
    line: (!shows('line') && shows('best') && scene.best) || scene.reading,
    titles: { x: axisTitle('x', scene, say), y: axisTitle('y', scene, say) },
    grain: { w: roundStep(rise / reach) / 100, b: roundStep(rise) / 100 },
    writeX: (x) => (scene.dataset.xIsDate ? numbers.date(x) : numbers.short(x, 6)),
    writeY: (y, digits = 6) => (scene.dataset.yIsDate ? numbers.date(y) : numbers.short(y, digits)),
  };
}

import { html } from 'lit';
import { blankControls, blankHead, blankTable, blankText } from '../element/placeholder.js';
import { pageSize } from '../plot/table.js';
import type { Scene } from '../scene/scene.js';
import type { fitLineText } from '../text/en/fit-line.js';
import type { Say } from '../text/locale.js';
import { keyItems, keyRow } from './panels/legend-items.js';
import { isSection, knobsOf } from './panels/control-list.js';
import type { FitLineLayer, FitLineValues } from './schema.js';

const blankPager = (rows: number) => (rows > pageSize ? blankControls() : html`<div></div>`);

/** The element's rows in blank, around `plot`. */
export function fitLinePlaceholder(
  scene: Scene,
  settings: FitLineValues,
  say: Say<typeof fitLineText>,
  plot: unknown,
): unknown {
  const { editable, view } = settings;
  const shows = (layer: FitLineLayer) =>
    settings.show.includes(layer) && (layer !== 'band' || view === 'data');
  const { expectedCount: count, expectedFeatures: features } = scene.pointsScene.loader;
  const own = scene.settings.values;
  const { test = 0, testData } = own.test || own.testData ? own : scene.pointsScene.settings.values;
  const apart = testData?.points?.y.length ?? 0;
  const heldOut = test && Math.round(count * test);
  const parameters = scene.names.length;
  const knobs = knobsOf(scene, settings, features);
  const hasErrors = view === 'residuals' || view === 'predicted';
  const sheet = (rows: number, lines: number) => [
    blankTable(rows, { hasFooter: true }),
    blankPager(rows),
    Array.from({ length: lines }, () => blankText()),
  ];
  const lacksErrors = !!own.penalty && own.lambda > 0 && (shows('coefficients') || shows('band'));
  const unseen = (text: string) => html`<p class="note blank-note">${text}</p>`;
  return [
    blankHead(editable ? 6 : shows('import') ? 4 : 2),
    plot,
    keyRow(
      keyItems({
        shows: (layer) => shows(layer) && !(layer === 'band' && lacksErrors),
        hasTest: heldOut + apart > 0,
        hasPenalty: !!own.penalty,
        hasBestPoints: hasErrors && shows('best') && shows('line'),
      }),
      shows('loss'),
    ),
    knobs.length &&
      html`<div class="knobs">
        ${knobs.map((name) => html`<div class="knob-${name}">${blankControls()}</div>`)}
      </div>`,
    isSection(view, features) && unseen(say('others-at-means')),
    shows('sliders') &&
      html`<div class="dials ${parameters > 3 ? 'several' : ''}">
        ${blankControls(parameters)}
      </div>`,
    settings.predict !== undefined && blankControls(),
    shows('coefficients') && [blankTable(parameters), blankPager(parameters)],
    lacksErrors && unseen(say('no-errors-penalty')),
    shows('arithmetic') && sheet(count - heldOut || count, own.penalty ? 3 : 1),
    shows('arithmetic') && heldOut + apart > 0 && sheet(heldOut + apart, 2),
    shows('table') && [blankTable(count + apart, { hasFields: editable }), blankControls()],
    shows('import') && blankControls(),
  ].filter(Boolean);
}

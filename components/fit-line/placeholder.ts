import { html } from 'lit';
import { blankControls, blankHead, blankTable, blankText } from '../element/placeholder.js';
import { pageSize } from '../plot/table.js';
import type { Scene } from '../scene/scene.js';
import type { FitLineLayer } from './schema.js';
import type { FitLineValues } from './view.js';

/** The element's rows in blank, around `plot`. */
export function fitLinePlaceholder(scene: Scene, settings: FitLineValues, plot: unknown): unknown {
  const shows = (layer: FitLineLayer) => settings.show.includes(layer);
  const { editable } = settings;
  const count = scene.pointsScene.loader.expectedCount;
  const pager = count > pageSize ? blankControls() : html`<div></div>`;
  return [
    blankHead(editable ? 6 : shows('import') ? 4 : 2),
    plot,
    shows('sliders') && blankControls(2),
    settings.predict !== undefined && blankControls(),
    shows('arithmetic') && [blankTable(count, { hasFooter: true }), pager, blankText()],
    shows('table') && [blankTable(count, { hasFields: editable }), blankControls()],
    shows('import') && blankControls(),
  ].filter(Boolean);
}

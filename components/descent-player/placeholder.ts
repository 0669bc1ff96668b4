import { html } from 'lit';
import { blankButtons, blankControls, blankTable, blankText } from '../element/placeholder.js';
import type { Descent } from './descent.js';
import type { PlayerLayer } from './schema.js';

/** The player's rows in blank, with `plot` where its curve will be. */
export function playerPlaceholder(descent: Descent, plot: unknown): unknown {
  const { scene, settings } = descent.player;
  const shows = (layer: PlayerLayer) => settings.get('show').includes(layer);
  const leads = !settings.get('sync');
  const isQuadratic = !scene.isFormula && scene.lossName.endsWith('mse');
  const isMarked = isQuadratic && settings.get('optimizer') === 'batch';
  return [
    leads &&
      shows('controls') &&
      html`<div class="row">
        <span class="keys"><i class="blank primary"></i>${blankButtons(3)}</span>
        <span class="timeline">${blankControls()}</span>
        <span class="keys">${blankButtons(3)}</span>
      </div>`,
    leads && shows('curve') && plot,
    (descent.label || scene.tracks.length > 1 || scene.owner === descent.player) &&
      html`<p class="row">
        ${descent.label ? html`<span class="name"><br /></span>` : ''}<span class="line-values"
          ><br
        /></span>
      </p>`,
    (shows('optimizer') || shows('scaling')) && blankControls(),
    shows('rate') &&
      html`<div class="row rate ${isMarked ? 'marked' : ''}">
        ${blankControls()}<i class="blank controls gauge"></i>
      </div>`,
    shows('diagnosis') && html`<div class="diagnosis-lines">${blankText()}</div>`,
    shows('table') && [
      blankTable((settings.get('steps') ?? Infinity) + 1),
      blankControls(),
      blankText(3),
    ],
    shows('download') && blankControls(),
  ].filter(Boolean);
}

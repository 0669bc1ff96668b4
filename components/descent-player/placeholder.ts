import { html } from 'lit';
import { blankButtons, blankControls, blankTable, blankText } from '../element/placeholder.js';
import { lossTraits, optimizerTraits } from '../engine/names.js';
import type { Descent } from './descent.js';
import type { PlayerLayer } from './schema.js';

/** The player's rows in blank, with `plot` where its curve will be. */
export function playerPlaceholder(descent: Descent, plot: unknown): unknown {
  const { scene, settings } = descent.player;
  const shows = (layer: PlayerLayer) => settings.get('show').includes(layer);
  const leads = !settings.get('sync');
  const { kinked, logistic } = lossTraits(scene.lossName);
  const isQuadratic = !scene.isFormula && !kinked && !logistic;
  const traits = optimizerTraits(settings.get('optimizer'));
  const hasControls = leads && shows('controls');
  return [
    hasControls &&
      html`<div class="row">
        <span class="keys"><i class="blank primary"></i>${blankButtons(3)}</span>
        <span class="timeline">${blankControls()}</span>
        <span class="keys">${blankButtons(3)}</span>
      </div>`,
    leads && shows('curve') && plot,
    (descent.label || scene.tracks.length > 1 || scene.owner === descent.player) &&
      html`<p class="row">
        ${descent.label ? html`<svg class="key"></svg><span class="name">${descent.label}</span>` : ''}<span
          class="line-values"
          ><br
        /></span>
      </p>`,
    (shows('optimizer') || shows('scaling')) && blankControls(),
    shows('rate') &&
      !traits.rateless &&
      html`<div class="row rate ${isQuadratic && traits.hasRateLimit ? 'marked' : ''}">
        ${blankControls()}<i class="blank controls gauge"></i>
      </div>`,
    shows('diagnosis') && html`<div class="diagnosis-lines"></div>`,
    scene.owner === descent.player && !hasControls && blankControls(),
    shows('table') && [
      blankTable((settings.get('steps') ?? Infinity) + 1),
      blankControls(),
      blankText(3),
    ],
    shows('download') && blankControls(),
  ].filter(Boolean);
}

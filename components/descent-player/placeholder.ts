import { html } from 'lit';
import { blankButtons, blankControls, blankTable, blankText } from '../element/placeholder.js';
import { lossTraits, modelTraits, optimizerTraits } from '../engine/names.js';
import { lossNameOf } from '../scene/problem-settings.js';
import type { Playback } from './playback.js';
import type { PlayerLayer } from './schema.js';

/** The player's rows in blank, with `plot` where its curve will be. */
export function playerPlaceholder({ element }: Playback, plot: unknown): unknown {
  const { scene } = element;
  const [settings, problem] = [element.settings.values, scene.settings.values];
  const shows = (layer: PlayerLayer) => settings.show.includes(layer);
  const leads = !settings.sync;
  const isQuadratic =
    lossTraits(lossNameOf(problem)).squared &&
    !modelTraits(problem.model, problem.landscape).formula;
  const traits = optimizerTraits(settings.optimizer);
  const isNamed = settings.label || scene.players.length > 1;
  const hasControls = leads && shows('controls');
  return [
    hasControls &&
      html`<div class="row">
        <span class="keys"><i class="blank primary"></i>${blankButtons(3)}</span>
        <span class="timeline">${blankControls()}</span>
        <span class="keys">${blankButtons(3)}</span>
      </div>`,
    leads && shows('curve') && plot,
    (isNamed || scene.owner === element) &&
      html`<p class="row">
        ${isNamed ? html`<svg class="key"></svg><span class="name">${settings.label ?? html`<br />`}</span>` : ''}<span
          class="line-values"
          ><br
        /></span>
      </p>`,
    (shows('optimizer') || shows('scaling')) && blankControls(),
    shows('rate') &&
      !traits.rateless &&
      !settings.path &&
      html`<div
        class="row rate ${isQuadratic && traits.hasRateLimit && !settings.schedule ? 'marked' : ''}"
      >
        ${blankControls()}<i class="blank controls gauge"></i>
      </div>`,
    shows('diagnosis') && html`<div class="diagnosis-lines"></div>`,
    scene.owner === element && !hasControls && blankControls(),
    shows('table') && [blankTable((settings.steps ?? Infinity) + 1), blankControls(), blankText(3)],
    shows('download') && blankControls(),
  ].filter(Boolean);
}

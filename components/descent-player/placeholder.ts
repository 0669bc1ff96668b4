import { html } from 'lit';
import { blankControls, blankTable, blankText } from '../element/placeholder.js';
import { lossTraits, modelTraits, optimizerTraits } from '../engine/names.js';
import { pageSize } from '../plot/table.js';
import { lossNameOf } from '../scene/problem-settings.js';
import type { Playback } from './playback.js';
import type { PlayerLayer } from './schema.js';

/** The player's rows in blank, with `plot` where its curve will be. */
export function playerPlaceholder({ element, race }: Playback, plot: unknown): unknown {
  const { scene } = element;
  const [settings, problem] = [element.settings.values, scene.settings.values];
  const shows = (layer: PlayerLayer) => settings.show.includes(layer);
  const leads = !settings.sync;
  const isQuadratic =
    lossTraits(lossNameOf(problem)).squared &&
    !modelTraits(problem.model, problem.landscape).formula;
  const traits = optimizerTraits(settings.optimizer);
  const isRacer = !leads || race.length > 1;
  const isNamed = settings.label || isRacer || scene.players.length > 1;
  const hasControls = leads && shows('controls');
  const hasRate = shows('rate') && !traits.rateless && !settings.path;
  const steps = settings.steps ?? Infinity;
  const rows = [
    hasControls && html`<div class="row transport"><i class="blank primary"></i></div>`,
    leads && shows('curve') && plot,
    (isNamed || scene.owner === element) &&
      html`<p class="row name-row ${isRacer && hasRate ? 'with-rate' : ''}">
        ${isNamed ? html`<svg class="key"></svg><span class="name">${settings.label ?? html`<br />`}</span>` : ''}
        ${isRacer && hasRate ? html`<i class="blank controls own-rate"></i>` : ''}
        <span class="line-values"><br /></span>
      </p>`,
    (shows('optimizer') || shows('scaling')) && blankControls(),
    hasRate &&
      !isRacer &&
      html`<div
        class="row rate ${isQuadratic && traits.hasRateLimit && !settings.schedule ? 'marked' : ''}"
      >
        ${blankControls()}<i class="blank controls gauge"></i>
      </div>`,
    shows('diagnosis') && html`<div class="diagnosis-lines"></div>`,
    scene.owner === element && !hasControls && blankControls(),
    shows('table') && [
      blankTable(steps + 1),
      steps < pageSize ? '' : blankControls(),
      blankText(scene.names.length + 1),
    ],
    shows('download') && blankControls(),
  ];
  return html`<div class="player ${isRacer ? 'racer' : ''}">${rows.filter(Boolean)}</div>`;
}

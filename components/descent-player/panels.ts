import { html } from 'lit';
import { optimizers, scalings } from '../engine/names.js';
import { button, select } from '../plot/controls.js';
import { rescale } from '../scene/actions.js';
import { playerText } from '../text/en/player.js';
import { apply, canScale, type Verdict } from './diagnosis.js';
import type { Playback } from './playback.js';
import { hasRate, rateField } from './rate-control.js';
import { stepValues, type View } from './view.js';

/** The menus of optimizers and scalings. They need no snapshot, and so can stay under an error. */
export function menus({ element }: Playback): unknown {
  const { scene } = element;
  const { show, optimizer } = element.settings.values;
  const problem = scene.settings.values;
  const say = element.locale.words(playerText);
  const methods = optimizers.map((name) => [name, name] as const);
  const scales = scalings.map((name) => [name, say(`scaling-${name}`)] as const);
  const [first, second] = [
    show.includes('optimizer') &&
      select(say('optimizer'), methods, optimizer, (name) => element.choose('optimizer', name)),
    show.includes('scaling') &&
      canScale(problem) &&
      select(say('scaling'), scales, problem.scaling, (name) => rescale(scene, name)),
  ];
  return first || second ? html`<div class="row">${first || ''} ${second || ''}</div>` : '';
}

/** A run's name and stroke in a race, and its line where no other figure shows that already. */
export function nameRow(view: View): unknown {
  const { snapshot, scene, descent, say, isRacer } = view;
  const isRace = isRacer || snapshot.descents.length > 1;
  const named = descent.label ?? (isRace && say('run-number', { number: descent.index + 1 }));
  if (!named && scene.members.some((member) => member.matches('fit-line, loss-surface'))) return '';
  const rate = html`<label class="own-rate">${snapshot.symbols.rate} ${rateField(view)}</label>`;
  return html`<p class="row name-row">
    ${named ? html`<svg class="key" aria-hidden="true"><path class="curve" d="M0 2h40" /></svg><span class="name">${named}</span>` : ''}
    ${isRacer && hasRate(view) ? rate : ''}
    <span class="line-values" part="readout"
      >${stepValues(view).map((value) => html`<span class="readout" dir="ltr">${value}</span>`)}</span
    >
  </p>`;
}

export function diagnosisRow(view: View, { text, remedy, partsAt }: Verdict): unknown {
  const name = remedy?.change.scaling ? 'offer-scaling' : 'offer-remedy';
  return html`<div class="row diagnosis diagnosis-lines" part="diagnosis">
    <p>${text}</p>
    ${partsAt ? button({ name: 'offer-step', label: view.say('offer-step', { step: partsAt }), act: () => view.playback.seek(partsAt) }) : ''}
    ${remedy ? button({ name, label: view.say(name), act: () => apply(view, remedy) }) : ''}
  </div>`;
}

import { html } from 'lit';
import { optimizers, scalings } from '../engine/names.js';
import { button, select, toolbar } from '../plot/controls.js';
import { nameOfRun } from '../plot/run-names.js';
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
  const { snapshot, scene, descent, isRacer } = view;
  const isRace = isRacer || snapshot.descents.length > 1;
  const named = descent.label ?? (isRace && nameOfRun(descent, snapshot, view));
  if (!named && scene.members.some((member) => member.matches('fit-line, loss-surface'))) return '';
  const { line, losses } = stepValues(view);
  const cells = (values: string[], kind = '') =>
    values.map((value) => html`<span class="readout ${kind}" dir="ltr">${value}</span>`);
  const rate = html`<label class="own-rate">${snapshot.symbols.rate} ${rateField(view)}</label>`;
  const ownsRate = isRacer && hasRate(view);
  return html`<p class="row name-row ${ownsRate ? 'with-rate' : ''}">
    ${named ? html`<svg class="key" aria-hidden="true"><path class="curve" d="M0 2h40" /></svg><span class="name">${named}</span>` : ''}
    ${ownsRate ? rate : ''}
    <span class="line-values" part="readout">${[cells(line, 'parameter'), cells(losses)]}</span>
  </p>`;
}

const bulbIcon = 'M6 11.5C6 9.5 4 9 4 6.3a4 4 0 0 1 8 0C12 9 10 9.5 10 11.5zM6.5 14h3';

/** A button for what the verdict offers, if anything. */
function offer(view: View, { remedy, advice, partsAt }: Verdict): unknown {
  const { say, playback, isRacer } = view;
  if (partsAt) {
    const label = say('offer-step', { step: partsAt });
    return button({ name: 'offer-step', label, act: () => playback.seek(partsAt) });
  }
  if (!remedy) return '';
  const name = remedy.change.scaling ? 'offer-scaling' : 'offer-remedy';
  const act = () => apply(view, remedy);
  if (!isRacer) return button({ name, label: say(name), act });
  return toolbar(say, button({ name, label: `${advice} ${say(name)}`, icon: bulbIcon, act }));
}

export const diagnosisRow = (view: View, verdict: Verdict): unknown =>
  html`<div class="row diagnosis diagnosis-lines" part="diagnosis">
    <p>${verdict.text}</p>
    ${offer(view, verdict)}
  </div>`;

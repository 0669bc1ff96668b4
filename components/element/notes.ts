import { html } from 'lit';
import { lossTraits } from '../engine/names.js';
import type { Scene } from '../scene/scene.js';
import { commonText } from '../text/en/common.js';
import type { Locale, Say } from '../text/locale.js';
import { fileNotes } from './file-notes.js';

function bestNote(scene: Scene, say: Say<typeof commonText>): string | undefined {
  if (scene.settings.get('landscape')) return;
  if (!scene.dataset.x.length) return say('no-points');
  if (scene.best || scene.busy) return;
  return say(lossTraits(scene.lossName).logistic ? 'no-best-separable' : 'no-best');
}

/** What the reader should know about the problem itself. Its owner says it, once. */
export const sourceNotes = (scene: Scene, locale: Locale): unknown =>
  [fileNotes(scene.dataset, locale), bestNote(scene, locale.words(commonText))].map(
    (note) => note && html`<p class="note quiet" part="note">${note}</p>`,
  );

export const progressBar = (done: number | undefined, label: string): unknown =>
  done === undefined
    ? ''
    : html`<progress part="progress" aria-label=${label} value=${done}></progress>`;

/** Holds the figure's place while its points are on their way. */
export const loadingNote = (scene: Scene, say: Say<typeof commonText>): unknown =>
  html`<div class="placeholder quiet">
    ${say('loading')} ${progressBar(scene.lender.source.progress, say('loading'))}
  </div>`;

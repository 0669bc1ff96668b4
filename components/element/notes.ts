import { html } from 'lit';
import type { Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import type { Locale } from '../text/locale.js';

function bestNote(snapshot: Ready): keyof typeof commonText | undefined {
  const { settings, dataset, best, busy, obstacle } = snapshot;
  if (settings.landscape) return;
  if (!dataset.x.length) return 'no-points';
  if (best || busy) return;
  return obstacle === 'separable' || obstacle === 'out-of-range'
    ? `no-best-${obstacle}`
    : 'no-best';
}

export const note = (text?: string | false): unknown =>
  text ? html`<p class="note quiet" part="note">${text}</p>` : '';

/** What the reader should know about the file and the problem itself. Its owner says it, once. */
export function problemNotes(snapshot: Ready, locale: Locale): unknown {
  const key = bestNote(snapshot);
  const ofFile = snapshot.dataset.notes.map((note) => locale.explain(note)).join(' ');
  return [ofFile, key && locale.words(commonText)(key)].map(note);
}

export const progressBar = (done: number | undefined, label: string): unknown =>
  done === undefined
    ? ''
    : html`<progress part="progress" aria-label=${label} value=${done}></progress>`;

/** Holds the figure's place while its points are on their way. */
export const loadingNote = (done: number | undefined, label: string): unknown =>
  html`<div class="placeholder quiet">${label} ${progressBar(done, label)}</div>`;

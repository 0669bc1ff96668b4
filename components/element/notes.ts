import { html } from 'lit';
import type { Dataset } from '../data/types.js';
import type { Scene } from '../scene/scene.js';
import type { commonText } from '../text/en/common.js';
import type { Say } from '../text/locale.js';

const rowsListed = 12;

/** What was in a file but is not among its points. */
export function omissions(dataset: Dataset, say: Say<typeof commonText>): string {
  const { skipped: count, skippedRows, nextTable } = dataset;
  const rows = skippedRows.slice(0, rowsListed).join(', ') + (count > rowsListed ? ', …' : '');
  return [
    count ? say(count > 1 ? 'skipped-rows' : 'skipped-row', { count, rows }) : '',
    nextTable ? say('next-table', { line: String(nextTable) }) : '',
  ]
    .join(' ')
    .trim();
}

function bestNote(scene: Scene, say: Say<typeof commonText>): string | undefined {
  if (scene.settings.get('landscape')) return;
  if (!scene.dataset.x.length) return say('no-points');
  if (scene.best || scene.busy) return;
  return say(scene.lossName === 'log' ? 'no-best-separable' : 'no-best');
}

/** What the reader should know about the problem itself. Its owner says it, once. */
export const sourceNotes = (scene: Scene, say: Say<typeof commonText>): unknown =>
  [omissions(scene.dataset, say), bestNote(scene, say)].map(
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

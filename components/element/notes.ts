import { html } from 'lit';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import type { Locale, Say } from '../text/locale.js';

/** Why there is no best fit, or no one sure best. */
function bestNote(snapshot: Ready, say: Say<typeof commonText>): string | undefined {
  const { settings, training, names, held, model, best, busy, obstacle, symbols } = snapshot;
  if (settings.landscape) return;
  if (!training.y.length)
    return say(snapshot.dataset.y.length ? 'no-training-points' : 'no-points');
  if (busy) return;
  const { kind, parameters = [] } = obstacle ?? {};
  const weights = parameters.filter((name) => name !== 'b');
  const columns = weights
    .map((name) =>
      model.powers ? symbols.of[name] : `“${axisTitle('x', snapshot, say, names.indexOf(name))}”`,
    )
    .join(', ');
  const hasMany = model.powers || names.length > 2;
  if (kind === 'separable' && training.y.every((label) => label === training.y[0]))
    return say('no-best-one-class');
  if (kind === 'separable' && hasMany && columns)
    return say('no-best-partly-separable', { columns });
  if (kind === 'ill-conditioned' && !model.powers) return say('no-best-cancelling');
  if (kind === 'separable' || kind === 'out-of-range' || kind === 'ill-conditioned')
    return say(`no-best-${kind}`);
  if (!best) return say('no-best');
  // On one feature the floor of a line's valley can be seen.
  if (!hasMany) return;
  if (kind === 'few-points') {
    const count = names.length - held.length;
    if (training.y.length < count)
      return say('many-best-few-points', { count, points: training.y.length });
    return say('many-best-few-places', { count });
  }
  if (kind === 'constant' || kind === 'collinear') return say(`many-best-${kind}`, { columns });
}

export const note = (text?: string | false): unknown =>
  text ? html`<p class="note quiet" part="note">${text}</p>` : '';

/** What the reader should know about the file and the problem itself. Its owner says it, once. */
export function problemNotes(snapshot: Ready, locale: Locale): unknown {
  const ofFile = snapshot.dataset.notes.map((note) => locale.explain(note)).join(' ');
  return [ofFile, bestNote(snapshot, locale.words(commonText))].map(note);
}

export const progressBar = (done: number | undefined, label: string): unknown =>
  done === undefined
    ? ''
    : html`<progress part="progress" aria-label=${label} value=${done}></progress>`;

/** Holds the figure's place while its points are on their way. */
export const loadingNote = (done: number | undefined, label: string): unknown =>
  html`<div class="placeholder quiet">${label} ${progressBar(done, label)}</div>`;

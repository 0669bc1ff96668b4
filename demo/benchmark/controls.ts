import { html } from 'lit';
import { downloadResults } from './downloads.js';
import { count, duration } from './format.js';
import { models, type Model } from './models.js';
import { programme, type Race } from './programme.js';
import type { Session } from './session.js';

/** This is announced, so it changes only when the run starts or ends. */
function status({ state, results, failure, tick }: Session): string {
  if (state === 'idle') return 'It takes about a minute, and you can stop it at any time.';
  if (state === 'running') return 'Running.';
  if (state === 'failed') return `The benchmark could not go on. ${failure}`;
  if (!results.length) return 'Stopped before the first race ended.';
  const differing = results.filter(({ agrees }) => !agrees).length;
  return [
    state === 'finished'
      ? `Finished all ${results.length} races.`
      : `Stopped after ${results.length} of ${programme.length} races.`,
    differing
      ? `The answers differed in ${differing}, which are not counted.`
      : 'Every answer agreed.',
    `This browser’s clock ticks every ${duration(tick)}.`,
  ].join(' ');
}

function describe({ group, work, size }: Race): string {
  const model = (models as Record<string, Model | undefined>)[group];
  return model ? `${model.name}: ${work.toLowerCase()}, ${count(size)} points` : work;
}

export function controls(session: Session) {
  const { state, results, current } = session;
  const isRunning = state === 'running';
  // The second click of a double click, or a held key, would undo what the first press did.
  const toggle = ({ detail }: MouseEvent) =>
    detail < 2 && (isRunning ? session.stop() : session.run());
  const ignoreRepeat = (event: KeyboardEvent) =>
    event.repeat && event.key === 'Enter' && event.preventDefault();
  return html`<div class="controls">
      <button class="primary" @click=${toggle} @keydown=${ignoreRepeat}>
        ${isRunning ? 'Stop' : state === 'idle' ? 'Run the benchmark' : 'Run again'}
      </button>
      <progress aria-label="Races run" max=${programme.length} value=${results.length}></progress>
      ${(['JSON', 'CSV'] as const).map(
        (format) =>
          html`<button
            ?disabled=${!results.length}
            @click=${() => downloadResults(session, format)}
          >
            Download ${format}
          </button>`,
      )}
    </div>
    <p class="status">
      <span role="status">${status(session)}</span> ${isRunning && current ? describe(current) : ''}
    </p>`;
}

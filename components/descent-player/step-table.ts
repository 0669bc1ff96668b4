import { html, type TemplateResult } from 'lit';
import { csvFile } from '../data/csv.js';
import type { Gradient, Job, Line } from '../engine/types.js';
import { pagedTable, pageSize } from '../plot/table.js';
import { lineAt } from '../scene/track.js';
import type { Work } from '../scene/work.js';
import { denoise } from '../text/numbers.js';
import type { View } from './view.js';

const axis = { w: 0, b: 1 } as const;
type Name = keyof typeof axis;

/** A prime marks a parameter in scaled units, as on the surface's axes. */
const symbolOf = (view: View, name: Name): string =>
  view.scene.symbols[name] + (isScaled(view) ? '′' : '');

const scaledAt = ({ scene, run }: View, step: number): Line =>
  scene.problem.toScaled(lineAt(run, step));

const isScaled = ({ scene }: View): boolean => scene.settings.get('scaling') !== 'none';

/** A gradient may cost a pass over a million points, so a page of them is a job. */
function* gradients({ scene, run, descent }: View, first: number): Job<Gradient[]> {
  const { problem } = scene;
  const end = Math.min(first + pageSize, descent.last + 1);
  const found: Gradient[] = [];
  for (let step = first; step < end; step++) {
    found.push(problem.measure(run.w[step], run.b[step]).scaledGradient);
    yield found.length / pageSize;
  }
  return found;
}

/** The update from the step on show, with its numbers put in. */
function update(view: View, write: (value: number) => string, gradient?: Gradient): string[] {
  const { scene, run, descent } = view;
  const { step, last, options } = descent;
  if (step >= last || !gradient) return [];
  const { symbols } = scene;
  const [from, to] = [scaledAt(view, step), scaledAt(view, step + 1)];
  const factor = (value: number) => (value < 0 ? `(${write(value)})` : write(value));
  const plain = ['batch', 'sequential', 'sgd'].includes(options.optimizer!);
  const names: readonly Name[] = options.optimizer === 'sequential' ? ['b', 'w'] : symbols.order;
  const free = names.filter((name) => name !== scene.settings.get('fix'));
  return free.map((name) => {
    const symbol = symbolOf(view, name);
    const move = to[name] - from[name];
    if (options.optimizer === 'momentum') {
      const before = step && (scaledAt(view, step - 1)[name] - from[name]) / run.rate;
      const velocity = `${write(options.momentum!)} × ${factor(before)} + ${factor(gradient[axis[name]])}`;
      return `${symbol} ← ${symbol} − ${symbols.rate}·(μ·v + ∂${symbols.loss}/∂${symbol}) = ${write(from[name])} − ${write(run.rate)} × (${velocity}) = ${write(to[name])}`;
    }
    if (!plain) return `${symbol} ← ${write(from[name])} + ${factor(move)} = ${write(to[name])}`;
    // Only batch descent takes the very gradient that the table shows.
    const slope = options.optimizer === 'batch' ? gradient[axis[name]] : -move / run.rate;
    const rule = `${symbol} − ${symbols.rate}·∂${symbols.loss}/∂${symbol}`;
    return `${symbol} ← ${rule} = ${write(from[name])} − ${write(run.rate)} × ${factor(slope)} = ${write(to[name])}`;
  });
}

/** The steps around the one on show, to check by hand. */
export function stepTable(
  view: View,
  work: Work<Gradient[]>,
  seek: (step: number) => void,
): TemplateResult {
  const { scene, run, descent, say, numbers } = view;
  const { symbols } = scene;
  const { step } = descent;
  const { optimizer } = descent.options;
  const first = step - (step % pageSize);
  const slopes = work.on([run, first], () => gradients(view, first)).result;
  const names = symbols.order;
  const write = (value: number) => numbers.short(denoise(value, Math.min(run.loss[0], 1)), 6);
  const row = (index: number) => {
    const line = scaledAt(view, index);
    const gradient = slopes?.[index - first];
    return [
      numbers.short(index),
      ...names.map((name) => write(line[name])),
      ...names.map((name) => (gradient ? write(gradient[axis[name]]) : '…')),
      numbers.short(scene.tidyLoss(run.loss[index]), 6),
    ];
  };
  const lines = update(view, write, slopes?.[step - first]);
  return html`${pagedTable(
    {
      name: 'steps-table',
      label: say('steps-table'),
      columns: [
        say('step'),
        ...names.map((name) => symbolOf(view, name)),
        ...names.map((name) => `∂${symbols.loss}/∂${symbolOf(view, name)}`),
        symbols.loss,
      ],
      count: descent.last + 1,
      row,
      current: step,
      around: step,
      turn: seek,
      actions: isScaled(view) ? html`<span class="quiet">${say('scaled-note')}</span>` : '',
    },
    say,
  )}
  ${
    lines.length
      ? html`<div class="update" part="update">
          <p class="quiet">${say('update-title', { step })}</p>
          ${lines.map((line) => html`<p dir="ltr">${line}</p>`)}
          ${optimizer === 'sgd' || optimizer === 'sequential' ? html`<p class="quiet">${say(`update-${optimizer}`)}</p>` : ''}
        </div>`
      : ''
  }`;
}

/** The whole run in the data's units, and in scaled ones too where they differ. */
export function runFile(view: View): Blob {
  const { scene, run, say } = view;
  const { symbols } = scene;
  const scaled: Name[] = isScaled(view) ? ['w', 'b'] : [];
  const labels = scaled.map((name) => say('scaled-column', { name: symbols[name] }));
  return csvFile(
    [say('step'), symbols.w, symbols.b, say('loss'), ...labels],
    run.w.length,
    (step) => [
      step,
      run.w[step],
      run.b[step],
      run.loss[step],
      ...scaled.map((name) => scaledAt(view, step)[name]),
    ],
  );
}

import { html, type TemplateResult } from 'lit';
import { writeCsv } from '../data/csv.js';
import type { Pending } from '../element/pending.js';
import type { Gradient, Job, Line } from '../engine/types.js';
import { pagedTable, pageSize } from '../plot/table.js';
import { Memo } from '../scene/memo.js';
import { lineAt } from '../scene/track.js';
import { primed, UpdateArithmetic, type Assignment } from '../scene/update-arithmetic.js';
import type { Work } from '../scene/work.js';
import { denoise } from '../text/numbers.js';
import { playerText } from '../text/en/player.js';
import type { View } from './view.js';

const axis = { w: 0, b: 1 } as const;
type Name = keyof typeof axis;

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

/** The steps around the one on show, and the arithmetic of the next, to check by hand. */
export class StepTable {
  readonly #gradients: Work<Gradient[]>;
  readonly #assignments: Work<Assignment[]>;
  readonly #arithmetic = new Memo<UpdateArithmetic>();

  constructor(pending: Pending) {
    this.#gradients = pending.work();
    this.#assignments = pending.work();
  }

  render(view: View, seek: (step: number) => void): TemplateResult {
    const { scene, run, descent, say, numbers } = view;
    const { symbols } = scene;
    const { step, last } = descent;
    const first = step - (step % pageSize);
    const slopes = this.#gradients.on([run, first], () => gradients(view, first)).result;
    const names = symbols.order;
    const symbolOf = (name: Name) => primed({ symbols, scaled: isScaled(view) }, name);
    // Rounding is told from a value by the size of its own column, whatever the units.
    const size = (name: Name) =>
      Math.max(...[0, last].map((at) => Math.abs(scaledAt(view, at)[name])));
    const slope = (name: Name, gradient?: Gradient) => {
      if (name === scene.settings.get('fix')) return say('held');
      if (!gradient) return '…';
      return numbers.short(
        denoise(gradient[axis[name]], size(name) && Math.abs(run.loss[last]) / size(name)),
        6,
      );
    };
    const row = (index: number) => [
      numbers.short(index),
      ...names.map((name) =>
        numbers.short(denoise(scaledAt(view, index)[name], 1e-3 * size(name)), 6),
      ),
      ...names.map((name) => slope(name, slopes?.[index - first])),
      numbers.short(scene.tidyLoss(run.loss[index]), 6),
    ];
    return html`${pagedTable(
      {
        name: 'steps-table',
        label: say('steps-table'),
        columns: [
          say('step'),
          ...names.map(symbolOf),
          ...names.map((name) => `∂${symbols.loss}/∂${symbolOf(name)}`),
          symbols.loss,
        ],
        count: last + 1,
        row,
        current: step,
        around: step,
        turn: seek,
        actions: isScaled(view) ? html`<span class="quiet">${say('scaled-note')}</span>` : '',
      },
      say,
    )}
    ${step < last ? this.#renderUpdate(view) : ''}`;
  }

  #renderUpdate(view: View): unknown {
    const { scene, run, descent, say, numbers } = view;
    const { problem, symbols } = scene;
    const { step, options } = descent;
    const write = (value: number) => numbers.short(value, 6);
    const fixed = scene.settings.get('fix');
    const arithmetic = this.#arithmetic.get(
      [run, problem, symbols, numbers],
      () =>
        new UpdateArithmetic({
          problem,
          run,
          options,
          symbols,
          scaled: isScaled(view),
          fixed,
          write,
        }),
    );
    const lines = this.#assignments.on([arithmetic, step], () => arithmetic.at(step)).result ?? [];
    const note = `update-${options.optimizer}`;
    return html`<div class="update" part="update">
      <p class="quiet">${say('update-title', { step })}</p>
      ${lines.map(
        ({ symbol, rule, numbers, value }) =>
          html`<p dir="ltr">
            ${symbol} ← ${[rule, numbers, write(value)].filter(Boolean).join(' = ')}
          </p>`,
      )}
      ${note in playerText ? html`<p class="quiet">${say(note as keyof typeof playerText)}</p>` : ''}
    </div>`;
  }
}

/** The whole run in the data's units, and in scaled ones too where they differ. */
export function runFile(view: View): Promise<Blob> {
  const { scene, run, say } = view;
  const { symbols } = scene;
  const scaled: Name[] = isScaled(view) ? ['w', 'b'] : [];
  const labels = scaled.map((name) => say('scaled-column', { name: symbols[name] }));
  return writeCsv(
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

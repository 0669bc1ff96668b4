import { html, type TemplateResult } from 'lit';
import { writeCsv } from '../data/csv.js';
import type { Gradient, ParameterSet } from '../engine/types.js';
import { pagedTable, pageSize } from '../plot/table.js';
import { lineAt } from '../scene/parameters.js';
import { primed, type Assignment } from '../scene/update-arithmetic.js';
import { playerText } from '../text/en/player.js';
import { denoise } from '../text/numbers.js';
import type { View } from './view.js';

const scaledAt = ({ snapshot, run }: View, step: number): ParameterSet =>
  snapshot.problem.toScaled(lineAt(run, step));

export const isScaled = ({ snapshot }: View): boolean => snapshot.settings.scaling !== 'none';

/** What the table needs that takes a job. Each is absent until its job is done. */
export interface StepDetails {
  gradients?: Gradient[];
  assignments?: Assignment[];
}

/** The steps around the one on show, and the arithmetic of the next, to check by hand. */
export function stepTable(view: View, { gradients, assignments }: StepDetails): TemplateResult {
  const { snapshot, run, descent, say, numbers } = view;
  const { symbols } = snapshot;
  const { step, last } = descent;
  const names = symbols.order;
  const symbolOf = (name: string) => primed({ symbols, scaled: isScaled(view) }, name);
  // Rounding is told from a value by the size of its own column, whatever the units.
  const size = (name: string) =>
    Math.max(...[0, last].map((at) => Math.abs(scaledAt(view, at)[name])));
  const slope = (name: string, gradient?: Gradient) => {
    if (snapshot.held.includes(name)) return say('held');
    if (snapshot.hidden.gradient) return '?';
    if (!gradient) return '…';
    const scale = size(name) && Math.abs(run.loss[last]) / size(name);
    return numbers.short(denoise(gradient[snapshot.names.indexOf(name)], scale), 6);
  };
  const row = (index: number) => [
    numbers.short(index),
    ...names.map((name) =>
      numbers.short(denoise(scaledAt(view, index)[name], 1e-3 * size(name)), 6),
    ),
    ...names.map((name) => slope(name, gradients?.[index % pageSize])),
    numbers.short(snapshot.problem.tidyLoss(run.loss[index]), 6),
    ...(run.rates ? [index < last ? numbers.short(run.rates[index], 6) : ''] : []),
  ];
  return html`${pagedTable(say, {
    name: 'steps-table',
    label: say('steps-table'),
    columns: [
      say('step'),
      ...names.map(symbolOf),
      ...names.map((name) => `∂${symbols.loss}/∂${symbolOf(name)}`),
      symbols.loss,
      ...(run.rates ? [`${symbols.rate}ₜ`] : []),
    ],
    count: last + 1,
    row,
    current: step,
    around: step,
    turn: (first) => view.playback.seek(first),
    actions: isScaled(view) ? html`<span class="quiet">${say('scaled-note')}</span>` : '',
  })}
  ${step < last && !descent.path && !snapshot.hidden.gradient ? nextStep(view, assignments) : ''}`;
}

function nextStep({ descent, say, numbers }: View, lines: Assignment[] = []): unknown {
  const { step, options } = descent;
  const write = (value: number) => numbers.short(value, 6);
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

/** The whole run in the data's units, and in scaled ones too where they differ. */
export function runFile(view: View): Promise<Blob> {
  const { snapshot, run, say } = view;
  const { symbols, names } = snapshot;
  const scaled = isScaled(view) ? names : [];
  const labels = scaled.map((name) => say('scaled-column', { name: symbols.of[name] }));
  const header = [say('step'), ...names.map((name) => symbols.of[name]), say('loss'), ...labels];
  if (run.rates) header.push(say('rate'));
  return writeCsv(header, run.loss.length, (step) => [
    step,
    ...Object.values(lineAt(run, step)),
    run.loss[step],
    ...(scaled.length ? Object.values(scaledAt(view, step)) : []),
    ...(run.rates ? [run.rates[step] ?? ''] : []),
  ]);
}

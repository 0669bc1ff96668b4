import { html, type TemplateResult } from 'lit';
import { divisorOf } from '../engine/names.js';
import { pagedTable, pageOf, type Paging } from '../plot/table.js';
import { lineOf } from '../scene/parameters.js';
import { problemOptions } from '../scene/problem-settings.js';
import { denoise } from '../text/numbers.js';
import type { View } from './view.js';

/** With few enough points, the sum is written out term by term. */
const mostTerms = 6;

/** What each point on a page of the table adds to the sum, by its index: its loss as a problem of its own. */
export function lossTerms({ snapshot, line }: View, around: number): number[] {
  const {
    features: [x],
    y,
  } = snapshot.dataset;
  const settings = { ...snapshot.settings, ...lineOf(line), scaling: 'none' } as const;
  const terms: number[] = [];
  for (const index of pageOf(x.length, around)) {
    const point = { features: [x.subarray(index, index + 1)], y: y.subarray(index, index + 1) };
    const alone = snapshot.engine.problem(problemOptions(settings, point));
    terms[index] = alone.loss(line) * (divisorOf(snapshot.loss) || 1);
    alone.dispose();
  }
  return terms;
}

/** Each point's error and what it adds to the loss, then their mean, as a student would set it out. */
export function arithmetic(view: View, terms: number[], paging: Paging): TemplateResult {
  const { snapshot, say, numbers, line } = view;
  const { problem, symbols, loss } = snapshot;
  const {
    features: [x],
    y,
  } = snapshot.dataset;
  const { count, deviationY, meanY, x: extent } = problem.summary;
  // Textbooks sum the plain squares, and only then divide by 2m.
  const multiple = divisorOf(loss);
  const scale = deviationY + Math.abs(meanY);
  const write = (value: number, size = scale) => numbers.short(denoise(value, size));
  const writeY = (value: number) => view.writeY(denoise(value, scale), 5);
  const term = (index: number) => numbers.short(problem.tidyLoss(terms[index]));
  const row = (index: number): string[] => {
    const [output] = problem.predict(line, [x[index]]);
    return [
      view.writeX(x[index]),
      writeY(y[index]),
      writeY(output),
      write(output - y[index]),
      term(index),
    ];
  };

  const mean = problem.tidyLoss(line.loss);
  const total = numbers.short(mean * (count * multiple || 1));
  const summed = count <= mostTerms ? `(${Array.from(x, (_, i) => term(i)).join(' + ')})` : total;
  const times =
    multiple > 1 ? `(${numbers.short(multiple)} × ${numbers.short(count)})` : numbers.short(count);
  const divided = multiple ? `${summed} / ${times}` : summed;
  const [sum, weighted] = problem.errorSums(line);
  const sumText = write(sum, scale * count);
  const table = pagedTable(say, {
    name: 'arithmetic',
    label: say('arithmetic-table'),
    columns: [
      'x',
      'y',
      symbols.output,
      `${say('error')} e`,
      loss.term.length < 5 ? loss.term : say('loss'),
    ],
    count,
    row,
    footer: [say('sum'), '', '', sumText, total],
    ...paging,
  });
  return html`${table}
    <p class="row working" part="working" dir="ltr">
      <span>${count ? `${symbols.loss} = ${divided} = ${numbers.short(mean)}` : ''}</span>
      <span class="end quiet">Σe = ${sumText}</span>
      <span class="quiet"
        >Σe·x = ${write(weighted, scale * count * Math.max(...extent.map(Math.abs)))}</span
      >
    </p>`;
}

import { html, type TemplateResult } from 'lit';
import { divisorOf } from '../../engine/names.js';
import type { Problem } from '../../engine/types.js';
import { pagedTable, pageOf, pager, type Paging } from '../../plot/table.js';
import { pointAt, subset, type Columns } from '../../scene/dataset.js';
import { Memo } from '../../scene/memo.js';
import { measuringOptions } from '../../scene/problem-settings.js';
import { denoise } from '../../text/numbers.js';
import { featureSymbol } from '../features.js';
import { penaltySizes, penaltyTerms } from '../../scene/penalty.js';
import type { Losses } from './losses.js';
import { outputAt, type View } from '../view.js';

/** With few enough points or weights, a sum is written out term by term. */
const mostTerms = 6;

/** One set of points, with what a page of its table needs. */
interface Sheet {
  points: Columns;
  problem: Problem;
  /** What each point on the page adds to the sum, by its index. */
  terms: number[];
  errorSums: [sum: number, weighted: number];
}

/** A point's term is its loss as a problem of its own, which keeps to the engine's rule for every loss. */
function sheetOf({ snapshot, line }: View, points: Columns, problem: Problem, around: number) {
  const terms: number[] = [];
  for (const index of pageOf(points.y.length, around)) {
    const point = subset(points, [index]);
    const alone = snapshot.engine.problem(measuringOptions(snapshot.options, point));
    terms[index] = alone.loss(line) * (divisorOf(snapshot.loss) || 1);
    alone.dispose();
  }
  return { points, problem, terms, errorSums: problem.errorSums(line) };
}

/** The table of some points' errors, and their `loss` as the sum that it is. */
function setOut(view: View, sheet: Sheet, loss: number, paging: Paging, isTest = false) {
  const { snapshot, say, numbers, line } = view;
  const { points, problem, terms, errorSums } = sheet;
  const { count, deviationY, meanY, x: extent } = problem.summary;
  // Textbooks sum the plain squares, and only then divide by 2m.
  const multiple = divisorOf(snapshot.loss);
  const scale = deviationY + Math.abs(meanY);
  const write = (value: number, size = scale) => numbers.short(denoise(value, size));
  const term = (index: number) => numbers.short(problem.tidyLoss(terms[index]));
  const row = (index: number): string[] => {
    const { x, y } = pointAt(points, index);
    const output = outputAt(snapshot, line.parameters, x);
    return [
      ...x.map(view.writeX),
      view.writeY(denoise(y, scale)),
      view.writeOutput(denoise(output, scale)),
      write(output - y),
      term(index),
    ];
  };

  const total = numbers.short(loss * (count * multiple || 1));
  const each = () => `(${Array.from(points.y, (_, index) => term(index)).join(' + ')})`;
  const summed = count <= mostTerms ? each() : total;
  const times =
    multiple > 1 ? `(${numbers.short(multiple)} × ${numbers.short(count)})` : numbers.short(count);
  // The sums of the errors are the gradient but for a factor.
  const hasSums = !isTest && !snapshot.hidden.gradient && !snapshot.hidden['gradient-formula'];
  const sum = hasSums ? write(errorSums[0], scale * count) : '';
  const weighted = write(errorSums[1], scale * count * Math.max(...extent.map(Math.abs)));
  const table = pagedTable(say, {
    name: isTest ? 'test-arithmetic' : 'arithmetic',
    label: say(isTest ? 'test-arithmetic-table' : 'arithmetic-table'),
    columns: [
      ...points.features.map((_, j) => featureSymbol(snapshot, j)),
      'y',
      snapshot.symbols.output,
      `${say('error')} e`,
      snapshot.loss.term.length < 5 ? snapshot.loss.term : say('loss'),
    ],
    count,
    row,
    footer: [say('sum'), ...points.features.map(() => ''), '', sum, total],
    ...paging,
  });
  const sums = [`Σe = ${sum}`, ...(points.features.length > 1 ? [] : [`Σe·x = ${weighted}`])];
  return {
    table,
    working: `${multiple ? `${summed} / ${times}` : summed} = ${numbers.short(loss)}`,
    sums: hasSums ? sums : [],
  };
}

/** Such as "λΣw² = 1.25 × 0.36 = 0.45". A prime marks weights that are in scaled units. */
function penaltyWorking({ snapshot, numbers, line }: View, penalty: number): string {
  const { settings, symbols, names } = snapshot;
  const sizes = penaltySizes(snapshot.problem, settings.penalty!, line.parameters);
  const weights = names.filter((name) => name !== 'b').map((name) => symbols.of[name]);
  const isScaled = settings.scaling === 'standardize' && !snapshot.model.formula;
  const { write } = penaltyTerms[settings.penalty!];
  const symbolic = weights.map((symbol) => write(isScaled ? `${symbol}′` : symbol));
  const isLong = sizes.length > mostTerms;
  const values = isLong ? [sizes.reduce((a, b) => a + b)] : sizes;
  const sum = (terms: string[]) =>
    terms.length > 1 ? `(${terms.join(' + ')})` : (terms[0] ?? '0');
  const rule = sum(isLong ? [symbolic[0], '…', symbolic.at(-1)!] : symbolic);
  // A product's whole part is written in full, so its factor needs as many digits.
  const whole = numbers.short(penalty).includes('×') ? 0 : Math.ceil(Math.log10(penalty));
  const filled = sum(values.map((value) => numbers.short(value, whole > 5 ? whole + 1 : 5)));
  return `λ·${rule} = ${numbers.precise(settings.lambda, 6)} × ${filled} = ${numbers.short(penalty)}`;
}

/** Each point's error and what it adds to the loss, then their mean, as a student would set it out. */
export class Arithmetic {
  readonly #pagers: Paging[];
  readonly #memos = [new Memo<Sheet>(), new Memo<Sheet>()];
  /** Of the training points, and of any test points. */
  #sheets: Sheet[] = [];

  constructor(host: { invalidate(): void }) {
    this.#pagers = [pager(host), pager(host)];
  }

  update(view: View): void {
    const { problem, training, testProblem, test, hidden } = view.snapshot;
    const sets: [Problem, Columns][] = [[problem, training]];
    if (testProblem && !hidden['test-loss']) sets.push([testProblem, test!]);
    this.#sheets = sets.map(([problem, points], index) => {
      const { around } = this.#pagers[index];
      return this.#memos[index].get([problem, view.line, around], () =>
        sheetOf(view, points, problem, around),
      );
    });
  }

  render(view: View, losses: Losses): TemplateResult {
    const { snapshot, say, numbers } = view;
    const { total, penalty } = losses;
    const [training, test] = this.#sheets.map((sheet, index) =>
      setOut(view, sheet, index ? losses.test! : losses.training, this.#pagers[index], index > 0),
    );
    const working = (text: string, sums: string[] = []) =>
      html`<p class="row working" part="working" dir="ltr">
        <span>${text}</span>
        ${sums.map((sum, index) => html` <span class="quiet ${index ? '' : 'end'}">${sum}</span>`)}
      </p>`;
    const { loss } = snapshot.symbols;
    const name = penalty !== undefined ? say('training-loss') : loss;
    const parts = [losses.training, penalty ?? 0].map((part) => numbers.short(part));
    return html`${training.table}
    ${working(snapshot.training.y.length ? `${name} = ${training.working}` : '', training.sums)}
    ${
      penalty === undefined
        ? ''
        : [
            working(`${say('penalty-part')} = ${penaltyWorking(view, penalty)}`),
            working(`${loss} = ${parts.join(' + ')} = ${numbers.short(total)}`),
          ]
    }
    ${test ? [html`<p class="quiet">${say('test-points')}</p>`, test.table, working(`${say('test-loss-part')} = ${test.working}`)] : ''}`;
  }
}

// What a statistics course asks of the best fit: R², standard errors and the confidence band.
import { inv as tQuantile } from 'jstat-esm/src/distribution/studentt.js';
import { html } from 'lit';
import { note } from '../../element/notes.js';
import type { Pending } from '../../element/pending.js';
import { keptInDrag } from '../../element/view.js';
import type { Job, Problem, Statistics } from '../../engine/types.js';
import { bestKey } from '../../plot/best-fit.js';
import { stroke, xy } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import { pagedTable, pager, type Paging } from '../../plot/table.js';
import type { Ready } from '../../scene/snapshot.js';
import type { Work } from '../../scene/work.js';
import { curvePieces, type Chart } from '../charts/chart.js';
import { columnsWithMeans, stepsAlong } from '../charts/columns.js';
import { isEquationRough, isRoundedTooFar, parameter, termSymbol } from './equation.js';
import type { View } from '../view.js';

/** The upper end of a two-sided 95% interval, and where the normal distribution has it. */
const [upperTail, normalQuantile] = [0.975, 1.959963984540054];
/** A table has room for a digit more than the eye can tell. */
const tableGrains = 0.1;

type Band = Record<'x' | 'lower' | 'upper', Float64Array>;

/** The 95% confidence interval of the mean, along the x axis. */
function* bandOf({ snapshot, feature, domain, model }: View): Job<Band | undefined> {
  const { problem, best, names, held, training } = snapshot;
  const x = stepsAlong(domain.features[feature], curvePieces);
  const columns = columnsWithMeans(snapshot, { [feature]: x });
  const errors = yield* problem.jobs.outputErrors(columns);
  if (!errors) return;
  const fitted = problem.predict(best!, columns);
  const freedom = training.y.length - (names.length - held.length);
  // A logistic fit estimates no variance, and its interval is even about the score.
  const reach = model.logistic ? normalQuantile : tQuantile(upperTail, freedom);
  const edge = (sign: number) =>
    fitted.map((output, i) => {
      const change = sign * reach * errors[i];
      return model.logistic ? 1 / (1 + (1 / output - 1) * Math.exp(-change)) : output + change;
    });
  return { x, lower: edge(-1), upper: edge(1) };
}

const isPenalized = ({ settings }: Ready): boolean => !!settings.penalty && settings.lambda > 0;

/** Why a best fit has no standard errors. */
function lackOf(snapshot: Ready) {
  const { loss, training, names, held } = snapshot;
  if (isPenalized(snapshot)) return 'no-errors-penalty';
  if (!loss.squared && !loss.logistic) return 'no-errors-loss';
  return training.y.length > names.length - held.length
    ? 'no-errors-undetermined'
    : 'no-errors-few';
}

/** What a parameter is the weight of. A formula's are only names. */
function termName(view: View, name: string): string {
  const { model, snapshot, say } = view;
  if (model.formula) return '';
  if (name === 'b') return say('intercept');
  if (model.powers) return termSymbol(view, name);
  return snapshot.names.length > 2 ? view.titleOf(view.termOf(name).feature) : say('slope');
}

export class FitStatistics {
  #problem?: Problem;
  readonly #statistics: Work<Statistics | undefined>;
  readonly #band: Work<Band | undefined>;
  readonly #pager: Paging;

  constructor(host: { pending: Pending; invalidate(): void }) {
    this.#statistics = host.pending.work();
    this.#band = host.pending.work();
    this.#pager = pager(host);
  }

  /** Drops the work on a problem that has been replaced, even while nothing is drawn. */
  follow({ problem }: Ready): void {
    if (problem !== this.#problem) for (const work of [this.#statistics, this.#band]) work.drop();
    this.#problem = problem;
  }

  update(view: View): void {
    const { snapshot, shows, feature, domain } = view;
    const { problem, best, progress } = snapshot;
    const isFound = best && progress === undefined;
    if (isFound && (shows('r2') || shows('coefficients')))
      this.#statistics.update([problem, best], () => problem.jobs.statistics());
    else this.#statistics.drop();
    if (isFound && shows('band'))
      this.#band.update([problem, best, feature, ...domain.features[feature]], () => bandOf(view));
    else this.#band.drop();
  }

  get lacksBand(): boolean {
    return !this.#band.busy && !this.#band.result;
  }

  /** An ellipsis while it is being worked out, and a dash where there is none. */
  writeR2(view: View): string {
    const { result, busy } = this.#statistics;
    if (busy || view.snapshot.progress !== undefined) return '…';
    if (result?.r2 === undefined) return '–';
    // A flat fit explains nothing, but for rounding.
    return view.numbers.short(Math.abs(result.r2) < 1e-12 ? 0 : result.r2);
  }

  renderBand({ plane }: Chart): unknown {
    const band = this.#band.result;
    if (!band) return '';
    // It breaks where a formula is undefined.
    const stretches: [lower: Pixel, upper: Pixel][][] = [[]];
    band.x.forEach((x, i) => {
      const [lower, upper] = [band.lower[i], band.upper[i]].map((y) =>
        plane.clamp(plane.pixel(x, y)),
      );
      if (Number.isNaN(lower[1] + upper[1])) stretches.push([]);
      else stretches.at(-1)!.push([lower, upper]);
    });
    const outlines = stretches
      .filter(({ length }) => length)
      .map((pairs) => [
        ...pairs.map(([lower]) => lower),
        ...pairs.map(([, upper]) => upper).reverse(),
      ]);
    return stroke('band', outlines.map((outline) => `M${outline.map(xy).join('L')}Z`).join(''));
  }

  /** The table of coefficients, and a note if they are rounded too far or lack the standard errors asked for. */
  render(view: View): unknown {
    const { snapshot, shows, say } = view;
    const isFound = snapshot.best && snapshot.progress === undefined;
    const lacks =
      (shows('coefficients') &&
        !this.#statistics.busy &&
        !this.#statistics.result?.standardErrors) ||
      (shows('band') && this.lacksBand);
    const isRough =
      isEquationRough(view) ||
      (isFound &&
        shows('coefficients') &&
        isRoundedTooFar(view, snapshot.best!.parameters, tableGrains));
    return html`${shows('coefficients') ? this.#renderTable(view) : ''}
    ${note(isRough && say('rounded-too-far'))} ${note(isFound && lacks && say(lackOf(snapshot)))}`;
  }

  #renderTable(view: View): unknown {
    const { snapshot, say, numbers } = view;
    const { symbols, best, held, progress, problem } = snapshot;
    const { result, busy } = this.#statistics;
    const headingOf = (name: string) => {
      const term = termName(view, name);
      return html`<b>${symbols.of[name]}</b> <span title=${term}>${term}</span>`;
    };
    const errorOf = (name: string) => {
      const error = result?.standardErrors?.[name];
      if (held.includes(name)) return say('held-parameter');
      if (error === undefined) return busy || progress !== undefined ? '…' : '–';
      return numbers.short(problem.tidyLoss(best!.loss) ? error : 0);
    };
    const valueOf = (name: string) => {
      if (progress !== undefined) return '…';
      return best ? parameter(view, name, best.parameters[name], tableGrains) : '–';
    };
    const errors = (cell: () => string) => (isPenalized(snapshot) ? [] : [cell()]);
    return pagedTable(say, {
      name: 'coefficients',
      label: say('coefficients-table'),
      columns: [
        say('parameter-column'),
        say(best ? bestKey(best) : 'best'),
        ...errors(() => say('standard-error')),
      ],
      count: symbols.order.length,
      row(index) {
        const name = symbols.order[index];
        return [
          keptInDrag(snapshot, () => headingOf(name)),
          valueOf(name),
          ...errors(() => errorOf(name)),
        ];
      },
      ...this.#pager,
    });
  }
}

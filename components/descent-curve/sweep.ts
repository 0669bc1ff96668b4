import type { Pending } from '../element/pending.js';
import type { Range } from '../engine/types.js';
import { roundTicks, type Ticker } from '../plot/axes.js';
import type { Point, Series } from '../plot/chart.js';
import { span } from '../plot/plane.js';
import { lossTitle, trainingName, type Curves } from '../plot/run-curves.js';
import { scaleAround, scaleOver, type Fitting, type ScaleKind } from '../plot/scales.js';
import { setDegree, setLambda } from '../scene/actions.js';
import { rateLimitOf, runClass } from '../scene/descent.js';
import { mapJob } from '../scene/jobs.js';
import { Memo } from '../scene/memo.js';
import { symbolsFor } from '../scene/notation.js';
import { valueIn } from '../scene/parameters.js';
import type { Work } from '../scene/work.js';
import { degreeRange, lambdaRange, rateRange, valuesIn } from './ranges.js';
import { readings, type Experiment, type Reading } from './readings.js';
import { descentIn, type Plot, type View } from './view.js';

/** How long each rate is tried for, where no player says: too short for a slow one to arrive. */
const usualSteps = 50;
/** A test loss that soars would flatten the dip before it, so a log scale comes sooner than for a run. */
const widestLinear = 20;

const wholeTicks: Ticker = (range, count, numbers) =>
  roundTicks(range, Math.min(count * 2, span(range)), numbers);

function experimentOf({ snapshot, settings: { against, of } }: View): Experiment {
  const { engine, options, training, test } = snapshot;
  const given = descentIn(snapshot);
  const steps = of === 'steps' ? undefined : given.steps || usualSteps;
  const descent = against === 'rate' || of === 'steps' ? { ...given, steps } : undefined;
  return { engine, options, training, test, against, of, descent } as Experiment;
}

/** All that an experiment's results depend on, which is not the value that it varies. */
function inputsOf({ against, of, options, test, descent = {} }: Experiment): unknown[] {
  const { fix, parameters, ...rest } = { ...options, [against]: 0, near: 0 };
  const tried = JSON.stringify([fix, parameters, { ...descent, [against]: 0 }]);
  return [against, of, test, tried, ...Object.values(rest)];
}

type Column = Pick<Series, 'name' | 'className'> & { of(reading: Reading): number | undefined };

function columnsOf(view: View, { against, of }: Experiment, found: Reading[]): Column[] {
  const { snapshot, say } = view;
  const { hidden, active, model } = snapshot;
  const ofRun = runClass(active?.index);
  if (of === 'steps')
    return [{ name: say('series-steps'), className: ofRun, of: ({ steps }) => steps }];
  if (of === 'parameters') {
    const names = [...new Set(found.flatMap(({ parameters = {} }) => Object.keys(parameters)))];
    // The intercept is not penalized, and may be of quite another size.
    const weights = names.filter((name) => name !== 'b' || model.formula || against === 'rate');
    const widest = symbolsFor(names, snapshot.settings.notation, snapshot.settings.symbols);
    const prime = snapshot.settings.scaling === 'none' ? '' : '′';
    return weights.map((name, place) => ({
      name: widest.of[name] + prime,
      className: runClass(place),
      of: ({ parameters }) => valueIn(parameters, name),
    }));
  }
  const hasTest = !!snapshot.testProblem && !hidden['test-loss'];
  const own = against === 'rate' ? trainingName(snapshot, view) : say('series-training');
  const training: Column = {
    name: hasTest ? own : say('loss'),
    className: against === 'rate' ? ofRun : 'fitted',
    of: ({ loss }) => loss,
  };
  const test: Column = {
    name: say('series-test'),
    className: 'test',
    of: ({ testLoss }) => testLoss,
  };
  return [...(hidden.loss ? [] : [training]), ...(hasTest ? [test] : [])];
}

function yTitle(view: View, { against, of, descent }: Experiment): string {
  const { snapshot, say } = view;
  if (of === 'steps') return say('of-steps');
  const title = of === 'loss' ? lossTitle(snapshot, view) : say('of-parameters');
  if (against === 'rate') return say('after-steps', { title, steps: descent!.steps! });
  return of === 'loss' && snapshot.settings.penalty ? say('of-unpenalized') : title;
}

/** Some values, and what came of each. */
interface Swept {
  experiment: Experiment;
  range: Range;
  kind: ScaleKind;
  values: number[];
  found: Reading[];
}

/** The problem solved again at each degree, λ or rate. */
export class SweepPlot {
  readonly #range: Work<Range>;
  readonly #sweep: Work<Swept>;
  readonly #current: Work<Reading[]>;
  readonly #drawn = new Memo<Curves & { columns: Column[] }>();
  /** It stays on show while the next is worked out. */
  #last?: Swept;
  #lastY?: Curves['y'];
  /** The rate on show, where there is no player to hold it. */
  #ownRate?: number;

  constructor(pending: Pending) {
    this.#range = pending.work();
    this.#sweep = pending.work();
    this.#current = pending.work();
  }

  update(view: View): Plot | undefined {
    const { snapshot, settings } = view;
    const experiment = experimentOf(view);
    const { against, of, descent } = experiment;
    const inputs = inputsOf(experiment);
    const isEven = against === 'degree' || settings.xRange?.[0] === 0;
    const kind = settings.xScale ?? (isEven ? 'linear' : 'log');
    const limit = against === 'rate' ? rateLimitOf(snapshot.problem, descent!) : undefined;
    const range = settings.xRange ?? this.#rangeOf(view, experiment, inputs, kind, limit);
    if (range)
      this.#sweep.update([...inputs, ...range, kind], () => {
        const all = valuesIn(range, against === 'degree' ? 'whole' : kind, limit);
        const values = all.filter((value) => value || against !== 'rate');
        return mapJob(readings(experiment, values), (found) => ({
          experiment,
          range,
          kind,
          values,
          found,
        }));
      });
    const swept = (this.#last = this.#sweep.result ?? this.#last);
    if (swept?.experiment.against !== against || swept.experiment.of !== of) return;

    const { values, found } = swept;
    const { name, value, set } = this.#variable(view, experiment, values);
    const known = this.#sweep.result?.found[values.indexOf(value)];
    if (known) this.#current.drop();
    else this.#current.update([...inputs, value], () => readings(experiment, [value]));
    const reading = known ?? this.#current.result?.[0] ?? found[values.indexOf(value)] ?? {};
    const curves = this.#curves(view, swept);
    const marks = curves.columns.map((column): Point => [value, column.of(reading) ?? NaN]);
    const inexact = values.filter((_, place) => found[place].isInexact);
    return { curves, marks, name, value, stops: values, last: values.at(-1)!, limit, inexact, set };
  }

  reset(): void {
    this.#ownRate = undefined;
  }

  #rangeOf(view: View, experiment: Experiment, inputs: unknown[], kind: ScaleKind, limit?: number) {
    const { snapshot } = view;
    if (experiment.against === 'degree') {
      const [lo, hi] = degreeRange(snapshot);
      return (kind === 'log' ? [1, Math.max(hi, 2)] : [lo, hi]) as Range;
    }
    const own =
      experiment.against === 'rate' ? snapshot.active?.authored.rate : snapshot.authored.lambda;
    if (!snapshot.dragging || !this.#range.result)
      this.#range.update([...inputs, kind, own], () =>
        experiment.against === 'rate'
          ? rateRange(experiment, own, limit)
          : lambdaRange(experiment, snapshot, kind),
      );
    return this.#range.result;
  }

  #variable(
    view: View,
    { against }: Experiment,
    values: number[],
  ): Pick<Plot, 'name' | 'value' | 'set'> {
    const { snapshot, scene, say } = view;
    const { settings, symbols, active } = snapshot;
    if (against === 'degree')
      return {
        name: say('against-degree'),
        value: settings.degree,
        set: (value) => setDegree(scene, value),
      };
    if (against === 'lambda')
      return {
        name: 'λ',
        value: settings.lambda,
        set: (value, done) => setLambda(scene, value, done),
      };
    const set = (rate: number) => {
      this.#ownRate = rate;
      active?.player.setRate(rate);
      scene.changed();
    };
    const value =
      active?.options.rate ?? active?.run?.rate ?? this.#ownRate ?? values[values.length >> 1];
    return { name: symbols.rate, value, set };
  }

  #curves(view: View, swept: Swept) {
    const { snapshot, settings, say, numbers } = view;
    const { symbols, hidden, active, dragging } = snapshot;
    const inputs = [swept, settings, numbers, symbols, hidden, active?.index, dragging];
    return this.#drawn.get(inputs, () => {
      const { experiment, range, kind, values: xs, found } = swept;
      const { against, of } = experiment;
      const columns = columnsOf(view, experiment, found);
      const series = columns.map((column) => ({
        ...column,
        xs,
        ys: found.map((reading) => column.of(reading) ?? NaN),
      }));
      const x = scaleOver(range, kind, say(`against-${against}`, { rate: symbols.rate }), say);
      if (against === 'degree' && kind === 'linear') x.ticker = wholeTicks;
      const how: Fitting = { kind: settings.yScale, ...(of !== 'parameters' && { widestLinear }) };
      let ys = series.flatMap((one) => one.ys);
      if (against === 'rate' && of !== 'steps') {
        // A run that diverges leaves the plot: it shows up to a few times what the lower rates give.
        const calm = series
          .flatMap((one) => one.ys.slice(0, xs.length / 2))
          .filter(Number.isFinite);
        const most = 3 * Math.max(...calm.map(Math.abs));
        ys = ys.filter((value) => Math.abs(value) <= most);
      }
      const fitted = scaleAround(ys, yTitle(view, experiment), say, how);
      const y = (this.#lastY = (dragging && this.#lastY) || fitted);
      return { columns, series, x, y };
    });
  }
}

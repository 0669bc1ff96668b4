// What runs look like against their steps: the loss, on the training and test points, or the parameters.
import type { Job, Problem, Run } from '../engine/types.js';
import { runClass, type Descent } from '../scene/descent.js';
import { Memo } from '../scene/memo.js';
import { lineAt } from '../scene/parameters.js';
import type { Ready } from '../scene/snapshot.js';
import type { Work } from '../scene/work.js';
import type { Point, Series, Words } from './chart.js';
import { nameOfRun, type Named } from './run-names.js';
import { scaleAround, type Scale, type ScaleKind } from './scales.js';
import { Timeline } from './timeline.js';

/** A run, and the step of it that is on show. */
export type Shown = Named & Pick<Descent, 'run' | 'step'>;

export interface Curves {
  series: Series[];
  x: Scale;
  y: Scale;
  /** A series' value at any step, where its `xs` may leave some out. */
  at?(series: number, step: number): number;
}

export interface Asked {
  of?: 'loss' | 'parameters';
  xScale?: ScaleKind;
  yScale?: ScaleKind;
}

/** A loss that changes by more than this factor is drawn on a log scale. */
const widestLinear = 300;
/** A log scale stops at this share of the starting loss: further down, a run has simply arrived. */
const deepest = 1e-9;
/** Stretches of a run to tell apart: one for every few pixels of a wide plot. */
const stretches = 250;

/** The steps worth drawing: in each stretch of the run, those of its lowest and its highest value. */
function outline(values: Float64Array, timeline: Timeline): number[] {
  const steps: number[] = [];
  for (let stretch = 0, step = 0; step < values.length; stretch++) {
    const end = Math.min(timeline.stepAt((timeline.last * stretch) / stretches), values.length - 1);
    if (end < step) continue;
    let lowest = step;
    let highest = step;
    for (; step <= end; step++) {
      if (values[step] < values[lowest]) lowest = step;
      if (values[step] > values[highest]) highest = step;
    }
    steps.push(Math.min(lowest, highest));
    if (lowest !== highest) steps.push(Math.max(lowest, highest));
  }
  return steps;
}

const lossAt = (problem: Problem, run: Run, step: number): number =>
  problem.tidyLoss(problem.loss(lineAt(run, step)));

/** The test loss of a run's step, unless there is none or a task hides it. */
export const testLossAt = ({ testProblem, hidden }: Ready, { run, step }: Shown) =>
  testProblem && !hidden['test-loss'] ? lossAt(testProblem, run!, step) : undefined;

function* testLosses(problem: Problem, runs: Run[], timeline: Timeline): Job<Point[][]> {
  const curves: Point[][] = [];
  for (const run of runs) {
    const points: Point[] = [];
    for (const step of outline(run.loss, timeline)) {
      points.push([step, lossAt(problem, run, step)]);
      yield (curves.length + step / run.loss.length) / runs.length;
    }
    curves.push(points);
  }
  return curves;
}

/** The loss's name on an axis. */
export const lossTitle = ({ symbols }: Ready, { say }: Words): string =>
  `${say('loss')} ${symbols.loss}`;

/** What a run's own loss is called beside its test loss. */
export const trainingName = ({ settings }: Ready, { say }: Words): string =>
  say(settings.penalty && settings.lambda ? 'series-penalized' : 'series-training');

/** A series, and where it is at a step of one of the runs. */
interface Track {
  series: Series;
  runner: number;
  at(step: number): number;
}

export class RunCurves {
  readonly #curves = new Memo<Curves & { tracks: Track[] }>();

  constructor(private readonly tests: Work<Point[][]>) {}

  /** The first run's parameters, or every run's loss. `marks` has the step on show of each series. */
  update(snapshot: Ready, words: Words, race: readonly Shown[], asked: Asked) {
    const { problem, symbols, hidden } = snapshot;
    const { of, xScale, yScale } = asked;
    const runs = race.map(({ run }) => run!);
    const timeline = new Timeline(Math.max(...runs.map(({ loss }) => loss.length - 1)), xScale);
    // A rival on another problem has other test points.
    const isOwn = (one: Shown) => race.length === 1 || snapshot.descents.includes(one as Descent);
    const test = of === 'parameters' || hidden['test-loss'] ? undefined : snapshot.testProblem;
    const tested = test ? race.filter(isOwn) : [];
    if (!test) this.tests.drop();
    else
      this.tests.update([test, xScale, ...runs], () =>
        testLosses(
          test,
          tested.map(({ run }) => run!),
          timeline,
        ),
      );
    const names = race.map((one) => nameOfRun(one, snapshot, words));

    const track = (
      runner: number,
      name: string,
      className: string,
      values: Float64Array,
      tidy: (value: number) => number = Number,
    ): Track => {
      const xs = outline(values, timeline);
      const at = (step: number) => tidy(values[step]);
      return { series: { name, className, xs, ys: xs.map(at) }, runner, at };
    };
    const ofParameters = () =>
      symbols.order.map((name, place) =>
        track(0, symbols.of[name], runClass(place), runs[0].parameters[name]),
      );
    const ofLoss = () =>
      (hidden.loss ? [] : race).map(({ run, index }, runner) => {
        const name =
          race.length > 1 ? names[runner] : test ? trainingName(snapshot, words) : symbols.loss;
        return track(runner, name, runClass(index), run!.loss, problem.tidyLoss);
      });
    const ofTests = () =>
      (this.tests.result ?? []).map((points, place): Track => {
        const { run, index } = tested[place];
        const runner = race.indexOf(tested[place]);
        const isRaced = race.length > 1;
        const series = {
          name: words.say(isRaced ? 'series-test-of' : 'series-test', { name: names[runner] }),
          className: `test ${isRaced ? `raced ${runClass(index)}` : ''}`,
          xs: points.map(([step]) => step),
          ys: points.map(([, loss]) => loss),
        };
        return { series, runner, at: (step) => lossAt(test!, run!, step) };
      });

    const inputs = [of, xScale, yScale, words.numbers, symbols, hidden, this.tests.result];
    const places = race.map(({ index }) => index);
    const curves = this.#curves.get([...inputs, ...runs, ...names, ...places], () => {
      const tracks = of === 'parameters' ? ofParameters() : [...ofLoss(), ...ofTests()];
      const series = tracks.map((one) => one.series);
      const values = series.flatMap(({ ys }) => ys);
      const [title, how] =
        of === 'parameters'
          ? [words.say('of-parameters'), {}]
          : [lossTitle(snapshot, words), { widestLinear, floor: runs[0].loss[0] * deepest }];
      const y = scaleAround(values, title, words.say, { ...how, kind: yScale });
      const at = (place: number, step: number) =>
        step < runs[tracks[place].runner].loss.length ? tracks[place].at(step) : NaN;
      return { tracks, series, at, x: timeline.scale(words.say), y };
    });
    const marks = curves.tracks.map(({ runner, at }): Point => [
      race[runner].step,
      at(race[runner].step),
    ]);
    return { curves: curves as Curves, marks };
  }
}

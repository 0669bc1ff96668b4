import type { Points } from '../data/types.js';
import type { Backend, Best, Gradient, Line, ParameterSet } from '../engine/types.js';
import type { Descent } from '../scene/descent.js';
import { withPoints } from '../scene/dataset.js';
import { lineAt, published } from '../scene/parameters.js';
import { engine } from '../scene/problem-builder.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import type { Locale } from '../text/locale.js';

/** A read-only snapshot of an element's problem. `w` and `b`, where the model has them, are the current line. */
export interface State extends Line {
  /** It is `loading` while a file is read, or a result is still a draft. */
  status: 'loading' | 'ready' | 'error';
  /** What is wrong, where the status is `error`. */
  error?: { code: string; message: string };
  /** The engine's backend. */
  backend: Backend;
  /** The current parameters, by name. */
  parameters: ParameterSet;
  /** All the points, held out or not. With several features, `x` is a list of columns. */
  points: Points;
  /** Rows of the source that were left out. */
  skipped: number;
  /** The title of the x axis, as shown. */
  xLabel: string;
  /** The same of y. */
  yLabel: string;
  /** The title of each feature. */
  xLabels: string[];
  /** Whether x counts days since 1970-01-01. */
  xIsDate: boolean;
  /** The same of y. */
  yIsDate: boolean;
  /** The same for each feature. */
  xAreDates: boolean[];
  /** Whether the points are from a file that the reader opened. */
  imported: boolean;
  /** With any penalty. Like `gradient`, zero while there is no problem to measure: check `status`. */
  loss: number;
  /** On the held-out points, with no penalty. */
  testLoss?: number;
  /** In the order of `parameters`. */
  gradient: Gradient;
  /** The best fit, where there is one. */
  best?: Best;
}

/** The state of a scene that has a problem. It is `loading` while a result is still a draft. */
export function stateOf(snapshot: Ready, locale: Locale, own?: Descent): State {
  const { best, dataset, problem, testProblem, shown } = snapshot;
  // In a race, each player tells of its own run.
  const isShown = !own || own === snapshot.active;
  const line = isShown ? shown.parameters : lineAt(own.run!, own.step);
  const { loss, gradient } = isShown ? shown : problem.measure(line);
  const testLoss = isShown ? shown.testLoss : testProblem?.loss(line);
  const say = locale.words(commonText);
  return withPoints<Omit<State, 'points'>>(dataset, {
    status: snapshot.busy || own?.busy ? 'loading' : 'ready',
    backend: snapshot.engine.backend,
    skipped: dataset.skipped,
    xLabel: axisTitle('x', snapshot, say),
    yLabel: axisTitle('y', snapshot, say),
    xLabels: dataset.features.map((_, feature) => axisTitle('x', snapshot, say, feature)),
    xIsDate: dataset.xIsDate,
    yIsDate: !!dataset.yIsDate,
    xAreDates: [...dataset.xAreDates],
    imported: !!dataset.imported,
    ...published(line),
    loss,
    ...(testProblem && { testLoss }),
    gradient: [...gradient],
    ...(best && { best: { ...best, parameters: { ...best.parameters } } }),
  });
}

/** The state of a scene that is loading, or has failed. */
export const emptyState = (start: ParameterSet, error?: State['error']): State => ({
  status: error ? 'error' : 'loading',
  ...(error && { error }),
  backend: engine?.backend ?? 'js',
  points: { x: new Float64Array(), y: new Float64Array() },
  skipped: 0,
  xLabel: 'x',
  yLabel: 'y',
  xLabels: ['x'],
  xIsDate: false,
  yIsDate: false,
  xAreDates: [false],
  imported: false,
  ...published(start),
  loss: 0,
  gradient: Object.keys(start).map(() => 0) as Gradient,
});

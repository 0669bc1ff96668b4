import type { Points } from '../data/types.js';
import type { Backend, Best, Gradient, Line } from '../engine/types.js';
import type { Descent } from '../scene/descent.js';
import { withPoints } from '../scene/edits.js';
import { lineAt, lineOf } from '../scene/parameters.js';
import { engine } from '../scene/problem-builder.js';
import { axisTitle, type Ready } from '../scene/snapshot.js';
import { commonText } from '../text/en/common.js';
import type { Locale } from '../text/locale.js';

/** A read-only snapshot of an element's problem. `w` and `b` are the line on show. */
export interface State extends Line {
  status: 'loading' | 'ready' | 'error';
  error?: { code: string; message: string };
  backend: Backend;
  points: Points;
  /** Rows of the source that were left out. */
  skipped: number;
  /** The titles of the axes, as shown. */
  xLabel: string;
  yLabel: string;
  /** Whether x, and y, count days since 1970-01-01. */
  xIsDate: boolean;
  yIsDate: boolean;
  /** Whether the points are from a file that the reader opened. */
  imported: boolean;
  /** Like `gradient`, zero while there is no problem to measure: check `status`. */
  loss: number;
  gradient: Gradient;
  best?: Best;
}

/** The state of a scene that has a problem. It is `loading` while a result is still a draft. */
export function stateOf(snapshot: Ready, locale: Locale, own?: Descent): State {
  const { best, dataset, problem, shown } = snapshot;
  // In a race, each player tells of its own run.
  const line = own && own !== snapshot.active ? lineAt(own.run!, own.step) : shown;
  const { loss, gradient } = line === shown ? shown : problem.measure(line);
  const say = locale.words(commonText);
  return withPoints<Omit<State, 'points'>>(dataset, {
    status: snapshot.busy || own?.busy ? 'loading' : 'ready',
    backend: snapshot.engine.backend,
    skipped: dataset.skipped,
    xLabel: axisTitle('x', snapshot, say),
    yLabel: axisTitle('y', snapshot, say),
    xIsDate: dataset.xIsDate,
    yIsDate: !!dataset.yIsDate,
    imported: !!dataset.imported,
    ...lineOf(line),
    loss,
    gradient: [...gradient],
    ...(best && { best: { ...best } }),
  });
}

/** The state of a scene that is loading, or has failed. */
export const emptyState = (start: Line, error?: State['error']): State => ({
  status: error ? 'error' : 'loading',
  ...(error && { error }),
  backend: engine?.backend ?? 'js',
  points: { x: new Float64Array(), y: new Float64Array() },
  skipped: 0,
  xLabel: 'x',
  yLabel: 'y',
  xIsDate: false,
  yIsDate: false,
  imported: false,
  ...lineOf(start),
  loss: 0,
  gradient: [0, 0],
});

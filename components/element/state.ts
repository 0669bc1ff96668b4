import type { Points } from '../data/types.js';
import type { Backend, Best, Gradient, Line } from '../engine/types.js';
import { axisTitle } from '../scene/axis-title.js';
import { withPoints } from '../scene/edits.js';
import type { Scene } from '../scene/scene.js';
import { engine } from '../scene/solver.js';
import { lineAt, type Track } from '../scene/track.js';
import { commonText } from '../text/en/common.js';
import { localeFor } from '../text/locale.js';
import { langOf } from './page.js';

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
  loss: number;
  gradient: Gradient;
  best?: Best;
}

/** The state of a scene that has a problem. It is `loading` while a result is still a draft. */
export function stateOf(scene: Scene, track?: Track): State {
  const { best, dataset, problem } = scene;
  // In a race, each player tells of its own run.
  const own = track && track !== scene.driver && lineAt(track.run!, track.step);
  const { w, b, loss, gradient } = own
    ? { ...own, ...problem.measure(own.w, own.b) }
    : scene.reading;
  const say = localeFor(langOf(scene.owner)).words(commonText);
  return withPoints<Omit<State, 'points'>>(dataset, {
    status: scene.busy || track?.busy ? 'loading' : 'ready',
    backend: engine!.backend,
    skipped: dataset.skipped,
    xLabel: axisTitle('x', scene, say),
    yLabel: axisTitle('y', scene, say),
    xIsDate: dataset.xIsDate,
    yIsDate: !!dataset.yIsDate,
    imported: !!dataset.imported,
    w,
    b,
    loss,
    gradient: [...gradient],
    ...(best && { best: { ...best } }),
  });
}

/** The state of a scene that is loading, or has failed. */
export const emptyState = (scene: Scene, error?: State['error']): State => ({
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
  ...scene.start,
  loss: 0,
  gradient: [0, 0],
});

import type { LossRow, ModelRow } from '../engine/tables.js';
import type { Best, Line, Measurement, Obstacle } from '../engine/types.js';
import type { commonText } from '../text/en/common.js';
import type { DescentError } from '../text/error.js';
import type { Say } from '../text/locale.js';
import type { Descent, DescentRequest, Player } from './descent.js';
import type { ShownData } from './edits.js';
import type { Symbols } from './notation.js';
import type { Problems } from './problem-builder.js';
import type { ProblemValues } from './problem-settings.js';

/** A readout that an open task may hide, since it would give away the answer. */
export type Readout = 'loss' | 'best' | 'prediction' | 'steps' | 'rate';

/** What the model is told, beside the problem's settings. */
export interface Input {
  readonly dataset: ShownData;
  /** The page's own points, without the reader's edits. */
  readonly authoredPoints?: ShownData;
  /** Changes when the points are replaced rather than nudged, which is when axes may move. */
  readonly edition: number;
  /** The page's titles for the axes, and which of the text table's a preset comes with. */
  readonly titles: { x?: string; y?: string; preset?: 'houses' | 'town' | 'exam' };
  /** What the reader is holding. Axes hold still meanwhile. */
  readonly dragging?: 'point' | 'line';
  /** A line that the reader is pointing at, but has not chosen. */
  readonly preview?: Line;
  readonly hidden: Partial<Record<Readout, true>>;
  readonly descents: readonly DescentRequest[];
  /** The player last used. */
  readonly activePlayer?: Player;
}

/** All that is known of a problem at one moment. A part that did not change keeps its identity. */
export interface Ready extends Input, Problems {
  readonly status: 'ready';
  readonly settings: ProblemValues;
  /** The settings as the page gave them. */
  readonly authored: ProblemValues;
  readonly model: ModelRow;
  readonly loss: LossRow;
  readonly symbols: Symbols;
  /** The line that the page or the reader's hand set, from which descent starts. */
  readonly start: Line;
  /** The start, or the step on show of the `active` descent. */
  readonly shown: Line & Measurement;
  /** A draft while there is `progress`, which is the fraction of the search that is done. */
  readonly best?: Best;
  readonly progress?: number;
  /** Why there is no best fit. */
  readonly obstacle?: Obstacle['kind'];
  readonly descents: readonly Descent[];
  readonly active?: Descent;
  /** Whether `best` or `shown` is still a draft. */
  readonly busy: boolean;
}

export type NotReady = { status: 'loading' } | { status: 'error'; error: DescentError };
export type Snapshot = Ready | NotReady;

export const loading: NotReady = { status: 'loading' };

export const descentOf = (snapshot: Snapshot, player?: Player): Descent | undefined =>
  snapshot.status === 'ready' ? snapshot.descents.find((one) => one.player === player) : undefined;

/** The page's title for an axis, else the one that came with the points, else its letter. */
export function axisTitle(axis: 'x' | 'y', snapshot: Ready, say: Say<typeof commonText>): string {
  const { dataset, titles } = snapshot;
  const own = dataset[`${axis}Label`];
  if (dataset.imported) return own || axis;
  return titles[axis] ?? (own || (titles.preset ? say(`${titles.preset}-${axis}`) : axis));
}

import type { LossRow, ModelRow } from '../engine/tables.js';
import type {
  Best,
  Measurement,
  Obstacle,
  ParameterSet,
  Problem,
  ProblemOptions,
} from '../engine/types.js';
import type { commonText } from '../text/en/common.js';
import type { DescentError } from '../text/error.js';
import type { Say } from '../text/locale.js';
import type { Descent, DescentRequest, Player } from './descent.js';
import type { ShownData } from './dataset.js';
import { subscripted, type Symbols } from './notation.js';
import type { Problems } from './problem-builder.js';
import type { ProblemValues } from './problem-settings.js';
import type { Holdout, Split } from './split.js';

/**
 * A readout that an open task may hide, since it would give away the answer. `rate` is the limit on
 * the rate, and `=2*w` is that very quantity, written without spaces.
 */
export type Readout =
  | ('loss' | 'test-loss' | 'gradient' | 'prediction' | 'means')
  | ('best' | 'r2' | 'steps' | 'rate')
  | ('loss-formula' | 'gradient-formula')
  | `=${string}`;

/** What the model is told, beside the problem's settings. */
export interface Input {
  /** Every point that the reader can edit, held out or not. */
  readonly dataset: ShownData;
  readonly holdout: Holdout;
  /** The page's own points, without the reader's edits. */
  readonly authoredPoints?: ShownData;
  /** Changes when the points are replaced rather than nudged, which is when axes may move. */
  readonly edition: number;
  /** The page's titles for the axes, and which of the text table's a preset comes with. */
  readonly titles: { x?: string; y?: string; preset?: 'houses' | 'town' | 'exam' };
  /** What the reader is holding. Axes hold still meanwhile. */
  readonly dragging?: 'point' | 'line';
  /** A line that the reader is pointing at, but has not chosen. */
  readonly preview?: ParameterSet;
  readonly hidden: Partial<Record<Readout, true>>;
  readonly descents: readonly DescentRequest[];
  /** The player last used. */
  readonly activePlayer?: Player;
}

/** A line and its loss, penalty included. */
export interface Shown extends Measurement {
  readonly parameters: ParameterSet;
  /** On the test points, with no penalty. */
  readonly testLoss?: number;
}

/** All that is known of a problem at one moment. A part that did not change keeps its identity. */
export interface Ready extends Input, Problems, Split {
  readonly status: 'ready';
  readonly settings: ProblemValues;
  /** The settings as the page gave them. */
  readonly authored: ProblemValues;
  /** What `problem` was built from. */
  readonly options: ProblemOptions;
  /** The same model and loss on the `test` points, with no penalty. */
  readonly testProblem?: Problem;
  /** The parameters, in the engine's order; and those that `fix` holds. */
  readonly names: readonly string[];
  readonly held: readonly string[];
  readonly model: ModelRow;
  readonly loss: LossRow;
  readonly symbols: Symbols;
  /** The line that the page or the reader's hand set, from which descent starts. */
  readonly start: ParameterSet;
  /** The start as the page gave it. */
  readonly authoredStart: ParameterSet;
  readonly marks: readonly { label: string; line: ParameterSet }[];
  /** The start, or the step on show of the `active` descent. */
  readonly shown: Shown;
  /** A draft while there is `progress`, which is the fraction of the search that is done. */
  readonly best?: Best;
  readonly progress?: number;
  /** Why there is no best fit, or no one sure best. */
  readonly obstacle?: Obstacle;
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

/** The page's title for y or for a feature, else the one that came with the points, else its letter. */
export function axisTitle(
  axis: 'x' | 'y',
  { dataset, titles }: Ready,
  say: Say<typeof commonText>,
  feature = 0,
): string {
  const isOneOfMany = axis === 'x' && dataset.features.length > 1;
  const own = axis === 'x' ? dataset.xLabels[feature] : dataset.yLabel;
  const letter = isOneOfMany ? subscripted(`x${feature + 1}`) : axis;
  if (dataset.imported) return own || letter;
  // A comma inside brackets, as in "size (1,000 sq ft)", parts no titles.
  const given = isOneOfMany ? titles.x?.split(/,(?![^(]*\))/)[feature]?.trim() : titles[axis];
  return given ?? (own || (titles.preset ? say(`${titles.preset}-${axis}`) : letter));
}

import type { InlineTable } from '../data/inline.js';
import { subset, type Columns, type ShownData } from './dataset.js';
import { settingError } from './failure.js';
import { Memo } from './memo.js';
import { heldOutRows } from './variants.js';

/** How points are held out: a share at random, or others given apart. */
export interface Holdout {
  test?: number;
  testData?: InlineTable;
  variant: string;
  /** The page's own, where the reader may have drawn another sample. */
  authoredVariant?: string;
}

export interface Split {
  /** The points that are fitted: the dataset itself where none of it is held out. */
  readonly training: Columns;
  /** Each one's index in the dataset, where some are held out. */
  readonly trainingRows?: readonly number[];
  /** The points that are held out, or were given apart. */
  readonly test?: Columns;
}

/** Parts points into training and test points. Each stays on its side through any edit. */
export class Splitter {
  readonly #heldOut = new Memo<Uint8Array>();
  readonly #rows = new Memo<number[][]>();
  readonly #split = new Memo<Split>();
  #sides: Columns[] = [];

  split(dataset: ShownData, { test, testData, variant }: Holdout): Split {
    return this.#split.get([dataset, test, testData, variant], () => {
      if (test && testData)
        throw settingError('two-sources', { first: 'test', second: 'test-data' });
      if (!test) return { training: dataset, test: testData && apart(testData, dataset) };
      const { origins, y } = dataset;
      const count = origins?.count ?? y.length;
      const isHeldOut = this.#heldOut.get([count, test, variant], () =>
        heldOutRows(count, test, variant),
      );
      const rows = this.#rows.get([isHeldOut, origins], () => {
        const sides: number[][] = [[], []];
        for (let i = 0; i < y.length; i++) sides[isHeldOut[origins?.rows[i] ?? i] ? 1 : 0].push(i);
        return sides;
      });
      // An edit changes one side, and the other keeps its identity.
      this.#sides = rows.map((own, side) => {
        const last = this.#sides.at(side);
        return last && isSubset(last, dataset, own) ? last : subset(dataset, own);
      });
      return { training: this.#sides[0], trainingRows: rows[0], test: this.#sides[1] };
    });
  }
}

function isSubset(part: Columns, whole: Columns, rows: readonly number[]): boolean {
  const holds = (values: Float64Array, column: Float64Array) =>
    rows.every((row, i) => values[i] === column[row]);
  return (
    part.y.length === rows.length &&
    part.features.length === whole.features.length &&
    holds(part.y, whole.y) &&
    part.features.every((values, j) => holds(values, whole.features[j]))
  );
}

/** The page's test points say nothing of a file that the reader opened. */
function apart(
  { points, asOneRow }: InlineTable,
  { features, imported }: ShownData,
): Columns | undefined {
  if (imported) return;
  const fitting = [points, asOneRow].find((one) => one?.features.length === features.length);
  if (fitting) return fitting;
  throw settingError('test-data-shape', { count: features.length + 1 });
}

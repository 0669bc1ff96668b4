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
  readonly #split = new Memo<Split>();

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
      const [trainingRows, testRows]: number[][] = [[], []];
      for (let i = 0; i < y.length; i++)
        (isHeldOut[origins?.rows[i] ?? i] ? testRows : trainingRows).push(i);
      const training = subset(dataset, trainingRows);
      return { training, trainingRows, test: subset(dataset, testRows) };
    });
  }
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

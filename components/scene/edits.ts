import type { Dataset, Points } from '../data/types.js';
import { equal } from './memo.js';

/** Points in use. The page's labels and ranges do not describe those that the reader `imported`. */
export type ShownData = Dataset & { imported?: boolean };

/** Undo keeps whole snapshots, so it is bounded by the points that they hold together. */
const pointsKeptForUndo = 4_000_000;

const samePoints = (a?: Points, b?: Points): boolean => equal(a?.x, b?.x) && equal(a?.y, b?.y);

/** The page's points, with the reader's edits on top and their undo history. */
export class Edits {
  authored?: Dataset;
  #edited?: ShownData;
  /** The points in the middle of a drag. */
  #draft?: ShownData;
  #past: ShownData[] = [];
  #future: ShownData[] = [];
  /** Changes when the points are replaced rather than nudged, which is when axes may move. */
  edition = 0;

  get current(): ShownData | undefined {
    return this.#draft ?? this.#edited ?? this.authored;
  }

  get dragging(): boolean {
    return !!this.#draft;
  }

  can(move: 'undo' | 'redo'): boolean {
    return (move === 'undo' ? this.#past : this.#future).length > 0;
  }

  /** New points from the page drop the edits, unless they only repeat the source or echo an edit. */
  rebase(dataset: Dataset): void {
    const repeats = samePoints(dataset, this.authored);
    const echoes = this.dragging || samePoints(dataset, this.current);
    if (repeats || echoes) {
      if (!repeats) this.#edited ??= this.authored;
    } else this.reset();
    this.authored = dataset;
  }

  apply(change: Points & Partial<ShownData>, committed: boolean): void {
    const next = { ...this.current!, ...change };
    this.#draft = committed ? undefined : next;
    if (!committed) return;
    if (this.current) this.#past.push(this.current);
    if (change.imported) this.edition++;
    this.#edited = next;
    this.#future = [];
    let held = this.#past.reduce((sum, { x }) => sum + x.length, 0);
    while (held > pointsKeptForUndo) held -= this.#past.shift()!.x.length;
  }

  travel(move: 'undo' | 'redo'): void {
    const [from, to] = move === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    const left = this.current!;
    to.push(left);
    this.#edited = from.pop();
    if (left.columns !== this.current!.columns) this.edition++;
  }

  reset(): void {
    this.#edited = this.#draft = undefined;
    this.#past = [];
    this.#future = [];
    this.edition++;
  }
}

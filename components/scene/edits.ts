import type { Dataset, Points } from '../data/types.js';
import { equal, Memo } from './memo.js';
import { echoDelay } from './settings.js';

/** Points in use. The page's labels and ranges do not describe those that the reader `imported`. */
export type ShownData = Dataset & { imported?: boolean };

/** Undo keeps whole copies, so it is bounded by the points that they hold together: 64 MB. */
const pointsKeptForUndo = 4_000_000;

const samePoints = (a?: Points, b?: Points): boolean => equal(a?.x, b?.x) && equal(a?.y, b?.y);

/** Shared, so that no two sets of points have the same `edition`. */
let editions = 0;

/** The page's points, with the reader's edits on top and their undo history. */
export class Edits {
  #authored?: Dataset;
  /** Stands in for the points while the problem has no use for them. */
  #standIn?: Dataset;
  /** What the page set last, echo or not. */
  #assigned?: Dataset;
  #edited?: ShownData;
  /** The latest points of a drag, newest first. */
  #drafts: ShownData[] = [];
  #past: ShownData[] = [];
  #future: ShownData[] = [];
  /** Changes when the points are replaced rather than nudged, which is when axes may move. */
  edition = ++editions;

  readonly #differs = new Memo<boolean>();

  /** The page's own points, which its echo of an edit does not replace. */
  get authored(): Dataset | undefined {
    return this.#standIn ?? this.#authored;
  }

  get current(): ShownData | undefined {
    return this.#standIn ?? this.#drafts[0] ?? this.#edited ?? this.#assigned;
  }

  /** Whether the points on show are other than the page's own. */
  get isChanged(): boolean {
    const { authored, current, dragging } = this;
    if (!authored || dragging) return !!authored;
    return this.#differs.get([authored, current], () => !samePoints(authored, current));
  }

  get dragging(): boolean {
    return this.#drafts.length > 0;
  }

  can(move: 'undo' | 'redo'): boolean {
    return !this.#standIn && (move === 'undo' ? this.#past : this.#future).length > 0;
  }

  /** New points from the page drop the edits, unless they only repeat the source or echo an edit. */
  rebase(dataset: Dataset): void {
    if (this.#standIn) this.edition = ++editions;
    this.#standIn = undefined;
    const isSame = (other?: Points) => samePoints(dataset, other);
    const echoes = [this.#edited, ...this.#drafts].some(isSame);
    if (echoes) this.#edited ??= this.#assigned;
    else if (!isSame(this.#assigned)) this.reset();
    if (!echoes) this.#authored = dataset;
    this.#assigned = dataset;
  }

  /** Shows `standIn` until the next `rebase`, and keeps the points and their edits for then. */
  setAside(standIn: Dataset): void {
    this.#standIn = standIn;
    this.edition = ++editions;
  }

  apply(change: Points & Partial<ShownData>, committed: boolean): void {
    const next = { ...this.current!, ...change };
    if (committed) this.#commit(next);
    else this.#drafts = [next, ...this.#drafts].slice(0, echoDelay);
    if (committed && change.imported) this.edition = ++editions;
  }

  /** Goes back to the page's own points, as one more step that can be undone. */
  restore(): void {
    this.#commit(this.#authored!);
    this.edition = ++editions;
  }

  travel(move: 'undo' | 'redo'): void {
    const [from, to] = move === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    const left = this.current!;
    to.push(left);
    this.#edited = from.pop();
    if (left.columns !== this.current!.columns) this.edition = ++editions;
  }

  reset(): void {
    this.#edited = undefined;
    this.#drafts = [];
    this.#past = [];
    this.#future = [];
    this.edition = ++editions;
  }

  #commit(next: ShownData): void {
    this.#drafts = [];
    if (this.current) this.#past.push(this.current);
    this.#edited = next;
    this.#future = [];
    let held = this.#past.reduce((sum, { x }) => sum + x.length, 0);
    while (held > pointsKeptForUndo) held -= this.#past.shift()!.x.length;
  }
}

/** Adds `points` for handing out: a copy, made only if it is asked for, since it may be large. */
export function withPoints<Rest extends object>(
  { x, y }: Points,
  rest: Rest,
): Rest & { points: Points } {
  let copy: Points | undefined;
  return {
    ...rest,
    get points() {
      return (copy ??= { x: x.slice(), y: y.slice() });
    },
  };
}

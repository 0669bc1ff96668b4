import type { Columns, ShownData } from './dataset.js';
import { equal, Memo } from './memo.js';
import { echoDelay } from './settings.js';

/** Undo keeps whole copies, so it is bounded by the numbers that they hold together: 64 MB. */
const numbersKeptForUndo = 8_000_000;

const sizeOf = ({ features, y }: Columns): number => (features.length + 1) * y.length;

const samePoints = (a?: Columns, b?: Columns): boolean =>
  equal(a?.features, b?.features) && equal(a?.y, b?.y);

/** Shared, so that no two sets of points have the same `edition`. */
let editions = 0;

/** The page's points, with the reader's edits on top and their undo history. */
export class Edits {
  #authored?: ShownData;
  /** Stands in for the points while the problem has no use for them. */
  #standIn?: ShownData;
  /** What the page set last, echo or not. */
  #assigned?: ShownData;
  #edited?: ShownData;
  /** The latest points of a drag, newest first. */
  #drafts: ShownData[] = [];
  #past: ShownData[] = [];
  #future: ShownData[] = [];
  /** Changes when the points are replaced rather than nudged, which is when axes may move. */
  edition = ++editions;

  readonly #differs = new Memo<boolean>();

  /** The page's own points, which its echo of an edit does not replace. */
  get authored(): ShownData | undefined {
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

  /** Whether the page is only handing back what the reader made. */
  isEcho(points: Columns): boolean {
    return [this.#edited, ...this.#drafts].some((edit) => samePoints(points, edit));
  }

  /** New points from the page drop the edits, unless they only repeat the source or echo an edit. */
  rebase(dataset: ShownData): void {
    if (this.#standIn) this.edition = ++editions;
    this.#standIn = undefined;
    const echoes = this.isEcho(dataset);
    if (echoes) this.#edited ??= this.#assigned;
    else if (!samePoints(dataset, this.#assigned)) this.reset();
    if (!echoes) this.#authored = dataset;
    this.#assigned = dataset;
  }

  /** Shows `standIn` until the next `rebase`, and keeps the points and their edits for then. */
  setAside(standIn: ShownData): void {
    this.#standIn = standIn;
    this.edition = ++editions;
  }

  apply(next: ShownData, committed: boolean): void {
    const isNewFile = next.columns !== this.current?.columns;
    if (committed) this.#commit(next);
    else this.#drafts = [next, ...this.#drafts].slice(0, echoDelay);
    if (isNewFile) this.edition = ++editions;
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
    let held = this.#past.reduce((sum, points) => sum + sizeOf(points), 0);
    while (held > numbersKeptForUndo) held -= sizeOf(this.#past.shift()!);
  }
}

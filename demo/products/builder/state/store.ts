// The activity being built, its undo history, and its copy in the address bar.
import { readActivity } from '../../activity/checks.js';
import type { Activity } from '../../activity/format.js';
import { readLink, writeLink } from '../../activity/link.js';
import { watchPoints, type Cleared } from './new-points.js';

/** Each step holds a copy of the activity, with its points. */
export const undoDepth = 50;
/** Up to this size, writing a link costs less than a keystroke. */
const smallJson = 100_000;
/** Saves this far apart stay under Safari's limit on changes of address. */
const saveAgainMs = 400;

export class Store {
  activity: Activity = { title: '', theme: 'light', lang: 'en', blocks: [] };
  /** Why the last thing asked for did not happen. */
  notice = '';
  /** What the last edit cleared, by bringing other points. */
  cleared?: Cleared;
  /** What holds the activity. The tab's history entry survives a reload, but not a bookmark. */
  keptIn: 'address' | 'tab' | 'nothing' = 'address';
  /** Counts changes, so that slow work can tell that it is out of date. */
  edition = 0;
  #past: Activity[] = [];
  #future: Activity[] = [];
  #lastTyped?: Element | null;
  #saving?: number;

  /** `changed` redraws the page; `redraw` alone is for what leaves the activity as it is. */
  constructor(
    private readonly changed: () => void,
    readonly redraw: () => void,
  ) {}

  /** Opens what the address holds. Returns whether it held anything that could be opened. */
  restore(): boolean {
    if (!location.hash && !history.state) return false;
    try {
      const activity = history.state ? readActivity(history.state) : readLink(location.hash);
      this.#past = this.edition ? [...this.#past, this.activity] : [];
      this.#show(activity);
      return true;
    } catch (thrown) {
      this.tell((thrown as Error).message);
      return false;
    }
  }

  /** Shows a first activity, leaving an address that could not be opened for the teacher to mend. */
  begin(activity: Activity): void {
    this.activity = activity;
    this.edition++;
    if (!this.notice) this.#save();
    this.changed();
  }

  /** Changes the activity in place, and returns what Undo goes back to. What a link could not hold is refused. */
  edit(change: (activity: Activity) => void): Activity | void {
    const before = structuredClone(this.activity);
    const settle = watchPoints(this.activity);
    change(this.activity);
    const cleared = settle();
    try {
      readActivity(this.activity);
    } catch (thrown) {
      this.activity = before;
      return this.tell(`An activity cannot hold that: ${(thrown as Error).message}.`);
    }
    // A spell of typing in one field is undone as a whole.
    const field = document.querySelector(':is(input[type=text], textarea):focus');
    if (!field || field !== this.#lastTyped) this.#past = [...this.#past, before].slice(-undoDepth);
    this.#lastTyped = field;
    this.#future = [];
    this.#show(this.activity, cleared);
    return before;
  }

  can(move: 'undo' | 'redo'): boolean {
    return (move === 'undo' ? this.#past : this.#future).length > 0;
  }

  travel(move: 'undo' | 'redo'): void {
    if (!this.can(move)) return;
    const [from, to] = move === 'undo' ? [this.#past, this.#future] : [this.#future, this.#past];
    to.push(this.activity);
    this.#lastTyped = undefined;
    this.#show(from.pop()!);
  }

  tell(notice: string): void {
    this.notice = notice;
    this.redraw();
  }

  #show(activity: Activity, cleared?: Cleared): void {
    this.cleared = cleared;
    this.activity = activity;
    this.notice = '';
    this.edition++;
    if (this.#isSmall) this.#save();
    // Until there is time to write its link, it is ready for a reload.
    else if (!this.#store(activity, location.href)) this.keptIn = 'nothing';
    // Browsers turn away a burst of saves, so the last one is always made again.
    clearTimeout(this.#saving);
    const address = location.href;
    this.#saving = window.setTimeout(() => {
      if (location.href === address) this.#save();
      this.redraw();
    }, saveAgainMs);
    this.changed();
  }

  get #isSmall(): boolean {
    return JSON.stringify(this.activity).length < smallJson;
  }

  #save(): void {
    const fragment = writeLink(this.activity);
    // A reload that has already begun opens the old address, and must still find the latest state.
    const state = this.#isSmall ? null : this.activity;
    const stored = fragment
      ? this.#store(state, `${location.pathname}#${fragment}`)
      : this.#store(this.activity, location.pathname);
    this.keptIn = !stored ? 'nothing' : fragment ? 'address' : 'tab';
  }

  /** Returns whether the browser took it. */
  #store(state: Activity | null, address: string): boolean {
    try {
      history.replaceState(state, '', address);
      return true;
    } catch {
      return false;
    }
  }
}

export type Editor = Pick<Store, 'activity' | 'edit'>;

/** For the fields of an optional part, which `attach` adds to the activity only when one is edited. */
export const attaching = (store: Editor, attach: () => void): Editor => ({
  activity: store.activity,
  edit: (change) =>
    store.edit((activity) => {
      attach();
      change(activity);
    }),
});

import type { Pending } from '../element/pending.js';
import { Memo } from '../scene/memo.js';
import { isStartSetting } from '../scene/parameters.js';
import type { Work } from '../scene/work.js';
import { noRun, type Verdict } from './diagnosis.js';
import type { Comparison } from './path/compare.js';
import type { View } from './view.js';

const load = () => import('./path/words.js');

/** Compares a player's `path` with the engine's run. The code for that loads only when there is one. */
export class PathComparison {
  readonly work: Work<Comparison>;
  /** What the problem was built from when the path was given. */
  readonly #original = new Memo<unknown>();

  constructor(private readonly pending: Pending) {
    this.work = pending.work();
  }

  get isBusy(): boolean {
    return this.work.busy || this.pending.isWaiting;
  }

  /** Returns nothing where there is no path to tell of. */
  update(view: View): Verdict | undefined {
    const { snapshot, scene, descent, run, say } = view;
    const { path, options } = descent;
    if (!path || descent.busy || noRun(view)) return void this.work.drop();
    // A run is not wrong for having been made on the points as they were.
    const original = this.#original.get([path], () => snapshot.options);
    const isEdited =
      scene.edits.isChanged || scene.settings.changed.some((name) => !isStartSetting(name));
    const isStale = isEdited && original !== snapshot.options;
    if (isStale || snapshot.hidden.rate || snapshot.hidden.gradient || !view.shows('diagnosis')) {
      this.work.drop();
      return { text: isStale ? say('path-stale') : '' };
    }
    const code = this.pending.module(load);
    const found =
      code && this.work.update([run], () => code.compare(snapshot, options, run)).result;
    if (!found) return { text: say('working') };
    const partsAt =
      found.verdict === 'parts' && found.step <= descent.last ? found.step : undefined;
    return { text: code.comparisonInWords(view, found), partsAt };
  }
}

import type { Run } from '../engine/types.js';
import { stepValues, type View } from './view.js';

/** A screen reader hears where playback came to rest, and what becomes of a run that the reader changed. */
export class Announcer {
  text = '';
  #last?: { run: Run; rests: number };

  update(view: View, diagnosis: string, isChanged: boolean): void {
    const { snapshot, descent, run } = view;
    const { step, last, busy } = descent;
    const { playing, rests } = view.playback.clock;
    const isNewRun = !!this.#last && run !== this.#last.run;
    if (playing || snapshot.dragging || busy || (!isNewRun && rests === this.#last?.rests)) return;
    this.#last = { run, rests };
    const report =
      rests &&
      view.say('step-report', { step, values: Object.values(stepValues(view)).flat().join(', ') });
    const isTold = report
      ? isNewRun || step === last
      : isNewRun && snapshot.active === descent && isChanged;
    this.text = [report, isTold && diagnosis].filter(Boolean).join(' ');
  }
}

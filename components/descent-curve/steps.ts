import type { Pending } from '../element/pending.js';
import type { Run } from '../engine/types.js';
import { RunCurves, type Shown } from '../plot/run-curves.js';
import { showPreview } from '../scene/actions.js';
import { lineAt } from '../scene/parameters.js';
import type { Work } from '../scene/work.js';
import type { Plot, View } from './view.js';

/** The players' runs against their steps. With no player, it shows the usual descent from the start. */
export class StepPlot {
  readonly #curves: RunCurves;
  readonly #ownRun: Work<Run>;
  #ownStep = 0;

  constructor(pending: Pending) {
    this.#curves = new RunCurves(pending.work());
    this.#ownRun = pending.work();
  }

  update(view: View): Plot | undefined {
    const { snapshot, scene, settings, say } = view;
    const shown = this.#runs(view);
    const lead = shown.find((one) => one === snapshot.active) ?? shown[0];
    if (!lead) return;
    const of = settings.of === 'parameters' ? 'parameters' : 'loss';
    const race = of === 'parameters' ? [lead] : shown;
    const player = snapshot.descents.find((descent) => descent === lead)?.player;
    const set = (step: number, done: boolean) => {
      if (player) return player.seek(step, done);
      this.#ownStep = step;
      showPreview(scene, done ? undefined : lineAt(lead.run!, step));
      scene.changed();
    };
    return {
      ...this.#curves.update(snapshot, view, race, { ...settings, of }),
      name: say('step'),
      value: Math.max(...race.map(({ step }) => step)),
      last: Math.max(...race.map(({ run }) => run!.loss.length - 1)),
      set,
    };
  }

  reset(): void {
    this.#ownStep = 0;
  }

  #runs({ snapshot: { descents, problem, start } }: View): readonly Shown[] {
    if (descents.length) {
      this.#ownRun.drop();
      return descents.filter(({ run }) => run);
    }
    const run = this.#ownRun.update([problem, start], () => problem.jobs.descend({ start })).result;
    return run ? [{ run, index: 0, step: Math.min(this.#ownStep, run.loss.length - 1) }] : [];
  }
}

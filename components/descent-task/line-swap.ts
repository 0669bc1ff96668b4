import type { ParameterSet } from '../engine/types.js';
import { moveLine, setDegree } from '../scene/actions.js';
import type { Scene } from '../scene/scene.js';
import type { Ready } from '../scene/snapshot.js';
import { otherLine, triedIn } from './authored.js';
import type { Question } from './question.js';

/** Brings back the line that a task gives, and then the reader's own, so that no work is lost. */
export class LineSwap {
  /** The reader's own line, while the given one has taken its place. */
  #own?: { line: ParameterSet; degree: number };

  /** The button's sentence and what it does, where there is a line to bring back. */
  offer(scene: Scene, snapshot: Ready, question: Question) {
    const other = otherLine(snapshot, question);
    const { degree } = snapshot.settings;
    // The given line means nothing on a file with other features.
    const isForeign = snapshot.dataset.features.length !== snapshot.authoredPoints?.features.length;
    if (isForeign || (!other && !this.#own)) return;
    const act = () => {
      const next = other ? { line: question.descent.start, degree: question.degree } : this.#own!;
      const tried = triedIn(snapshot, question);
      this.#own = other && { line: other, degree };
      setDegree(scene, next.degree);
      if (tried?.ownStart) tried.player.moveStart(next.line);
      else moveLine(scene, next.line, true);
      const plots = scene.members.filter((member) => member.matches('fit-line, loss-surface'));
      if (!plots.some((plot) => plot.onScreen)) plots[0]?.scrollIntoView({ block: 'nearest' });
    };
    return { sentence: other ? 'task-restore' : 'task-own-line', act } as const;
  }
}

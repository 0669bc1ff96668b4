import type { Best, Line } from '../types.js';

/** What a record needs to know of its problem. */
interface Rules {
  formula?: object;
  definition: { fix: Partial<Line> };
  isAbove(loss: number, point: Line & { loss: number }): boolean;
}

/** A problem's best fit, and any lower point that other work has come upon. */
export class BestRecord {
  /** Unset until it is searched for. Where there is no best, it is the loss that the search fell to. */
  best?: Best | number;
  /** Hears when a best that was already given out turns out not to be the lowest. */
  onUndercut?: () => void;
  #lowest?: Line & { loss: number };
  #dismissed?: Line;

  constructor(private readonly objective: Rules) {}

  /** The lowest point computed, if it is below the best and no search has started from it. */
  get undercut(): Line | undefined {
    const { best, objective } = this;
    const lowest = this.#lowest;
    const isLower = typeof best === 'object' && lowest && objective.isAbove(best.loss, lowest);
    return isLower && lowest !== this.#dismissed ? lowest : undefined;
  }

  /** Only a formula's search can miss, and only points that keep to `fix` count. */
  note({ w, b }: Line, loss: number): void {
    const { formula, definition } = this.objective;
    const { w: heldW = w, b: heldB = b } = definition.fix;
    if (!formula || heldW !== w || heldB !== b || !(loss < (this.#lowest?.loss ?? Infinity)))
      return;
    this.#lowest = { w, b, loss };
    if (this.undercut) this.onUndercut?.();
  }

  dismiss(point: Line): void {
    this.#dismissed = point;
  }
}

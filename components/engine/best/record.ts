import type { Vector } from '../objective/frame.js';

export interface Measured {
  values: Vector;
  loss: number;
}

export interface Minimum extends Measured {
  unique: boolean;
  certain: boolean;
  failure?: undefined;
}

/** Where a search that found no minimum gave up, and why. */
export interface NoMinimum extends Measured {
  failure: 'separable' | 'falls' | 'out-of-range' | 'ill-conditioned';
  /** The places of the parameters that grow without limit, where that is known. */
  runaways?: number[];
}

/** What a record needs to know of its problem. */
interface Rules {
  formula?: object;
  definition: { held: readonly (number | undefined)[] };
  isAbove(loss: number, point: Measured): boolean;
}

/** A problem's best fit, and any lower point that other work has come upon, in the data's units. */
export class BestRecord {
  /** Unset until it is searched for. */
  best?: Minimum | NoMinimum;
  /** Hears when a best that was already given out turns out not to be the lowest. */
  onUndercut?: () => void;
  #lowest?: Measured;
  #dismissed?: Measured;

  constructor(private readonly objective: Rules) {}

  /** The lowest point computed, if it is below the best and no search has started from it. */
  get undercut(): Measured | undefined {
    const { best, objective } = this;
    const lowest = this.#lowest;
    const isLower = best && !best.failure && lowest && objective.isAbove(best.loss, lowest);
    return isLower && lowest !== this.#dismissed ? lowest : undefined;
  }

  /** Only a formula's search can miss, and only points that keep what is held count. */
  note({ values, loss }: Measured): void {
    const { formula, definition } = this.objective;
    if (!formula || !(loss < (this.#lowest?.loss ?? Infinity))) return;
    if (definition.held.some((held, place) => (held ?? values[place]) !== values[place])) return;
    this.#lowest = { values, loss };
    if (this.undercut) this.onUndercut?.();
  }

  dismiss(point: Measured): void {
    this.#dismissed = point;
  }
}

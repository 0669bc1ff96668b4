import { BLOCK } from '../../../assembly/program.js';
import type { Core } from '../core/load.js';
import { Scope } from '../core/memory.js';
import type { Job } from '../types.js';

/** The memory and the clock of some work. Work is counted, not timed, in nanoseconds with SIMD. */
export class PacedScope extends Scope {
  /** The most work between two pauses. */
  readonly slice: number;
  /** A guess at all the work, for the fraction done. */
  expected = 0;
  #done = 0;
  #pausedAt = 0;

  constructor(
    readonly core: Core,
    parent?: Scope,
    /** Called after each pause, to throw if the work may not go on. */
    private readonly check?: () => void,
  ) {
    super(core.heap, parent);
    // Nanoseconds of SIMD work, which the other builds take longer over.
    this.slice = core.backend === 'simd' ? 1.5e6 : 6e5;
  }

  /** Notes work done, and pauses if a slice is full. */
  *spend(work: number): Job<void> {
    this.#done += work;
    if (this.#done - this.#pausedAt < this.slice * 0.8) return;
    this.#pausedAt = this.#done;
    const fraction = this.#done / this.expected;
    // The estimate may be low, so the last tenth is never used up.
    yield fraction < 0.9 ? fraction : 1 - 0.09 / fraction;
    this.check?.();
  }

  /** Does other work as a part of this, so that the fraction done is this one's. */
  *include<Result>(work: Job<Result>): Job<Result> {
    try {
      for (let step = work.next(); ; step = work.next()) {
        if (step.done) return step.value;
        yield* this.spend(this.slice);
      }
    } finally {
      work.return(undefined as never);
    }
  }

  /** Goes through `all` the points, a slice at a time. */
  *inSlices(
    all: number,
    pointCost: number,
    visit: (from: number, count: number) => void,
  ): Job<void> {
    // Whole blocks on every backend, so that pausing changes no digit.
    const most = BLOCK * Math.ceil(this.slice / pointCost / BLOCK);
    for (let from = 0; from < all; from += most) {
      const count = Math.min(all - from, most);
      visit(from, count);
      yield* this.spend(count * pointCost + 1500);
    }
  }
}

import { fetchCode, need, type Load } from '../engine/on-demand.js';
import { asFailure } from '../scene/failure.js';
import { Work } from '../scene/work.js';
import type { DescentError } from '../text/error.js';

/** What one element is waiting for: long work, and code that a bundler has set apart. */
export class Pending {
  readonly #works: Pick<Work<unknown>, 'busy' | 'progress' | 'error' | 'drop'>[] = [];
  #promises = 0;
  #failure?: DescentError;

  constructor(private readonly changed: () => void) {}

  get busy(): boolean {
    return this.isWaiting || this.#works.some((work) => work.busy);
  }

  get isWaiting(): boolean {
    return this.#promises > 0;
  }

  get progress(): number | undefined {
    return this.#works.find((work) => work.busy)?.progress;
  }

  get error(): DescentError | undefined {
    return this.#failure ?? this.#works.find((work) => work.error)?.error;
  }

  work<Result>(): Work<Result> {
    const work = new Work<Result>(this.changed);
    this.#works.push(work);
    return work;
  }

  waitFor(promise: Promise<unknown>): void {
    this.#promises++;
    void promise
      .catch((thrown) => (this.#failure = asFailure(thrown)))
      .then(() => {
        this.#promises--;
        this.changed();
      });
  }

  /** A module, if it has loaded. If not, the element is drawn again when it has. */
  module<Module>(load: Load<Module>): Module | undefined {
    if (this.#failure) return;
    const arrival = fetchCode(load);
    if (!arrival) return need(load);
    this.waitFor(arrival);
  }

  drop(): void {
    for (const work of this.#works) work.drop();
    this.#failure = undefined;
  }
}

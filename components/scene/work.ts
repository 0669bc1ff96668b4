import { nextTask } from '../data/pace.js';
import { NotLoaded } from '../engine/on-demand.js';
import type { Job } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import { asFailure } from './failure.js';
import { Memo } from './memo.js';

/** Small work ends within this, so its result is drawn in the frame that asked for it. */
const firstSliceMs = 5;
/** Short enough for a frame to fit between two slices. */
const sliceMs = 4;
/** A job that has done less than this share when it first pauses will not end within a first slice. */
const barelyBegun = 0.02;

const queue = new Set<{ resume(): void }>();
let scheduled = false;

function schedule(): void {
  if (scheduled || !queue.size) return;
  scheduled = true;
  void nextTask().then(() => {
    scheduled = false;
    const [next] = queue;
    next?.resume();
    schedule();
  });
}

/** Does the waiting work now, until a deadline. Returns whether any was done. */
export function hurry(deadline: number): boolean {
  let worked = false;
  // Unfinished work goes to the back of the queue, so the loop meets it again.
  for (const work of queue) {
    if (performance.now() > deadline) break;
    work.resume();
    worked = true;
  }
  return worked;
}

/** One result that may take many slices to compute. New inputs drop the work on the old ones. */
export class Work<Result> {
  /** Exact once `busy` is false; before that, whatever draft the job has offered. */
  result?: Result;
  error?: DescentError;
  /** The fraction done, while it is `busy`. */
  progress?: number;
  #job?: Job<Result>;
  #start?: () => Job<Result>;
  /** The code that the job broke off for. */
  #awaited?: NotLoaded;
  readonly #inputs = new Memo<void>();

  constructor(private readonly changed: () => void) {}

  get busy(): boolean {
    return !!(this.#job ?? this.#awaited);
  }

  /** Starts the job, unless it was started on these very inputs. */
  update(
    inputs: readonly unknown[],
    start: (draft: (result: Result) => void) => Job<Result>,
  ): this {
    this.#inputs.get(inputs, () => {
      this.drop();
      this.#start = () => start((result) => (this.result = result));
      this.#advance(this.#start);
    });
    return this;
  }

  resume(): void {
    this.#advance();
    this.changed();
  }

  drop(): void {
    this.#job?.return(undefined as Result);
    this.#job = this.#start = this.#awaited = this.result = this.error = this.progress = undefined;
    this.#inputs.clear();
    queue.delete(this);
  }

  /** Runs a slice: with `start`, the first. */
  #advance(start?: () => Job<Result>): void {
    const deadline = performance.now() + (start ? firstSliceMs : sliceMs);
    // With a draft to show, the frame should not wait for work that it will not see the end of.
    const isInVain = (done: number) => start && this.result !== undefined && done < barelyBegun;
    queue.delete(this);
    try {
      const job = start?.() ?? this.#job!;
      this.#job = this.progress = undefined;
      let step = job.next();
      while (!step.done && !isInVain(step.value) && performance.now() < deadline) step = job.next();
      if (step.done) {
        this.result = step.value;
        return;
      }
      this.#job = job;
      this.progress = step.value;
      queue.add(this);
      schedule();
    } catch (thrown) {
      if (thrown instanceof NotLoaded) void this.#restartAfter(thrown);
      else this.error = asFailure(thrown);
    }
  }

  async #restartAfter(awaited: NotLoaded): Promise<void> {
    this.#awaited = awaited;
    this.progress = 0;
    const error = await awaited.arrival.then(() => undefined, asFailure);
    if (this.#awaited !== awaited) return;
    this.#awaited = this.progress = undefined;
    if (error) this.error = error;
    else this.#advance(this.#start);
    this.changed();
  }
}

import { Scope } from '../core/memory.js';
import type { Objective } from './objective.js';
import type { Job } from '../types.js';

/** The memory and the clock of one job. Work is counted, not timed, in nanoseconds with SIMD. */
export class JobScope extends Scope {
  /** The most work between two pauses. */
  readonly slice: number;
  /** A guess at all the work, for the fraction done. */
  expected = 0;
  private done = 0;
  private pausedAt = 0;

  constructor(readonly objective: Objective) {
    super(objective.core.heap, objective.scope);
    // Nanoseconds of SIMD work, which the other builds take longer over.
    this.slice = objective.core.backend === 'simd' ? 1.5e6 : 6e5;
  }

  /** Notes work done, and pauses if a slice is full. */
  *spend(work: number): Job<void> {
    this.done += work;
    if (this.done - this.pausedAt < this.slice * 0.8) return;
    this.pausedAt = this.done;
    const fraction = this.done / this.expected;
    // The estimate may be low, so the last tenth is never used up.
    yield fraction < 0.9 ? fraction : 1 - 0.09 / fraction;
    this.objective.demandAlive();
  }
}

/** Memory is taken on the first `next()`, and freed when the job or its problem ends. */
export function* runJob<Input extends unknown[], Result>(
  objective: Objective,
  work: (job: JobScope, ...input: Input) => Job<Result>,
  ...input: Input
): Job<Result> {
  objective.demandAlive();
  const job = new JobScope(objective);
  try {
    return yield* work(job, ...input);
  } finally {
    job.free();
  }
}

export function finish<Result>(work: Job<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

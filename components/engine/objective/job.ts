import type { Objective } from './objective.js';
import type { Job } from '../types.js';
import { PacedScope } from './pace.js';

/** The scope of one job on a problem. */
export class JobScope extends PacedScope {
  constructor(readonly objective: Objective) {
    super(objective.core, objective.scope, () => objective.demandAlive());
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

import type { Engine, Job, Problem, ProblemOptions } from '../engine/types.js';

/** Runs a job on a problem that lives only as long as the job. */
export function* withProblem<Result>(
  engine: Engine,
  options: ProblemOptions,
  job: (problem: Problem) => Job<Result>,
): Job<Result> {
  const problem = yield* engine.jobs.problem(options);
  try {
    return yield* job(problem);
  } finally {
    problem.dispose();
  }
}

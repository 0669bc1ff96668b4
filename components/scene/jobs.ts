// Ways to join jobs. Work that runs in every frame uses these, and declares no generator of its own
// inside a function: each such closure gets a new prototype, which slows all the code that steps it.
import type { Job } from '../engine/types.js';

/** The same job, with its result made into another. */
export function* mapJob<From, To>(job: Job<From>, map: (result: From) => To): Job<To> {
  return map(yield* job);
}

/** Hands over the result of a rough job, then does the exact one. */
export function* afterDraft<Result>(
  rough: Job<Result>,
  draft: (result: Result) => void,
  exact: () => Job<Result>,
): Job<Result> {
  draft(yield* rough);
  return yield* exact();
}

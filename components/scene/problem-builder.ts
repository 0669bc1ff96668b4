import { nextTask } from '../data/pace.js';
import { loadBareEngine, prepare } from '../engine/bare.js';
import type { Engine, Job, Problem, ProblemOptions } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import { asFailure } from './failure.js';
import { Memo } from './memo.js';

export interface Problems {
  readonly engine: Engine;
  readonly problem: Problem;
  /** The same on a few of the points, where the problem is too costly for instant results. */
  readonly sample?: Problem;
}

/** Past this many points, for two parameters, a costly result would miss its frame, and is first drafted on a sample. */
const draftAbove = 8000;
/** Enough for a draft to look like the final picture. */
const samplePoints = 1000;

/** The page's one engine, once it has loaded. */
export let engine: Engine | undefined;
let loading: Promise<unknown> | undefined;

/** What must still load before the engine can take these options. Ask again once it has. */
export const awaitedFor = (options: ProblemOptions): Promise<unknown> | undefined =>
  engine ? prepare(options) : (loading ??= loadBareEngine().then((loaded) => (engine = loaded)));

/** Frees the problems of an element that was asked for its state but never put in a page. */
const abandoned = new FinalizationRegistry<Problem[]>((held) =>
  held.forEach((problem) => problem.dispose()),
);

/** Runs a job on the sample for a draft, then on all the points. */
export function* coarseFirst<Result>(
  { problem, sample }: Problems,
  draft: (result: Result) => void,
  job: (problem: Problem) => Job<Result>,
): Job<Result> {
  if (sample) draft(yield* job(sample));
  return yield* job(problem);
}

/** Holds the engine's problem for the latest options, and frees the one before. */
export class ProblemBuilder {
  #error?: DescentError;
  /** The problem, then its sample if it has one. */
  readonly #held: Problem[] = [];
  readonly #built = new Memo<void>();
  /** The most values of x to take in without a pause: at first, about a frame's worth. */
  #atOnce = 3e5;
  #pause?: Promise<unknown>;

  constructor(
    private readonly changed: () => void,
    private readonly undercut: () => void,
  ) {
    abandoned.register(this, this.#held);
  }

  /** Returns nothing while the engine or the formula code is on its way, and throws a failure. */
  update(options: ProblemOptions): Problems | undefined {
    const { fix, parameters, ...rest } = options;
    const inputs = [...Object.values(rest), JSON.stringify([fix, parameters])];
    this.#built.get(inputs, () => this.#start(options));
    if (this.#error) throw this.#error;
    const [problem, sample] = this.#held;
    return problem && { engine: engine!, problem, sample };
  }

  release(): void {
    for (const problem of this.#held.splice(0)) problem.dispose();
    this.#error = this.#pause = undefined;
    this.#built.clear();
  }

  #start(options: ProblemOptions): void {
    this.release();
    const pending = awaitedFor(options);
    if (pending) return void this.#await(pending);
    const count = (options.y?.length ?? 0) * (options.x?.length ?? 0);
    if (count <= this.#atOnce) return this.#build(options);
    // Memory is slow to touch for the first time, so that gets a task of its own.
    this.#atOnce = 2 * count;
    const pause: Promise<unknown> = nextTask().then(
      () => pause === this.#pause && this.#build(options),
    );
    void this.#await((this.#pause = pause).then(nextTask));
  }

  #build(options: ProblemOptions): void {
    try {
      const problem = engine!.problem(options);
      problem.onUndercut(this.undercut);
      this.#held.push(problem);
      const { count } = problem.summary;
      const isCostly = !problem.quadratic && count * problem.parameters.length > 2 * draftAbove;
      if (isCostly && count > 2 * samplePoints) this.#held.push(problem.thinned(samplePoints));
    } catch (thrown) {
      this.#error = asFailure(thrown);
    }
  }

  async #await(pending: Promise<unknown>): Promise<void> {
    try {
      await pending;
      if (!this.#held.length) this.#built.clear();
    } catch (thrown) {
      this.#error = asFailure(thrown);
    }
    this.changed();
  }
}

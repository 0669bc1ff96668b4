import { nextTask } from '../data/pace.js';
import { loadBareEngine, prepare } from '../engine/bare.js';
import type { Engine, Job, Problem, ProblemOptions } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import { asFailure } from './failure.js';
import { Memo } from './memo.js';

/** Past this many points, a costly result is first drafted on a sample of them. */
const draftAbove = 8000;
const draftPoints = 1000;

/** The page's one engine, once it has loaded. */
export let engine: Engine | undefined;
let loading: Promise<unknown> | undefined;

/** Frees the problems of an element that was asked for its state but never put in a page. */
const abandoned = new FinalizationRegistry<Problem[]>((held) =>
  held.forEach((problem) => problem.dispose()),
);

/** Holds the engine's problem for the latest options, and frees the one before. */
export class Solver {
  error?: DescentError;
  /** The problem, then its sample if it has one. */
  readonly #held: Problem[] = [];
  readonly #built = new Memo<void>();
  /** The most points to take in without a pause, and the pause under way. */
  #atOnce = 3e5;
  #turn?: Promise<unknown>;

  constructor(
    private readonly changed: () => void,
    private readonly undercut: () => void,
  ) {
    abandoned.register(this, this.#held);
  }

  get problem(): Problem | undefined {
    return this.#held[0];
  }

  /** A small stand-in, where the problem is too costly for instant results. */
  get sample(): Problem | undefined {
    return this.#held[1];
  }

  /** Leaves `problem` unset while the engine or the formula code is still on its way. */
  build(options: ProblemOptions): void {
    const { fix, ...rest } = options;
    this.#built.get([...Object.values(rest), fix?.w, fix?.b], () => {
      this.release();
      const pending = engine
        ? prepare(options)
        : (loading ??= loadBareEngine().then((loaded) => (engine = loaded)));
      if (pending) return void this.#await(pending);
      const count = options.x?.length ?? 0;
      if (count <= this.#atOnce) return this.#make(options);
      // Memory is slow to touch for the first time, so that gets a task of its own.
      this.#atOnce = 2 * count;
      const turn: Promise<unknown> = nextTask().then(
        () => turn === this.#turn && this.#make(options),
      );
      void this.#await((this.#turn = turn).then(nextTask));
    });
  }

  /** Runs a job on the sample for a draft, then on all the points. */
  *coarseFirst<Result>(
    job: (problem: Problem) => Job<Result>,
    draft: (result: Result) => void,
  ): Job<Result> {
    const { problem, sample } = this;
    if (sample) draft(yield* job(sample));
    return yield* job(problem!);
  }

  release(): void {
    for (const problem of this.#held.splice(0)) problem.dispose();
    this.error = this.#turn = undefined;
    this.#built.clear();
  }

  #make(options: ProblemOptions): void {
    try {
      const problem = engine!.problem(options);
      problem.onUndercut(this.undercut);
      this.#held.push(problem);
      if (!problem.quadratic && problem.summary.count > draftAbove) {
        this.#held.push(problem.thinned(draftPoints));
      }
    } catch (thrown) {
      this.error = asFailure(thrown);
    }
  }

  async #await(pending: Promise<unknown>): Promise<void> {
    try {
      await pending;
      if (!this.problem) this.#built.clear();
    } catch (thrown) {
      this.error = asFailure(thrown);
    }
    this.changed();
  }
}

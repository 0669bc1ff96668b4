import { loadBareEngine, prepare } from '../engine/bare.js';
import type { Engine, Job, Problem, ProblemOptions } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import { summaryOf } from './column-summary.js';
import { asFailure } from './failure.js';
import { afterDraft } from './jobs.js';
import { Memo } from './memo.js';
import { Work } from './work.js';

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
export const coarseFirst = <Result>(
  { problem, sample }: Problems,
  draft: (result: Result) => void,
  job: (problem: Problem) => Job<Result>,
): Job<Result> => (sample ? afterDraft(job(sample), draft, () => job(problem)) : job(problem));

/** Holds the engine's problem for the latest options, and those before it until they are let go. */
export class ProblemBuilder {
  #error?: DescentError;
  /** Every problem that is not yet freed. */
  readonly #held: Problem[] = [];
  readonly #built = new Memo<void>();
  readonly #building: Work<Problems>;

  constructor(
    private readonly changed: () => void,
    private readonly undercut: () => void,
  ) {
    this.#building = new Work(changed);
    abandoned.register(this, this.#held);
  }

  /** The fraction done, while a large problem is being taken in. */
  get progress(): number | undefined {
    return this.#building.progress;
  }

  /** Returns nothing while code is on its way or the work goes on, and throws a failure. */
  update(options: ProblemOptions): Problems | undefined {
    const { fix, parameters, ...rest } = options;
    const inputs = [...Object.values(rest), JSON.stringify([fix, parameters])];
    this.#built.get(inputs, () => this.#start(options));
    const error = this.#error ?? this.#building.error;
    if (error) throw error;
    return this.#building.result;
  }

  /** Frees the problems that the latest has replaced. */
  releaseOld(): void {
    const { problem, sample } = this.#building.result ?? {};
    for (const held of this.#held.splice(0))
      if (held === problem || held === sample) this.#held.push(held);
      else held.dispose();
  }

  release(): void {
    this.#building.drop();
    this.releaseOld();
    this.#error = undefined;
    this.#built.clear();
  }

  #start(options: ProblemOptions): void {
    this.#building.drop();
    this.#error = undefined;
    const pending = awaitedFor(options);
    if (pending) void this.#await(pending);
    else this.#building.update([], () => this.#build(options));
  }

  *#build(options: ProblemOptions): Job<Problems> {
    // A plot's axes need these, and the frame that first draws a million points has no time for them.
    for (const column of [options.x, options.y].flat()) {
      if (column instanceof Float64Array) summaryOf(column);
      yield 0;
    }
    const problem = yield* engine!.jobs.problem(options);
    problem.onUndercut(this.undercut);
    this.#held.push(problem);
    const count = options.y?.length ?? 0;
    const isCostly = !problem.quadratic && count * problem.parameters.length > 2 * draftAbove;
    const sample = isCostly && count > 2 * samplePoints ? problem.thinned(samplePoints) : undefined;
    if (sample) this.#held.push(sample);
    return { engine: engine!, problem, sample };
  }

  async #await(pending: Promise<unknown>): Promise<void> {
    try {
      await pending;
      if (!this.#building.result && !this.#building.busy) this.#built.clear();
    } catch (thrown) {
      this.#error = asFailure(thrown);
    }
    this.changed();
  }
}

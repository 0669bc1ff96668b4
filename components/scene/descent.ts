import { defaults, optimizerTraits } from '../engine/names.js';
import { withNames } from '../engine/objective/frame.js';
import type { DescentOptions, Job, ParameterSet, Problem, Run } from '../engine/types.js';
import type { DescentError } from '../text/error.js';
import type { GivenLine } from './parameters.js';
import type { Path } from './path.js';
import type { Problems } from './problem-builder.js';

/** What the other elements may do with a `<descent-player>`. */
export interface Player {
  request(): DescentRequest;
  /** The start moved. Stops at `step`, or without it goes on from the step that the page set. */
  rewind(step?: number): void;
  /** The reader goes to a step. A screen reader hears of it if `announce` is true. */
  seek(step: number, announce?: boolean): void;
  setRate(rate: number): void;
  /** The reader changed the scaling, under which the old rate means nothing. */
  dropRate(): void;
  /** The reader moved this player's own start. */
  moveStart(line: ParameterSet): void;
}

/** What a player asks of the model. */
export interface DescentRequest {
  readonly player: Player;
  readonly label?: string;
  /** Its own `start`, if it does not use the problem's. */
  readonly ownStart?: GivenLine;
  /** A run to play in place of a computed one. Nothing moves its start. */
  readonly path?: Path;
  readonly options: DescentOptions;
  /** Its settings as the page gave them, on which a task is graded. */
  readonly authored: Omit<DescentOptions, 'start'> & { start?: GivenLine; path?: Path };
  /** False while one of its attributes is wrong. */
  readonly isValid: boolean;
  /** Infinity is the end, which stays the end as the run grows or shrinks. */
  readonly step: number;
}

/** The model's answer: `options` now has the start, and `step` is one that the run has. */
export interface Descent extends DescentRequest {
  /** With every parameter, and those that are held at the problem's values. */
  readonly ownStart?: ParameterSet;
  /** Its place in the page, which picks its colour and dash. */
  readonly index: number;
  /** A draft while there is `progress`; absent where the player has an error. */
  readonly run?: Run;
  readonly last: number;
  readonly progress?: number;
  readonly busy: boolean;
  readonly error?: DescentError;
}

/** Notches on a rate's slider for each power of ten: each about 5% more than the last. */
export const rateStepsPerDecade = 50;

/** Enough of a long run to show which way it sets off. */
const draftSteps = 20;

/** A run that ends within so many of the engine's slices fits a frame, and a draft would only double its cost. */
const slicesBeforeDraft = 3;

/** A run of no steps. The engine would judge it, which for a formula takes the whole search for a minimum. */
function runAtStart(problem: Problem, options: DescentOptions): Run {
  const { rate, start } = options;
  if (!rate) return problem.descend({ ...options, steps: 0 });
  const line = problem.start(start as ParameterSet);
  const rows = problem.parameters.map((name) => Float64Array.of(line[name]));
  const loss = Float64Array.of(problem.loss(line));
  const named = withNames(problem.parameters, rows);
  return { ...named, loss, rate, zigzags: false, outcome: 'unfinished' };
}

/**
 * A run that is not instant always has a draft, so that the controls never vanish from under the
 * reader's hand. That is `previous` where the first steps would take away a later one on show.
 */
export function* descend(
  { problem, sample }: Problems,
  { options, step }: DescentRequest,
  previous: Run | undefined,
  draft: (run: Run) => void,
): Job<Run> {
  const quick = sample ?? problem;
  const job = quick.jobs.descend(options);
  try {
    let first = job.next();
    for (let slices = 1; slices < slicesBeforeDraft && !first.done; slices++) first = job.next();
    const steps = Math.min(options.steps ?? draftSteps, draftSteps);
    if (!first.done && previous && step > steps) draft(previous);
    else if (!first.done) {
      draft(runAtStart(quick, options));
      draft(yield* quick.jobs.descend({ ...options, steps }));
    }
    const run = first.done ? first.value : yield* job;
    if (!sample) return run;
    draft(run);
    return yield* problem.jobs.descend(options);
  } finally {
    job.return(undefined as never);
  }
}

/** The rate above which a descent must diverge, where theory gives one. */
export function rateLimitOf(problem: Problem, options: DescentOptions): number | undefined {
  const { optimizer = defaults.optimizer, schedule } = options;
  const isKnown = problem.quadratic && optimizerTraits(optimizer).hasRateLimit && !schedule;
  const limit = isKnown ? problem.curvature().maxRate : NaN;
  return Number.isFinite(limit) ? limit : undefined;
}

/** The points that the step on show used, if it used only some. */
export const batchOf = (problem: Problem, descent?: Descent): number[] =>
  descent?.step && !descent.path && optimizerTraits(descent.options.optimizer!).sampled
    ? [...problem.batch(descent.step, descent.options)]
    : [];

/** The classes that give a run its colour and dash, by its `index`. */
export const runClass = (index = 0): string =>
  // The counts share no factor, so no pair of colour and dash comes back before the 57th run.
  `run-${(index % 8) + 1} dash-${(index % 7) + 1}`;

import { optimizerTraits } from '../engine/names.js';
import type { Job, Run } from '../engine/types.js';
import { rateStepsPerDecade } from '../scene/descent.js';
import { taskError, type Context, type Grader } from './question.js';
import { limitWorking } from './working.js';

/** One notch of the player's slider, as a ratio of rates. */
const notch = 10 ** (1 / rateStepsPerDecade);

const runAt = ({ problem, descent, maxSteps }: Context, rate?: number): Job<Run> =>
  problem.jobs.descend({ ...descent, rate, steps: maxSteps });

const meets = ({ goal }: Context, run: Run): boolean => run.outcome === `${goal}d`;

function* works(context: Context, rate?: number): Job<boolean> {
  return meets(context, yield* runAt(context, rate));
}

const hasLimit = ({ problem, descent }: Context) =>
  problem.quadratic && !descent.schedule && optimizerTraits(descent.optimizer!).hasRateLimit;

function* usualRate(context: Context): Job<number> {
  return (yield* runAt({ ...context, maxSteps: 0 })).rate;
}

function* workingRate(context: Context): Job<number | undefined> {
  const usual = yield* usualRate(context);
  // Upwards from the default rate, which often works, to 100,000 times it; then down to a 50th.
  const rateAt = (_: unknown, k: number) => +(usual * 1.3 ** (k < 45 ? k : 44 - k)).toPrecision(2);
  const rates = Array.from({ length: 60 }, rateAt);
  if (hasLimit(context)) {
    const { largest, smallest } = context.problem.curvature();
    // The fastest rate of all, for a budget that the others miss.
    rates.push(+(2 / (largest + smallest)).toPrecision(5));
  }
  for (const rate of rates) {
    if (yield* works(context, rate)) return rate;
    yield 0;
  }
}

/**
 * The rate that the player would advise. It advises only what helps much, and may advise what this
 * task does not allow, so failing that it is one that passes.
 */
function* betterRate(context: Context, rate: number): Job<number | undefined> {
  const { problem, descent, maxSteps: steps } = context;
  const { remedy } = yield* problem.jobs.diagnose({ ...descent, rate, steps });
  const { rate: advised, ...rest } = remedy?.change ?? {};
  const isRateAlone = Object.keys(rest).every((name) => name === 'steps');
  return (isRateAlone && advised) || (yield* workingRate(context));
}

/** Grade a rate at which descent converges, or diverges. */
export const rate: Grader<number> = {
  *key(context) {
    const name = context.descent.optimizer!;
    if (optimizerTraits(name).rateless) throw taskError('task-rateless', { name });
    // Settings that the engine refuses are the author's error.
    yield* usualRate(context);
    return [{ of: context.goal }];
  },
  answer: workingRate,
  *grade(context, rate) {
    const run = yield* runAt(context, rate);
    if (meets(context, run)) return ['task-passed'];
    const steps = run.loss.length - 1;
    if (context.goal === 'diverge')
      return [context.maxSteps ? 'task-stable-so-far' : 'task-stable', { steps }];
    if (run.outcome === 'diverged') return ['task-diverges'];
    const better = yield* betterRate(context, rate);
    if (!better) return ['task-unfinished', { steps }];
    return [better < rate ? 'task-overshoots' : 'task-crawls', { steps }];
  },
  *solve(context) {
    const { goal, numbers, say } = context;
    const lines = hasLimit(context) ? [limitWorking(context)] : [];
    const rate = yield* workingRate(context);
    if (!rate) return [...lines, [say('task-no-rate')]];
    const found = say('task-works', { rate: numbers.short(rate, 12) });
    return [...lines, [found, { of: goal }]];
  },
  *review(context) {
    const { player } = context;
    if (player && (yield* works(context, player.rate))) return 'solved';
    const rate = yield* workingRate(context);
    if (!rate) return 'no-answer';
    // From a minimum, every rate converges, and a few steps show it.
    const brief = { ...context, maxSteps: Math.min(context.maxSteps ?? Infinity, 100) };
    if (yield* works(brief, 1e-9 * rate)) return 'solved';
    if (!(yield* works(context, rate * notch)) && !(yield* works(context, rate / notch))) {
      return 'too-fine';
    }
  },
};

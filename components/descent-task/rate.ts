import type { Job, Run } from '../engine/types.js';
import type { Context, Marker } from './question.js';

const runAt = ({ problem, descent, maxSteps }: Context, rate?: number): Job<Run> =>
  problem.jobs.descend({ ...descent, rate, steps: maxSteps });

const meets = ({ goal }: Context, run: Run): boolean => run.outcome === `${goal}d`;

/** Finding a rate at which descent converges, or diverges. */
export const rate: Marker<number> = {
  vet: ({ problem, descent }) => problem.jobs.descend({ ...descent, steps: 0 }),
  *judge(context, rate) {
    const run = yield* runAt(context, rate);
    if (meets(context, run)) return ['task-passed'];
    if (context.goal === 'diverge') return ['task-stable'];
    if (run.outcome === 'diverged') return ['task-diverges'];
    // The fastest rates zigzag too, so only trying a lower one tells which way to go.
    const steps = run.loss.length - 1;
    const gentler = yield* runAt({ ...context, maxSteps: steps }, 0.99 * rate);
    const tooHigh = run.outcome === 'oscillating' || gentler.loss.at(-1)! < run.loss[steps];
    return [tooHigh ? 'task-overshoots' : 'task-crawls', { steps }];
  },
  *solve(context) {
    const { problem, descent, say } = context;
    const usual = (yield* runAt({ ...context, maxSteps: 0 })).rate;
    const rates = Array.from({ length: 60 }, (_, k) => +(usual * 1.3 ** (k - 15)).toPrecision(2));
    const working = [];
    if (problem.quadratic && descent.optimizer === 'batch') {
      const { largest, smallest, maxRate: limit } = problem.curvature();
      working.push(say('task-limit', { largest, limit }));
      // The fastest rate of all, for a budget that the others miss.
      rates.push(+(2 / (largest + smallest)).toPrecision(5));
    }
    for (const rate of rates) {
      if (meets(context, yield* runAt(context, rate))) {
        return [...working, say('task-works', { rate })];
      }
      yield 0;
    }
    return [...working, say('task-no-rate')];
  },
};

import type { DescentOptions, Job, Line } from '../engine/types.js';
import { lineAt } from '../scene/track.js';
import { denoise } from '../text/numbers.js';
import { bestOf, bestWorking } from './fit.js';
import { taskError, type Context, type Marker, type Verdict } from './question.js';

/** As many errors or steps as a solution writes out. */
const listed = 8;

/** `best-w` is the `w` of the `best`. */
const partsOf = ({ ask }: Context) => (ask ?? '').split('-') as [string, keyof Line];

function* stepped(context: Context, change?: DescentOptions): Job<Line> {
  const { problem, descent, afterSteps: steps } = context;
  return lineAt(yield* problem.jobs.descend({ ...descent, steps, ...change }), steps);
}

/** The `sequential` optimizer moves b first; as many students move w first. */
function* slopeFirst({ problem, line, descent, afterSteps }: Context): Job<Line> {
  const at = { ...line };
  for (let move = 0; move < 2 * afterSteps && Number.isFinite(at.w + at.b); move++) {
    at[move % 2 ? 'b' : 'w'] -= descent.rate! * problem.gradient(at.w, at.b)[move % 2];
    yield 0;
  }
  return at;
}

function* expected(context: Context): Job<number> {
  const { problem, line, answer, predict, descent } = context;
  if (answer !== undefined) return answer;
  const [kind, name] = partsOf(context);
  const needs = (name: string) => taskError('task-needs', { name });
  let value: number;
  if (kind === 'loss') value = problem.loss(line.w, line.b);
  else if (kind === 'prediction') {
    if (predict === undefined) throw needs('predict');
    [value] = problem.predict(line, [predict]);
  } else if (kind === 'next') {
    if (!descent.rate && !/coordinate|newton/.test(descent.optimizer!)) throw needs('rate');
    value = (yield* stepped(context))[name];
  } else if (kind === 'best') {
    const best = yield* bestOf(context);
    value = best.unique || context.ask === 'best-loss' ? best[name] : NaN;
  } else throw needs('ask / answer');
  if (!Number.isFinite(value)) throw taskError('task-no-answer');
  const { deviationX, deviationY } = problem.summary;
  return denoise(value, deviationY / ((name === 'w' && deviationX) || 1));
}

/** The numbers that well-known slips lead to, likeliest first. */
function* slips(context: Context, right: number): Job<[Verdict, number][]> {
  const { problem, descent, ask, answer } = context;
  const [kind, name] = answer === undefined ? partsOf(context) : [];
  const { count } = problem.summary;
  const found: [Verdict, number][] = [];
  if (kind === 'next' && descent.rate) {
    const slip = function* (verdict: Verdict, job: Job<Line>) {
      found.push([verdict, (yield* job)[name!]]);
    };
    const times = (factor: number) => stepped(context, { rate: descent.rate! * factor });
    if (descent.optimizer === 'batch') {
      yield* slip('task-sequential', stepped(context, { optimizer: 'sequential' }));
      yield* slip('task-sequential', slopeFirst(context));
    }
    yield* slip('task-double', times(2));
    yield* slip('task-half', times(0.5));
    yield* slip('task-sum', times(count || 1));
  }
  found.push(['task-double', 2 * right], ['task-half', right / 2], ['task-sign', -right]);
  if (ask?.endsWith('loss')) found.push(['task-sum', count * right]);
  return found;
}

function* working(context: Context, right: number): Job<string[]> {
  const { problem, line, x, y, symbols, descent, lossName, linear, say, write } = context;
  const [kind, name] = partsOf(context);
  const term = (value: number) => (value < 0 ? `(${write(value)})` : write(value));
  if (kind === 'best') return yield* bestWorking(context);
  if (kind === 'prediction' && linear) {
    const numbers = `${write(line.w)}·${term(context.predict!)} + ${term(line.b)}`;
    return [`${symbols.output} = ${symbols.w}·x + ${symbols.b} = ${numbers}`];
  }
  if (kind === 'loss' && x.length) {
    const errors = [...problem.predict(line, x.subarray(0, listed))].map((output, index) =>
      write(denoise(output - y[index], Math.abs(output))),
    );
    const half = lossName === 'half-mse';
    const divisor = half ? 2 * x.length : x.length;
    const sum = lossName === 'mae' ? 'Σ|e|' : lossName.endsWith('mse') && 'Σe²';
    const mean = `${sum} / ${half ? 2 : ''}${symbols.count} = ${write(right * divisor)} / ${divisor}`;
    return [
      say('task-errors', { errors: errors.join('; ') + (x.length > listed ? '; …' : '') }),
      ...(sum ? [`${symbols.loss} = ${mean}`] : []),
    ];
  }
  if (kind !== 'next') return [];
  const steps = Math.min(context.afterSteps, listed);
  const run = yield* problem.jobs.descend({ ...descent, steps });
  const plain = descent.optimizer === 'batch' && !context.scaled;
  return Array.from({ length: steps }, (_, step) => {
    const from = lineAt(run, step);
    const gradient = problem.gradient(from.w, from.b);
    const update = (part: keyof Line, index: number) =>
      `${symbols[part]} ← ${plain ? `${write(from[part])} − ${write(run.rate)}·${term(gradient[index])} = ` : ''}${write(run[part][step + 1])}`;
    // The last step's other parameter may be what another task asks for.
    const parts = (['w', 'b'] as const).map(update);
    return step + 1 < context.afterSteps ? parts.join('; ') : parts[+(name === 'b')];
  });
}

/** Typing a number. An attempt is every way of reading what was typed. */
export const answer: Marker<number[]> = {
  vet: expected,
  *judge(context, readings) {
    const { tolerance = 0.01 } = context;
    const right = yield* expected(context);
    const near = (target: number, within = tolerance) =>
      readings.some((typed) => Math.abs(typed / target - 1) <= within + 1e-12 || typed === target);
    if (near(right)) return ['task-passed'];
    const slip = (yield* slips(context, right)).find(([, value]) => near(value));
    if (slip) return [slip[0]];
    if (near(right, 3 * tolerance)) return ['task-close'];
    return [readings[0] > right ? 'task-high' : 'task-low'];
  },
  *solve(context) {
    const answer = yield* expected(context);
    const lines = context.answer === undefined ? yield* working(context, answer) : [];
    return [...lines, context.say('task-is', { answer: context.write(answer) })];
  },
};

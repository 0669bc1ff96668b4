// The numbers that a task grades against. One that only rounding keeps from 0 is given as 0.
import { isoDays } from '../data/iso-date.js';
import { optimizerTraits } from '../engine/names.js';
import type { Best, DescentOptions, Job, Line, Run } from '../engine/types.js';
import { dayInMs } from '../text/numbers.js';
import { taskError, type Context, type Question } from './question.js';

/** The relative error of a result that took a few dozen roundings. */
const rounding = 1e-14;

/** How far rounding w and b can move a value that depends on them. */
export function noiseIn(value: (line: Line) => number, { w, b }: Line): number {
  const at = value({ w, b });
  const moved = (line: Line) => Math.abs(value(line) - at) || 0;
  return moved({ w: w * (1 + rounding), b }) + moved({ w, b: b * (1 + rounding) });
}

const zeroed = (value: number, noise: number): number => (Math.abs(value) <= noise ? 0 : value);

export function* bestOf({ problem }: Context): Job<Best> {
  const best = yield* problem.jobs.best();
  if (!best) throw taskError('task-no-answer');
  return best;
}

/** The x of a prediction. Among dates, 2030 is the year rather than a day in 1975. */
export function predictedX({ predict, xIsDate, landscape }: Context): number {
  if (landscape) throw taskError('task-no-model');
  if (predict === undefined) throw taskError('task-needs', { name: 'predict' });
  if (typeof predict === 'string') {
    if (!xIsDate) throw taskError('task-not-dates', { date: predict });
    return isoDays(predict)!;
  }
  const isYear = xIsDate && predict >= 1000 && predict < 3000;
  return isYear ? Date.UTC(predict, 0) / dayInMs + Math.round(365 * (predict % 1)) : predict;
}

/** The steps that are asked for. With a rate given, Newton's are the textbook's, with no line search. */
export const runOf = (
  { problem, descent, afterSteps }: Context,
  change?: DescentOptions,
): Job<Run> =>
  problem.jobs.descend({ ...descent, rate: descent.rate ?? 1, steps: afterSteps, ...change });

function* stepped(context: Context, name: keyof Line): Job<number> {
  const { problem, descent, afterSteps, formula, scaled } = context;
  if (!descent.rate && !optimizerTraits(descent.optimizer!).rateless) {
    throw taskError('task-needs', { name: 'rate' });
  }
  const run = yield* runOf(context);
  const largest = (values: Float64Array) =>
    values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const [x, y] = [context.x, context.y].map(largest);
  // The size of the terms that cancel: the path so far, and one point's pull on the parameter.
  const lever = name === 'w' ? x : 1;
  const pull = formula ? 0 : Math.min(y / lever, run.rate * y * (scaled ? 1 / lever : lever)) || 0;
  const shift = scaled && name === 'b' ? largest(run.w) * Math.abs(problem.summary.meanX) : 0;
  return zeroed(run[name][afterSteps], rounding * (largest(run[name]) + pull + shift));
}

/** `best-w` is the `w` of the `best`. With the author's own answer, nothing is computed. */
export const partsOf = ({ ask, answer }: Question) =>
  ((answer === undefined && ask?.split('-')) || []) as [kind?: string, name?: keyof Line | 'loss'];

function* computedKey(context: Context): Job<number> {
  const { problem, line } = context;
  const [kind, name] = partsOf(context);
  if (kind === 'loss') return problem.tidyLoss(problem.loss(line.w, line.b));
  if (kind === 'next') return yield* stepped(context, name as keyof Line);
  if (kind === 'prediction') {
    const x = predictedX(context);
    const output = (at: Line) => problem.predict(at, [x])[0];
    return zeroed(output(line), noiseIn(output, line));
  }
  if (kind !== 'best') throw taskError('task-needs', { name: 'ask / answer' });
  const best = yield* bestOf(context);
  return best.unique || name === 'loss' ? best[name!] : NaN;
}

/** The right answer to a task that asks for a number. */
export function* keyOf(context: Context): Job<number> {
  const key = context.answer ?? (yield* computedKey(context));
  if (!Number.isFinite(key)) throw taskError('task-no-answer');
  return key;
}

// The numbers that a task marks against. One that only rounding keeps from 0 is given as 0.
import { isoDays } from '../data/inline.js';
import { optimizerTraits } from '../engine/names.js';
import type { Best, DescentOptions, Job, Line, Run } from '../engine/types.js';
import { dayInMs } from '../text/numbers.js';
import { freeParameters, taskError, type Context, type Question } from './question.js';

/** The relative error of a result that took a few dozen roundings. */
const rounding = 1e-14;
/** A search that stops within 1e-10 of the bottom leaves this share of the loss around it. */
const searchError = 1e-20;

/** A number as the reader is told it, and as it was computed. Either is a right answer. */
export type Key = [tidy: number, computed: number];

/** How far rounding w and b can move a value that depends on them. */
function noiseIn(value: (line: Line) => number, { w, b }: Line): number {
  const at = value({ w, b });
  const moved = (line: Line) => Math.abs(value(line) - at) || 0;
  return moved({ w: w * (1 + rounding), b }) + moved({ w, b: b * (1 + rounding) });
}

const lossNoise = ({ problem }: Context, line: Line): number =>
  noiseIn(({ w, b }) => problem.loss(w, b), line);

const zeroed = (value: number, noise: number): Key => [Math.abs(value) <= noise ? 0 : value, value];

export interface Optimum {
  tidy: Best;
  computed: Best;
  /** Losses that differ by less than this are the same. */
  noise: number;
  /** The best flat line's loss, which a landscape lacks. */
  flatLoss?: number;
  /** The x about which a line turns at the least cost. */
  pivot: number;
}

export function* optimumOf(context: Context): Job<Optimum> {
  const { problem, line, formula, fixed, landscape } = context;
  const computed = yield* problem.jobs.best();
  if (!computed) throw taskError('task-no-answer');
  const flatLoss = landscape ? undefined : yield* problem.jobs.flatLoss();
  const typical = flatLoss ?? (Math.abs(problem.loss(line.w, line.b)) || 0);
  const floor = lossNoise(context, computed) + searchError * typical;
  const noise = floor + rounding * Math.abs(computed.loss);
  const pivot = formula || fixed ? 0 : problem.summary.meanX;
  const tidy = { ...computed, loss: zeroed(computed.loss, floor)[0] };
  const isAsGood = ({ w, b }: Line) =>
    Number.isFinite(w + b) && problem.loss(w, b) <= computed.loss + noise;
  for (const name of computed.unique ? freeParameters(context) : []) {
    // Far from x = 0, the rounding in one parameter is made up for by the other.
    const { w, b } = tidy;
    const turned = name === 'w' ? { w: 0, b: b + w * pivot } : { w: w + b / pivot, b: 0 };
    if ([{ w, b, [name]: 0 }, ...(w && b ? [turned] : [])].some(isAsGood)) tidy[name] = 0;
  }
  return { tidy, computed, noise, flatLoss, pivot };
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

export const runOf = (context: Context, change?: DescentOptions): Job<Run> =>
  context.problem.jobs.descend({ ...context.descent, steps: context.afterSteps, ...change });

function* stepped(context: Context, name: keyof Line): Job<Key> {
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

function* computedKey(context: Context): Job<Key> {
  const { problem, line } = context;
  const [kind, name] = partsOf(context);
  if (kind === 'loss') return zeroed(problem.loss(line.w, line.b), lossNoise(context, line));
  if (kind === 'next') return yield* stepped(context, name as keyof Line);
  if (kind === 'prediction') {
    const x = predictedX(context);
    const output = (at: Line) => problem.predict(at, [x])[0];
    return zeroed(output(line), noiseIn(output, line));
  }
  if (kind !== 'best') throw taskError('task-needs', { name: 'ask / answer' });
  const { tidy, computed } = yield* optimumOf(context);
  return tidy.unique || name === 'loss' ? [tidy[name!], computed[name!]] : [NaN, NaN];
}

/** The right answer to a task that asks for a number. */
export function* keyOf(context: Context): Job<Key> {
  const { answer } = context;
  const key: Key = answer === undefined ? yield* computedKey(context) : [answer, answer];
  if (!Number.isFinite(key[1])) throw taskError('task-no-answer');
  return key;
}

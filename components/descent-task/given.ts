// What a task gives its reader, written from the very values that it grades with.
import { defaults, optimizerTraits } from '../engine/names.js';
import type { Line } from '../engine/types.js';
import { typeset } from '../scene/notation.js';
import { bracketed } from '../scene/update-arithmetic.js';
import { taskText } from '../text/en/task.js';
import { partsOf, predictedX } from './key.js';
import { isLogistic, lossEquation } from './losses.js';
import { findsRate, type Context, type Question, type TaskSentence } from './question.js';

/** The most points that a task lists. */
const mostListed = 50;

/** Far from zero, w·x and b cancel, and the digits that are left must still be there. */
const exact = ({ numbers }: Context, value: number) => numbers.short(value, 12);

/** The line that a task starts from, where the answer depends on one. */
export function givenLine(question: Question): Line | undefined {
  const [kind] = partsOf(question);
  const { w, b } = question.descent;
  const hasLine =
    findsRate(question.goal) || (question.goal === 'answer' && kind && kind !== 'best');
  return hasLine ? { w, b } : undefined;
}

/** Whether the reader has to work with the points, and has no plot to read them from. */
function lacksPoints(context: Context): boolean {
  const [kind] = partsOf(context);
  return context.goal === 'answer' && kind !== 'prediction' && !context.plot && !context.landscape;
}

/** How many points are drawn at random for the steps that are asked for. */
function drawnPoints(context: Context): number {
  const { descent, afterSteps, x } = context;
  if (context.goal !== 'answer' || partsOf(context)[0] !== 'next') return 0;
  const size = Math.min(descent.batchSize ?? defaults.batchSize, x.length);
  return optimizerTraits(descent.optimizer!).sampled ? afterSteps * size : 0;
}

/** Whether the reader is shown all that the answer depends on. */
export const isAllGiven = (context: Context): boolean =>
  !(lacksPoints(context) && context.x.length > mostListed) && drawnPoints(context) <= mostListed;

/** The right side of the model's equation, with the given text for x, w and b. */
export function modelFormula(question: Question, names: Record<'w' | 'b' | 'x', string>): string {
  const { formula } = question;
  if (formula) return typeset(formula, names).replace(/\bx\b/g, names.x);
  const score = `${names.w}·${names.x} + ${names.b}`;
  return isLogistic(question) ? `1 / (1 + exp(−(${score})))` : score;
}

/** Scaling makes x′ = (x − centre) / spread. */
export function scalingOf({ problem }: Context): { centre: number; spread: number } {
  const { w, b } = problem.toScaled({ w: 1, b: 0 });
  return { centre: b, spread: w };
}

function problemGivens(context: Context): string[] {
  const { x, y, symbols, formula, landscape, say } = context;
  if (landscape) return [`${symbols.loss} = ${typeset(formula!, symbols.of)}`];
  const model = `${symbols.output} = ${modelFormula(context, { ...symbols, x: 'x' })}`;
  const dates = (['x', 'y'] as const)
    .filter((axis) => context.goal === 'answer' && context[`${axis}IsDate`])
    .map((axis) => say('task-given-days', { axis }));
  if (context.goal === 'answer' && partsOf(context)[0] === 'prediction') return [model, ...dates];
  const equation = lossEquation(context);
  const loss = [
    equation,
    ...(isLogistic(context) ? [] : [`e = ${symbols.output} − y`]),
    ...(equation.includes('δ') ? [`δ = ${exact(context, context.huberDelta)}`] : []),
  ];
  const pair = (_: number, at: number) => `(${exact(context, x[at])}; ${exact(context, y[at])})`;
  const listed = lacksPoints(context) && x.length <= mostListed;
  return [
    ...(listed ? [say('task-given-points', { points: Array.from(x, pair).join(' ') })] : []),
    ...dates,
    model,
    loss.join(', '),
  ];
}

function descentGivens(context: Context): string[] {
  const { problem, descent, symbols, afterSteps, maxSteps, say } = context;
  const { optimizer, rate, momentum = defaults.momentum, batchSize = defaults.batchSize } = descent;
  const described = `task-method-${optimizer}`;
  const name =
    described in taskText
      ? say(described as TaskSentence, { w: symbols.w, b: symbols.b, momentum, batchSize })
      : optimizer!;
  const givens = [say('task-given-method', { name })];
  if (rate)
    givens.push(say('task-given-rate', { rate: `${symbols.rate} = ${exact(context, rate)}` }));
  if (context.scaled) {
    const { centre, spread } = scalingOf(context);
    const moved = `x ${centre < 0 ? '+' : '−'} ${exact(context, Math.abs(centre))}`;
    const formula =
      spread === 1 ? moved : `(${moved}) / ${bracketed(context.numbers.short(spread, 8))}`;
    givens.push(say('task-given-scaling', { formula, w: symbols.w, b: symbols.b }));
  }
  if (!findsRate(context.goal)) givens.push(say('task-given-steps', { steps: afterSteps }));
  else if (maxSteps) givens.push(say('task-given-limit', { steps: maxSteps }));
  const drawn = drawnPoints(context);
  if (drawn && drawn <= mostListed) {
    const batch = (_: unknown, step: number) =>
      Array.from(problem.batch(step + 1, descent), (index) => index + 1).join(', ');
    const batches = Array.from({ length: afterSteps }, batch).join('; ');
    givens.push(say('task-given-batches', { batches }));
  }
  return givens;
}

/** Each thing that the answer depends on, as a short phrase. */
export function givensOf(context: Context): string[] {
  const { goal, symbols, fixed, numbers, say } = context;
  const [kind] = goal === 'answer' ? partsOf(context) : [];
  if (goal === 'answer' && !kind) return [];
  const givens = problemGivens(context);
  const line = givenLine(context);
  const value = (name: keyof Line) =>
    `${symbols[name]} = ${exact(context, (line ?? context.line)[name])}`;
  if (line) givens.push(say('task-given-line', { line: symbols.pair.map(value).join(', ') }));
  if (fixed && kind !== 'loss' && kind !== 'prediction') {
    givens.push(say('task-given-held', { value: value(fixed) }));
  }
  if (kind === 'prediction') {
    const x = predictedX(context);
    const date = context.xIsDate ? ` (${numbers.date(x)})` : '';
    givens.push(say('task-given-x', { x: exact(context, x) + date }));
  }
  return kind === 'next' || findsRate(context.goal)
    ? [...givens, ...descentGivens(context)]
    : givens;
}

// What a task gives its reader, written from the very values that it grades with.
import { defaults, optimizerTraits } from '../engine/names.js';
import type { Columns } from '../scene/dataset.js';
import { subscripted, typeset } from '../scene/notation.js';
import { bracketed, primed } from '../scene/update-arithmetic.js';
import { taskText } from '../text/en/task.js';
import { isTestLoss, predictedX, quantityOf, termsOf, uses } from './key.js';
import { dataLoss, hasCorners, lossEquation, writtenPenalty } from './losses.js';
import {
  featureNames,
  modelFormula,
  scaledInput,
  scalingOf,
  weightsOf,
  writtenInput,
  writtenLine,
} from './model.js';
import { findsRate, type Context, type TaskSentence } from './question.js';

/** The most points of one feature that a task lists. With more features it lists as many numbers. */
const mostListed = 50;

/** Far from zero, w·x and b cancel, and the digits that are left must still be there. */
const exact = ({ numbers }: Context, value: number) => numbers.short(value, 12);

const isListable = ({ features, y }: Columns): boolean =>
  (features.length + 1) * y.length <= 2 * mostListed;

/** The points that the reader has to work with, each set with its sentence. */
function neededPoints(context: Context): [TaskSentence, Columns][] {
  const { goal, landscape, training, test } = context;
  const needed: [TaskSentence, Columns][] = [];
  if (goal !== 'answer' || landscape) return needed;
  if (uses(context, 'loss', 'best', 'gradient', 'next', 'r2', 'maxRate', 'mean', 'n'))
    needed.push([test ? 'task-given-training' : 'task-given-points', training]);
  if (test && termsOf(context).some(isTestLoss)) needed.push(['task-given-test', test]);
  return needed;
}

const listedPoints = (context: Context) =>
  neededPoints(context).filter(([, points]) => !context.plot?.legible && isListable(points));

/** How many points are drawn at random for the steps that are asked for. */
function drawnPoints(context: Context): number {
  const { descent, afterSteps, training } = context;
  if (!uses(context, 'next')) return 0;
  const size = Math.min(descent.batchSize ?? defaults.batchSize, training.y.length);
  return optimizerTraits(descent.optimizer!).sampled ? afterSteps * size : 0;
}

/** Whether the reader is shown all that the answer depends on. */
export const isAllGiven = (context: Context): boolean =>
  (!!context.plot || neededPoints(context).every(([, points]) => isListable(points))) &&
  drawnPoints(context) <= mostListed;

/** Whether the answer depends on the line that the task starts from. */
export const hasGivenLine = (context: Context): boolean =>
  findsRate(context.goal) ||
  (context.goal === 'answer' &&
    uses(context, 'parameter', 'loss', 'test', 'gradient', 'next', 'predict'));

function pointGivens(context: Context): string[] {
  const { goal, test, xAreDates, yIsDate, say } = context;
  const axes = [...featureNames(context).map(subscripted), 'y'];
  const lists = listedPoints(context).map(([sentence, { features, y }]) => {
    const point = (_: number, at: number) =>
      `(${[...features, y].map((column) => exact(context, column[at])).join('; ')})`;
    return say(sentence, { axes: axes.join('; '), points: Array.from(y, point).join(' ') });
  });
  const isDate = (axis: string, j: number) => (axis === 'y' ? yIsDate : xAreDates?.[j]);
  const dates = goal === 'answer' ? axes.filter(isDate) : [];
  const isHeldOut = test?.y.length && goal !== 'formula' && !lists.length && isOfLoss(context);
  const titles = axes.length > 2 ? (context.titles ?? []) : [];
  return [
    ...titles.flatMap((title, j) => (title === axes[j] ? [] : `${axes[j]}: ${title}`)),
    ...lists,
    ...(isHeldOut ? [say('task-given-held-out', { count: test.y.length })] : []),
    ...dates.map((axis) => say('task-given-days', { axis })),
  ];
}

/** Whether the answer depends on which loss it is. */
const isOfLoss = (context: Context): boolean =>
  context.goal !== 'answer' ||
  uses(context, 'loss', 'test', 'best', 'gradient', 'next', 'r2', 'maxRate');

function lossGivens(context: Context): string[] {
  const { goal, symbols, penalty, lossName, model, say } = context;
  const isTested = termsOf(context).some(isTestLoss);
  const equation = lossEquation(context);
  const delta = equation.includes('δ') ? [`δ = ${exact(context, context.huberDelta)}`] : [];
  const lambda = penalty ? [`λ = ${exact(context, context.lambda)}`] : [];
  // The loss's own formula is then the answer, so it goes by its name.
  if (goal === 'formula' && uses(context, 'loss')) {
    const described = `task-loss-${lossName}`;
    const name = described in taskText ? say(described as TaskSentence) : lossName;
    return [
      [say('task-given-loss', { name }) + writtenPenalty(context), ...delta, ...lambda].join(', '),
    ];
  }
  const error = model.logistic ? [] : [`e = ${symbols.output} − y`];
  return [
    [equation, ...error, ...delta, ...lambda].join(', '),
    ...(isTested ? [say('task-given-test-loss', { formula: dataLoss(context) })] : []),
    ...(uses(context, 'r2')
      ? [say('task-given-r2', { formula: `R² = 1 − Σ(${symbols.output} − y)² / Σ(y − ȳ)²` })]
      : []),
    ...(goal === 'answer' && uses(context, 'gradient', 'next') && hasCorners(context)
      ? [say('task-given-corner')]
      : []),
  ];
}

/** The scaling of the inputs where descent runs on them, or else of the weights that are penalized. */
function scalingGivens(context: Context, descends: boolean): string[] {
  const { symbols, scaled, penalty, numbers, say } = context;
  const weights = weightsOf(context);
  const spreadOf = (name: string) => bracketed(numbers.short(scalingOf(context, name).spread, 8));
  if (!scaled) return [];
  if (!descends) {
    const scale = (name: string) =>
      `${primed(context, name)} = ${spreadOf(name)}·${symbols.of[name]}`;
    return penalty && isOfLoss(context) ? [weights.map(scale).join(', ')] : [];
  }
  const formulas = weights.map((name) => {
    const { centre, spread } = scalingOf(context, name);
    const sign = centre < 0 ? '+' : '−';
    const moved = `${writtenInput(context, name)} ${sign} ${exact(context, Math.abs(centre))}`;
    return `${scaledInput(context, name)} = ${spread === 1 ? moved : `(${moved}) / ${spreadOf(name)}`}`;
  });
  const w = weights.map((name) => symbols.of[name]).join(', ');
  return [say('task-given-scaling', { formulas: formulas.join(', '), w, b: symbols.of.b })];
}

function methodGivens(context: Context): string[] {
  const { descent, symbols, names, held, say } = context;
  const { optimizer, rate, momentum = defaults.momentum, batchSize = defaults.batchSize } = descent;
  const described = `task-method-${optimizer}`;
  const free = names.filter((name) => !held.includes(name)).map((name) => symbols.of[name]);
  const [order, reversed] = [free.join(', '), free.reverse().join(', ')];
  const name =
    described in taskText
      ? say(described as TaskSentence, { order, reversed, momentum, batchSize })
      : optimizer!;
  const givens = [say('task-given-method', { name })];
  if (rate)
    givens.push(say('task-given-rate', { rate: `${symbols.rate} = ${exact(context, rate)}` }));
  if (descent.schedule)
    givens.push(say('task-given-schedule', { formula: typeset(descent.schedule, {}) }));
  return givens;
}

function stepGivens(context: Context): string[] {
  const { problem, descent, afterSteps, maxSteps, trainingRows, say } = context;
  if (findsRate(context.goal))
    return maxSteps ? [say('task-given-limit', { steps: maxSteps })] : [];
  const givens = [say('task-given-steps', { steps: afterSteps })];
  const drawn = drawnPoints(context);
  if (drawn && drawn <= mostListed) {
    // A plot numbers all of its points, and a list only those that are fitted.
    const rows = listedPoints(context).length ? undefined : trainingRows;
    const batch = (_: unknown, step: number) =>
      Array.from(problem.batch(step + 1, descent), (at) => (rows?.[at] ?? at) + 1).join(', ');
    const batches = Array.from({ length: afterSteps }, batch).join('; ');
    givens.push(say('task-given-batches', { batches }));
  }
  return givens;
}

function predictionGiven(context: Context): string {
  const { xAreDates, numbers, say } = context;
  const values = predictedX(context, termsOf(context)[0]).map((value, j) => {
    const date = xAreDates?.[j] ? ` (${numbers.date(value)})` : '';
    return `${subscripted(featureNames(context)[j])} = ${exact(context, value)}${date}`;
  });
  return say('task-given-x', { x: values.join(', ') });
}

/** The symbol of what is asked for, where a page's wording has no plain word such as "slope" for it. */
function wantedGivens(context: Context): string[] {
  const { goal, answer, model, names, symbols, say } = context;
  const { kind, name = '' } = (answer === undefined && quantityOf(context)?.plain) || {};
  if (goal !== 'answer' || !names.includes(name) || (model.straight && names.length === 2))
    return [];
  const symbol = symbols.of[name];
  return [
    say('task-given-wanted', {
      name: kind === 'gradient' ? `∂${symbols.loss}/∂${symbol}` : symbol,
    }),
  ];
}

/** Each thing that the answer depends on, as a short phrase. */
export function givensOf(context: Context): string[] {
  const { goal, ask, answer, symbols, formula, landscape, held, line, descent, say } = context;
  if (goal === 'answer' && !quantityOf(context)?.terms.size) return [];
  const write = (value: number) => exact(context, value);
  const descends = findsRate(goal) || uses(context, 'next', 'rate');
  const givens = landscape
    ? [`${symbols.loss} = ${typeset(formula!, symbols.of)}`]
    : [
        ...pointGivens(context),
        `${symbols.output} = ${modelFormula(context)}`,
        ...(isOfLoss(context) ? lossGivens(context) : []),
      ];
  if (hasGivenLine(context))
    givens.push(say('task-given-line', { line: writtenLine(context, descent.start, write) }));
  const isHeld =
    goal === 'answer' ? uses(context, 'best', 'next', 'r2', 'maxRate') : goal !== 'formula';
  if (held.length && isHeld)
    givens.push(say('task-given-held', { value: writtenLine(context, line, write, held) }));
  if (goal === 'answer' && ask === 'prediction' && answer === undefined)
    givens.push(predictionGiven(context));
  if (uses(context, 'lambda') && !(context.penalty && isOfLoss(context)))
    givens.push(`λ = ${write(context.lambda)}`);
  return [
    ...givens,
    ...(descends ? methodGivens(context) : []),
    ...scalingGivens(context, descends || uses(context, 'maxRate')),
    ...(descends ? stepGivens(context) : []),
    ...wantedGivens(context),
    ...(context.graders[goal]!.givens?.(context) ?? []),
  ];
}

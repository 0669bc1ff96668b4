// The numbers that a task grades against. One that only rounding keeps from 0 is given as 0.
import { sum } from 'd3-array';
import { toNumber } from '../data/inline.js';
import { dayOfYear, isoDays } from '../data/iso-date.js';
import { lossTraits, optimizerTraits } from '../engine/names.js';
import type { Best, DescentOptions, Job, ParameterSet, Run } from '../engine/types.js';
import { valueOf, type Subject } from '../quantities/evaluate.js';
import {
  parseQuantity,
  termsIn,
  type Kind,
  type Quantity,
  type Term,
} from '../quantities/parse.js';
import { measuringOptions } from '../scene/problem-settings.js';
import { withProblem } from '../scene/with-problem.js';
import { largestIn, leverOf, scalingOf, weightsOf } from './model.js';
import { findsRate, taskError, type Context } from './question.js';
import { quantityAsked } from './schema.js';

/** The relative error of a result that took a few dozen roundings. */
const rounding = 1e-14;

/** How far rounding the parameters can move a value that depends on them. */
export function* noiseIn(value: (line: ParameterSet) => number, line: ParameterSet): Job<number> {
  const at = value(line);
  let noise = 0;
  for (const name in line) {
    noise += Math.abs(value({ ...line, [name]: line[name] * (1 + rounding) }) - at) || 0;
    yield 0;
  }
  return noise;
}

const zeroed = (value: number, noise: number): number => (Math.abs(value) <= noise ? 0 : value);

export function* bestOf({ problem }: Context): Job<Best> {
  const best = yield* problem.jobs.best();
  if (!best) throw taskError('task-no-answer');
  return best;
}

function checkPredict({ predict, xAreDates, landscape, training }: Context): void {
  if (landscape) throw taskError('task-no-model');
  if (predict === undefined) throw taskError('task-needs', { name: 'predict' });
  const [values, count] = [[predict].flat(), training.features.length];
  if (values.length !== count) throw taskError('task-predict-count', { count });
  const date = values.find((value, j) => typeof value === 'string' && !xAreDates?.[j]);
  if (date) throw taskError('task-not-dates', { date });
}

/** What a task asks for, unless it is the author's own number. */
export function quantityOf(context: Context): Quantity | undefined {
  const { goal, ask, answer, predict, names, training } = context;
  const read = (text: string) => parseQuantity(text, names, training.features.length);
  if (goal === 'fit' || findsRate(goal)) return;
  if (answer !== undefined && goal !== 'formula')
    return typeof answer === 'string' ? read(answer) : undefined;
  if (!ask) throw taskError('task-needs', { name: goal === 'formula' ? 'ask' : 'ask / answer' });
  if (ask === 'prediction') checkPredict(context);
  const [kind, name = 'loss'] = ask.split('-');
  if (name === 'loss') return read(quantityAsked(ask, predict));
  const meant = [name, name.toLowerCase()].find((spelling) => names.includes(spelling));
  if (!meant) throw taskError('task-no-parameter', { ask, allowed: names.join(', ') });
  return read(`${kind}.${meant}`);
}

export function termsOf(context: Context): Term[] {
  const quantity = quantityOf(context);
  return quantity ? [...new Map(termsIn(quantity).map((term) => [term.text, term])).values()] : [];
}

/** Whether the answer depends on a term of one of these kinds. */
export const uses = (context: Context, ...kinds: Kind[]): boolean =>
  termsOf(context).some(({ kind }) => kinds.includes(kind === 'fitted' ? 'best' : kind));

/** Whether a term is a loss on the test points, of the given line or of the best fit. */
export const isTestLoss = ({ kind, name }: Term): boolean =>
  (kind === 'fitted' ? name : kind) === 'test';

/** Where a prediction is made, or NaN for a feature that is itself to be worked out. */
export const predictedX = ({ xAreDates }: Context, { inputs }: Term): number[] =>
  inputs.map(({ text }, j) =>
    xAreDates?.[j] ? (isoDays(text) ?? dayOfYear(toNumber(text))) : toNumber(text),
  );

/** The steps that are asked for. With a rate given, Newton's are the textbook's, with no line search. */
export const runOf = (
  { problem, descent, afterSteps }: Context,
  change?: DescentOptions,
): Job<Run> =>
  problem.jobs.descend({ ...descent, rate: descent.rate ?? 1, steps: afterSteps, ...change });

/** The size of one point's part in a derivative, for a unit of its lever. Such parts cancel. */
function pullOf({ formula, lossName, training: { y } }: Context): number {
  const { kinked, summed } = lossTraits(lossName);
  return formula ? 0 : (kinked ? 1 : largestIn(y)) * (summed ? y.length : 1);
}

function* stepped(context: Context, name: string): Job<number> {
  const { afterSteps, formula, scaled, training } = context;
  const { parameters: paths, rate } = yield* runOf(context);
  // The size of the terms that cancel: the path so far, and one point's pull on the parameter.
  const lever = formula ? 1 : leverOf(context, name);
  const step = rate * pullOf(context) * (scaled ? 1 / lever : lever);
  const pull = Math.min(largestIn(training.y) / lever, step) || 0;
  const shift = sum(name === 'b' ? weightsOf(context) : [], (weight) =>
    Math.abs(largestIn(paths[weight]) * scalingOf(context, weight).centre),
  );
  return zeroed(paths[name][afterSteps], rounding * (largestIn(paths[name]) + pull + shift));
}

const subjectOf = (context: Context): Subject => ({
  ...context,
  features: context.landscape ? [] : context.training.features,
  step: 0,
  ahead: context.afterSteps,
});

/** Whether every best fit gives a term the same value. */
function* isSettled(context: Context, { kind, name }: Term): Job<boolean> {
  if ((yield* bestOf(context)).unique) return true;
  // Where a loss is made of pieces, equally good fits may differ in every way.
  if (lossTraits(context.lossName).pieced) return false;
  if (kind === 'r2') return true;
  const obstacle = yield* context.problem.jobs.obstacle();
  const isCollinear = !context.formula && obstacle?.kind === 'collinear';
  return kind === 'best' && isCollinear && !obstacle.parameters.includes(name);
}

/** The value of one term, on the author's problem and at the line that the task gives. */
export function* termValue(context: Context, term: Term): Job<number> {
  const { engine, options, test, descent, held, formula } = context;
  const { kind, name, text } = term;
  const valueIn = (more?: Partial<Subject>) =>
    valueOf(
      { text, formula: text, terms: new Map(), plain: term },
      { ...subjectOf(context), ...more },
    );
  const needsRate =
    kind === 'rate' || (kind === 'next' && !optimizerTraits(descent.optimizer!).rateless);
  if (needsRate && !descent.rate) throw taskError('task-needs', { name: 'rate' });
  if (kind === 'next') return yield* stepped(context, name);
  const isOfBest = kind === 'fitted' || kind === 'r2' || (kind === 'best' && name !== 'loss');
  if (isOfBest && !(yield* isSettled(context, term))) return NaN;
  if (isTestLoss(term) && test?.y.length)
    return yield* withProblem(engine, measuringOptions(options, test), (testProblem) =>
      valueIn({ testProblem }),
    );
  if (kind !== 'gradient') return yield* valueIn();
  if (held.includes(name)) throw taskError('task-held', { name });
  return zeroed(
    yield* valueIn(),
    formula ? 0 : rounding * pullOf(context) * leverOf(context, name),
  );
}

/** A formula over terms, whose values stand in for a line's parameters. */
function* combined(context: Context, quantity: Quantity): Job<number> {
  const line: ParameterSet = {};
  const terms = new Map<string, Term>();
  for (const [name, term] of quantity.terms) {
    line[name] = yield* termValue(context, term);
    terms.set(name, { ...term, kind: 'parameter', name });
  }
  const value = yield* valueOf({ ...quantity, terms }, { ...subjectOf(context), line });
  if (!terms.size || !Number.isFinite(value)) return value;
  const at = (values: ParameterSet) => {
    const columns = Object.entries(values).map(([name, value]) => [name, [value]]);
    return context.engine.evaluate(quantity.formula, Object.fromEntries(columns))[0];
  };
  return zeroed(value, yield* noiseIn(at, line));
}

/** The right answer to a task that asks for a number. */
export function* keyOf(context: Context): Job<number> {
  const quantity = quantityOf(context);
  if (!quantity) return context.answer as number;
  const { plain } = quantity;
  const key = yield* plain ? termValue(context, plain) : combined(context, quantity);
  if (!Number.isFinite(key)) throw taskError('task-no-answer');
  return key;
}

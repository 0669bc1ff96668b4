import { lossTraits, optimizerTraits } from '../engine/names.js';
import type { DescentOptions, Job, Line } from '../engine/types.js';
import { isAllGiven } from './given.js';
import { keyOf, partsOf, runOf } from './key.js';
import {
  freeParameters,
  isNear,
  type Context,
  type Fact,
  type Grader,
  type TaskSentence,
} from './question.js';
import { workingOf, writer } from './working.js';

/** An answer that is rounded to three digits passes. */
export const defaultTolerance = 0.01;
/** The digits that a solution writes, and that a reader can be expected to keep. */
const keptDigits = 6;
/** Nobody works out more steps than this by hand, so no slip is looked for in them. */
const stepsByHand = 100;

type Slip = [TaskSentence, number];

/** Plain descent in the data's own units, moving the parameters of each turn together. */
function* byHand(context: Context, turns: (keyof Line)[][]): Job<Line> {
  const { problem, line, descent, afterSteps } = context;
  const at = { ...line };
  for (let move = 0; move < turns.length * afterSteps && Number.isFinite(at.w + at.b); move++) {
    const [w, b] = problem.gradient(at.w, at.b);
    for (const name of turns[move % turns.length]) at[name] -= descent.rate! * { w, b }[name];
    yield 0;
  }
  return at;
}

/** A step that was taken by another rule, in other units or with the wrong factor. */
function* stepSlips(context: Context, name: keyof Line): Job<Slip[]> {
  const { problem, descent, afterSteps, scaled, landscape } = context;
  const { rate, optimizer } = descent;
  if (!rate || afterSteps > stepsByHand) return [];
  function* end(change?: DescentOptions): Job<Line> {
    const { w, b } = yield* runOf(context, change);
    return { w: w[afterSteps], b: b[afterSteps] };
  }
  const slips: [TaskSentence, Line][] = [];
  const free = freeParameters(context);
  const isPlain = optimizerTraits(optimizer!).hasRateLimit;
  if (scaled) slips.push(['task-scaled-units', problem.toScaled(yield* end())]);
  if (!isPlain) slips.push(['task-method-slip', yield* end({ optimizer: 'batch' })]);
  if (scaled) slips.push(['task-unscaled', yield* byHand(context, [free])]);
  // Only in plain descent does a wrong factor in the gradient act as one in the rate.
  if (isPlain) {
    slips.push(['task-sequential', yield* end({ optimizer: 'sequential' })]);
    if (!scaled) slips.push(['task-sequential', yield* byHand(context, [['w'], ['b']])]);
    slips.push(['task-double', yield* end({ rate: 2 * rate })]);
    slips.push(['task-half', yield* end({ rate: rate / 2 })]);
    if (!landscape && !lossTraits(context.lossName).summed)
      slips.push(['task-sum', yield* end({ rate: rate * context.x.length || rate })]);
  }
  return slips.map(([sentence, line]) => [sentence, line[name]]);
}

/** The numbers that well-known slips lead to, likeliest first. */
function* slipsOf(context: Context, right: number): Job<Slip[]> {
  const [kind, name] = partsOf(context);
  const sign: Slip = ['task-sign', -right];
  if (kind === 'next') return [...(yield* stepSlips(context, name as keyof Line)), sign];
  const slips: Slip[] = [['task-double', 2 * right], ['task-half', right / 2], sign];
  const isMean =
    (name ?? kind) === 'loss' && !context.landscape && !lossTraits(context.lossName).summed;
  return isMean ? [...slips, ['task-sum', context.x.length * right]] : slips;
}

function* fact(context: Context): Job<Fact> {
  const [kind, name] = partsOf(context);
  return { of: name ?? (kind as Fact['of']), value: yield* keyOf(context) };
}

/** Typing a number. An attempt is every way of reading what was typed. */
export const answer: Grader<number[]> = {
  *key(context) {
    return [yield* fact(context)];
  },
  *grade(context, attempt) {
    const { tolerance = defaultTolerance } = context;
    const right = yield* keyOf(context);
    const near = (target: number, share = tolerance) =>
      attempt.some((typed) => isNear(typed, target, share));
    if (near(right)) return ['task-passed'];
    const slip = (yield* slipsOf(context, right)).find(([, value]) => near(value));
    if (slip) return [slip[0]];
    if (near(right, 3 * tolerance)) return ['task-close'];
    return [attempt[0] > right ? 'task-high' : 'task-low'];
  },
  *solve(context) {
    const told = yield* fact(context);
    const last = context.say('task-is', { answer: writer(context)(told.value!) });
    return [...(yield* workingOf(context, told.value!)), [last, told]];
  },
  *review(context) {
    const { problem, line, tolerance = defaultTolerance } = context;
    const [kind, name] = partsOf(context);
    const right = yield* keyOf(context);
    if (!kind) return;
    // The figure opens with the starting line and its loss on show.
    const opening = { ...line, loss: problem.loss(line.w, line.b) };
    // A flat line predicts its own intercept, whatever x is.
    const onShow = kind === 'prediction' ? line.b : name && opening[name];
    if (onShow !== undefined && isNear(onShow, right, tolerance)) return 'solved';
    if (!isNear(+right.toPrecision(keptDigits), right, tolerance)) return 'too-fine';
    if (!isAllGiven(context)) return 'unseen';
  },
};

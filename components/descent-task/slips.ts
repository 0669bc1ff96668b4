// The numbers that well-known slips lead to, likeliest first.
import { lossTraits, optimizerTraits } from '../engine/names.js';
import type { DescentOptions, Job, ParameterSet } from '../engine/types.js';
import type { Term } from '../quantities/parse.js';
import { lineAt } from '../scene/parameters.js';
import { bestOf, runOf } from './key.js';
import { penaltyAt } from './losses.js';
import { freeParameters, type Context, type TaskSentence } from './question.js';

/** Nobody works out more steps than this by hand, so no slip is looked for in them. */
const stepsByHand = 100;

type Slip = [TaskSentence, number];

/** The factors by which a sum over the points goes wrong. */
function factorsOf({ landscape, lossName, training: { y } }: Context): Slip[] {
  const ofCount: Slip = lossTraits(lossName).summed
    ? ['task-mean', 1 / y.length]
    : ['task-sum', y.length];
  return [['task-double', 2], ['task-half', 0.5], ...(landscape || !y.length ? [] : [ofCount])];
}

/** A step that was taken by another rule, in other units or with the wrong factor. */
function* stepSlips(context: Context, wanted: string): Job<Slip[]> {
  const { problem, descent, afterSteps, scaled, names } = context;
  const { rate, optimizer, schedule } = descent;
  if (!rate || afterSteps > stepsByHand) return [];
  const { rates } = yield* runOf(context);
  function* end(change?: DescentOptions): Job<ParameterSet> {
    return lineAt(yield* runOf(context, change), afterSteps);
  }
  /** Plain descent in the data's own units, moving the parameters of each turn together. */
  function* byHand(turns: string[][]): Job<ParameterSet> {
    const at = { ...descent.start };
    for (let step = 0; step < afterSteps; step++) {
      for (const turn of turns) {
        if (!Object.values(at).every(Number.isFinite)) return at;
        const slopes = problem.gradient(at);
        for (const name of turn) at[name] -= (rates?.[step] ?? rate!) * slopes[names.indexOf(name)];
        yield 0;
      }
    }
    return at;
  }
  const slips: [TaskSentence, ParameterSet][] = [];
  const isPlain = optimizerTraits(optimizer!).hasRateLimit;
  if (scaled) slips.push(['task-scaled-units', problem.toScaled(yield* end())]);
  if (!isPlain) slips.push(['task-method-slip', yield* end({ optimizer: 'batch' })]);
  if (scaled) slips.push(['task-unscaled', yield* byHand([freeParameters(context)])]);
  if (schedule) slips.push(['task-unscheduled', yield* end({ schedule: undefined })]);
  // Only in plain descent does a wrong factor in the gradient act as one in the rate.
  if (isPlain) {
    slips.push(['task-sequential', yield* end({ optimizer: 'sequential' })]);
    if (!scaled) slips.push(['task-sequential', yield* byHand(names.map((name) => [name]))]);
    for (const [sentence, factor] of factorsOf(context))
      slips.push([sentence, yield* end({ rate: factor * rate })]);
  }
  return slips.map(([sentence, line]) => [sentence, line[wanted]]);
}

/** `term` is what was asked for, where that is one term. */
export function* slipsOf(context: Context, right: number, term?: Term): Job<Slip[]> {
  const { kind, name } = term ?? {};
  const sign: Slip = ['task-sign', -right];
  if (kind === 'next') return [...(yield* stepSlips(context, name!)), sign];
  if (kind === 'r2')
    return [['task-unexplained', 1 - right], ['task-root', Math.sqrt(right)], sign];
  const isOfBest = kind === 'best' && name === 'loss';
  if (!isOfBest && kind !== 'loss' && kind !== 'test' && kind !== 'gradient')
    return [['task-double', 2 * right], ['task-half', right / 2], sign];
  const line = isOfBest ? (yield* bestOf(context)).parameters : context.line;
  const penalty = penaltyAt(context, line, kind === 'gradient' ? name : undefined);
  const added = kind === 'test' ? 0 : penalty;
  const factors = factorsOf(kind === 'test' ? { ...context, training: context.test! } : context);
  return [
    kind === 'test'
      ? ['task-extra-penalty', right + penalty]
      : ['task-no-penalty', right - penalty],
    sign,
    ...factors.map(([sentence, factor]): Slip => [sentence, factor * (right - added) + added]),
  ];
}

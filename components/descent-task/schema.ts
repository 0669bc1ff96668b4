import { isoDate, isoDays, toNumber } from '../data/inline.js';
import { limits, optimizers } from '../engine/names.js';
import * as kind from '../scene/kinds.js';
import type { Secret } from '../scene/members.js';

export type Goal = 'fit' | 'converge' | 'diverge' | 'answer' | 'choice';
export type Ask = keyof typeof asks;

/** A run ends at the best line, so it gives that away too. */
const best: Secret[] = ['best', 'steps'];

/** Each number that a task can ask for, and the readouts that would give it away. */
const asks = {
  loss: ['loss'],
  'best-w': best,
  'best-b': best,
  'best-loss': best,
  prediction: ['prediction'],
  'next-w': ['steps'],
  'next-b': ['steps'],
} satisfies Record<string, Secret[]>;

/** The readouts that would give away the answer to an open task. */
export function secretsOf(goal: Goal, ask?: Ask): Secret[] {
  if (goal === 'answer' || goal === 'choice') return ask ? asks[ask] : [];
  return goal === 'fit' ? best : ['rate'];
}

export const taskSchema = {
  goal: kind.oneOf<Goal>(['fit', 'converge', 'diverge', 'answer', 'choice']),
  ask: kind.oneOf(Object.keys(asks) as Ask[]),
  answer: kind.number,
  tolerance: kind.optional((raw, reject) =>
    toNumber(raw) === 0 ? 0 : kind.positive.parse(raw, reject),
  ),
  maxSteps: kind.whole(1, limits.steps),
  // A date stays text, so that it is never taken for a number, nor a number for it.
  predict: kind.optional((raw, reject) => {
    const text = String(raw).trim();
    return isoDate(isoDays(text) ?? 0) === text ? text : kind.number.parse(raw, reject)!;
  }),
  afterSteps: kind.withDefault(kind.whole(1, limits.steps), 1),
  optimizer: kind.oneOf(optimizers),
  rate: kind.positive,
  show: kind.layers(['solution'], []),
  explanation: kind.text,
  passed: kind.flag,
  revealed: kind.flag,
};

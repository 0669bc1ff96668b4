import { toNumber } from '../data/inline.js';
import { limits, optimizers } from '../engine/names.js';
import * as kind from '../scene/kinds.js';
import type { Secret } from '../scene/members.js';

export type Goal = 'fit' | 'converge' | 'diverge' | 'answer' | 'choice';
export type Ask = keyof typeof asks;

/** A run ends at the best line, so it gives that away too. */
const best: Secret[] = ['best', 'steps'];

/** Each number that a task can ask for, and the readouts that would give it away. */
export const asks = {
  loss: ['loss'],
  'best-w': best,
  'best-b': best,
  'best-loss': best,
  prediction: ['prediction'],
  'next-w': ['steps'],
  'next-b': ['steps'],
} satisfies Record<string, Secret[]>;

export const taskSchema = {
  goal: kind.oneOf<Goal>(['fit', 'converge', 'diverge', 'answer', 'choice']),
  ask: kind.oneOf(Object.keys(asks) as Ask[]),
  answer: kind.number,
  tolerance: kind.optional((raw, reject) =>
    toNumber(raw) === 0 ? 0 : kind.positive.parse(raw, reject),
  ),
  maxSteps: kind.whole(1, limits.steps),
  predict: kind.number,
  afterSteps: kind.withDefault(kind.whole(1, limits.steps), 1),
  optimizer: kind.oneOf(optimizers),
  rate: kind.positive,
  show: kind.layers(['solution'], []),
  explanation: kind.text,
  passed: kind.flag,
  revealed: kind.flag,
};

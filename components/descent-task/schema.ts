import { toNumber } from '../data/inline.js';
import { isoDate, isoDays } from '../data/iso-date.js';
import { limits, optimizers } from '../engine/names.js';
import * as types from '../scene/attribute-types.js';
import type { ValuesOf } from '../scene/settings.js';
import type { Readout } from '../scene/snapshot.js';

export type Goal = 'fit' | 'converge' | 'diverge' | 'answer' | 'choice';
export type Ask = keyof typeof asks;

/** A run ends at the best line, so it gives that away too. */
const best: Readout[] = ['best', 'steps'];

/** Each number that a task can ask for, and the readouts that would give it away. */
const asks = {
  loss: ['loss'],
  'best-w': best,
  'best-b': best,
  'best-loss': best,
  prediction: ['prediction'],
  'next-w': ['steps'],
  'next-b': ['steps'],
} satisfies Record<string, Readout[]>;

/** The readouts that would give away the answer to an open task. */
export function readoutsHiddenBy(goal: Goal, ask?: Ask): Readout[] {
  if (goal === 'answer' || goal === 'choice') return ask ? asks[ask] : [];
  return goal === 'fit' ? best : ['rate'];
}

export const taskSchema = {
  goal: types.oneOf<Goal>(['fit', 'converge', 'diverge', 'answer', 'choice']),
  ask: types.oneOf(Object.keys(asks) as Ask[]),
  answer: types.number,
  tolerance: types.optional((raw, reject) =>
    toNumber(raw) === 0 ? 0 : types.positive.parse(raw, reject),
  ),
  maxSteps: types.whole(1, limits.steps),
  // A date stays text, so that it is never taken for a number, nor a number for it.
  predict: types.optional((raw, reject) => {
    const text = String(raw).trim();
    return isoDate(isoDays(text) ?? 0) === text ? text : types.number.parse(raw, reject)!;
  }),
  afterSteps: types.withDefault(types.whole(1, limits.steps), 1),
  optimizer: types.oneOf(optimizers),
  rate: types.positive,
  show: types.layers(['solution'], []),
  explanation: types.text,
  passed: types.flag,
  revealed: types.flag,
};

export type TaskValues = ValuesOf<typeof taskSchema>;

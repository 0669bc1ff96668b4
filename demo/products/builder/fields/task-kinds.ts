// Each kind of question, in a teacher's words. The wording names no value that a teacher can change:
// the task states those itself, so the two cannot drift apart.
import type { Attributes, TaskBlock } from '../../activity/format.js';
import { optimizers } from './view-fields.js';
import type { Field } from './field.js';

export interface TaskKind {
  name: string;
  /** The attributes that a question of this kind starts with. */
  attributes: Attributes;
  question: string;
  fields: Field[];
  hint?: string;
  /** Whether it needs no figure. */
  alone?: boolean;
}

const tolerance: Field = {
  name: 'tolerance',
  label: 'Error allowed, in %',
  kind: 'percent',
  placeholder: '1',
};
const maxSteps: Field = {
  name: 'max-steps',
  label: 'Within this many steps',
  kind: 'number',
  placeholder: 'any number',
};
const withheld = 'A descent player on this figure waits until the question is answered.';

const asking = (ask: string, name: string, question: string, hint?: string): TaskKind => ({
  name,
  attributes: { goal: 'answer', ask },
  question,
  fields: [tolerance],
  hint,
});

const stepping = (ask: string, parameter: string): TaskKind => ({
  name: `Work out the ${parameter} after a step`,
  attributes: { goal: 'answer', ask, rate: '0.05' },
  question: `Work the descent out by hand. What is the ${parameter} after the steps given?`,
  fields: [
    { name: 'rate', label: 'Learning rate', kind: 'number' },
    { name: 'after-steps', label: 'After this many steps', kind: 'number' },
    { name: 'optimizer', label: 'Method', kind: optimizers },
    tolerance,
  ],
  hint: withheld,
});

export const taskKinds: Record<string, TaskKind> = {
  fit: {
    name: 'Fit the line by hand',
    attributes: { goal: 'fit' },
    question: 'Move the line until it fits the points as well as you can.',
    fields: [{ ...tolerance, label: 'Gap that may remain, in %', placeholder: '2' }],
    hint: `The gap is the one between the starting line’s loss and the best, or the best flat line’s loss if that is less. ${withheld}`,
  },
  converge: {
    name: 'Find a rate that converges',
    attributes: { goal: 'converge' },
    question: 'Find a learning rate at which descent converges.',
    fields: [maxSteps],
    hint: 'Give the player a rate that fails, so that there is something to find.',
  },
  diverge: {
    name: 'Find a rate that diverges',
    attributes: { goal: 'diverge' },
    question: 'Find a learning rate at which descent diverges.',
    fields: [maxSteps],
  },
  loss: asking('loss', 'Work out the loss', 'What is the loss of the starting line?'),
  'best-w': asking(
    'best-w',
    'Work out the best slope',
    'What is the slope of the best line?',
    withheld,
  ),
  'best-b': asking(
    'best-b',
    'Work out the best intercept',
    'What is the intercept of the best line?',
    withheld,
  ),
  'best-loss': asking(
    'best-loss',
    'Work out the least loss',
    'What is the loss of the best line?',
    withheld,
  ),
  prediction: {
    name: 'Work out a prediction',
    attributes: { goal: 'answer', ask: 'prediction' },
    question: 'What does the starting line predict at this x?',
    fields: [{ name: 'predict', label: 'At x', kind: 'number' }, tolerance],
  },
  'next-w': stepping('next-w', 'slope'),
  'next-b': stepping('next-b', 'intercept'),
  answer: {
    name: 'Type a number that I give',
    attributes: { goal: 'answer' },
    question: '',
    fields: [{ name: 'answer', label: 'The right answer', kind: 'number' }, tolerance],
    alone: true,
  },
  choice: {
    name: 'Pick from several answers',
    attributes: { goal: 'choice' },
    question: '',
    fields: [],
    alone: true,
  },
};

/** Takes the place of “At x” where x holds dates. */
export const dateField: Field = {
  name: 'predict',
  label: 'At this date, or year',
  placeholder: '2030-01-31',
};

export function taskKindOf({ attributes: { goal, ask, answer }, options }: TaskBlock): string {
  const named = answer === undefined && (goal ?? 'answer') === 'answer' ? (ask ?? goal) : goal;
  const kind = named ?? (answer ? 'answer' : options ? 'choice' : 'fit');
  return Object.hasOwn(taskKinds, kind) ? kind : 'fit';
}

// Each kind of question, in a teacher's words. The wording names no value that a teacher can change:
// the task states those itself, so the two cannot drift apart.
import type { Attributes, TaskBlock } from '../../activity/format.js';
import { optimizers } from './view-fields.js';
import type { Field, Problem } from './field.js';
import { modelOf } from './traits.js';

export interface TaskKind {
  name: string;
  /** The attributes that a question of this kind starts with. */
  attributes: Attributes;
  question: string;
  fields: Field[];
  hint?: string;
  /** Whether it needs no figure. */
  alone?: boolean;
  /** The parameter that it asks about. */
  parameter?: string;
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
const anyForm = 'Any formula that is equal to the right one passes.';

const asking = (ask: string, name: string, question: string, hint?: string): TaskKind => ({
  name,
  attributes: { goal: 'answer', ask },
  question,
  fields: [tolerance],
  hint,
});

export const stepFields: Field[] = [
  { name: 'rate', label: 'Learning rate', kind: 'number' },
  { name: 'after-steps', label: 'After this many steps', kind: 'number' },
  { name: 'optimizer', label: 'Method', kind: optimizers },
  tolerance,
];

/** The kinds that ask about one parameter. A line's has a `word`; any other is named by the task itself. */
function kindsAbout(parameter: string, word?: string): Record<string, TaskKind> {
  const [named, worded] = word
    ? [`the ${word}`, `the ${word}`]
    : [parameter, 'the parameter to find'];
  const by = word ? ` by the ${word}` : ' to find';
  const kinds: Record<string, TaskKind> = {
    best: asking(
      `best-${parameter}`,
      `Work out the best ${word ?? parameter}`,
      word ? `What is the ${word} of the best line?` : `What is ${worded}, at the best fit?`,
      withheld,
    ),
    gradient: asking(
      `gradient-${parameter}`,
      `Work out the derivative by ${named}`,
      `What is the loss’s derivative${by}, at the start?`,
      withheld,
    ),
    next: {
      name: `Work out ${named} after a step`,
      attributes: { goal: 'answer', ask: `next-${parameter}`, rate: '0.05' },
      question: `Work the descent out by hand. What is ${worded} after the steps given?`,
      fields: stepFields,
      hint: withheld,
    },
    formula: {
      name: `Differentiate the loss by ${named}`,
      attributes: { goal: 'formula', ask: `gradient-${parameter}` },
      question: `Differentiate the loss${word ? by : ''}. What is the term for one point?`,
      fields: [],
      hint: anyForm,
    },
  };
  return Object.fromEntries(
    Object.entries(kinds).map(([family, kind]) => [
      `${family}-${parameter}`,
      { ...kind, parameter },
    ]),
  );
}

/** The kinds that name no parameter. */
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
  'best-loss': asking(
    'best-loss',
    'Work out the least loss',
    'What is the loss of the best line?',
    withheld,
  ),
  r2: asking('r2', 'Work out R²', 'What is R² for the best fit?'),
  'test-loss': asking(
    'test-loss',
    'Work out the test loss',
    'What is the loss of the starting line on the test points?',
  ),
  prediction: {
    name: 'Work out a prediction',
    attributes: { goal: 'answer', ask: 'prediction' },
    question: 'What does the starting line predict at this x?',
    fields: [{ name: 'predict', label: 'At x', kind: 'number' }, tolerance],
  },
  'formula-loss': {
    name: 'Type the formula of the loss',
    attributes: { goal: 'formula', ask: 'loss' },
    question: 'What is the loss’s term for one point?',
    fields: [],
    hint: anyForm,
  },
  quantity: {
    name: 'Work out a number from my formula',
    attributes: { goal: 'answer', answer: 'sqrt(best.loss)' },
    question: 'What is the square root of the least loss?',
    fields: [{ name: 'answer', label: 'The right answer, as a formula', kind: 'long' }, tolerance],
    hint: 'Use w, loss, test.loss, best.w, best.loss, gradient.w, next.w, rate, maxRate, lambda, degree, n, r2, mean.x, mean.y and predict(3), with any parameter in place of w. It is worked out on each student’s data.',
  },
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
    fields: [{ name: 'multiple', label: 'Students must pick all that are right', kind: 'flag' }],
    alone: true,
  },
};

/** Every kind for a problem, in the menu's order: on the figure, then on each parameter, then the teacher's own. */
export function kindsFor({ attributes, parameters }: Problem): Record<string, TaskKind> {
  const isLine =
    parameters.join() === 'w,b' && modelOf(attributes).straight && !attributes.landscape;
  const words: Record<string, string> = { w: 'slope', b: 'intercept' };
  const about = parameters.map((name) =>
    Object.entries(kindsAbout(name, isLine ? words[name] : undefined)),
  );
  const byFamily = about[0]?.flatMap((_, family) => about.map((kinds) => kinds[family])) ?? [];
  const { 'formula-loss': formula, quantity, answer, choice, ...others } = taskKinds;
  const rest = { 'formula-loss': formula, quantity, answer, choice };
  return { ...others, ...Object.fromEntries(byFamily), ...rest };
}

/** Whether some kind starts with these words. */
export const isUsualWording = (text: string): boolean =>
  [taskKinds, kindsAbout('w'), kindsAbout('w', 'slope'), kindsAbout('b', 'intercept')]
    .flatMap((kinds) => Object.values(kinds))
    .some(({ question }) => question === text);

/** What every question has. */
export const markingFields: Field[] = [
  { name: 'attempts', label: 'Tries allowed', kind: 'number', placeholder: 'any number' },
  { name: 'points', label: 'Worth, in points', kind: 'number', placeholder: '1' },
];

/** Takes the place of “At x” where x holds dates, or is several features. */
export function predictField({ features }: Problem, hasDates?: boolean): Field | undefined {
  if (features.length > 1)
    return {
      name: 'predict',
      label: `At ${features.join(', ')}, with commas between`,
      kind: 'long',
    };
  if (hasDates)
    return { name: 'predict', label: 'At this date, or year', placeholder: '2030-01-31' };
}

export function taskKindOf({ attributes, options }: TaskBlock): string {
  const { ask, answer, for: about } = attributes;
  const goal = attributes.goal ?? (ask || answer ? 'answer' : options ? 'choice' : 'fit');
  if (goal === 'formula') return `formula-${ask?.replace('gradient-', '') ?? 'loss'}`;
  if (goal !== 'answer') return Object.hasOwn(taskKinds, goal) ? goal : 'fit';
  if (ask && answer === undefined) return ask;
  // While a formula is being typed, it may be empty or a number.
  return about || /[a-z]\.[a-z]/i.test(answer ?? '') ? 'quantity' : 'answer';
}

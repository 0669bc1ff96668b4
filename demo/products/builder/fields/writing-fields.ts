// The attributes of a figure, a note and a live value, in a teacher's words.
import type { figureSchema } from '../../../../components/descent-figure/schema.js';
import { named, type Choices, type Field, type Problem } from './field.js';
import { hasPenalty, hasPoints, modelOf } from './traits.js';
import { quiet } from './view-parts.js';

type ChoiceOf<Name extends keyof typeof figureSchema> = Extract<
  (typeof figureSchema)[Name]['fallback'],
  string
>;

export const layoutFields: Field[] = [
  {
    name: 'layout',
    label: 'The views sit',
    kind: named<ChoiceOf<'layout'>>({
      auto: 'As the width allows',
      row: 'In a row',
      column: 'In a column',
    }),
  },
  { name: 'fit', label: 'Fill the slide that the snippet is pasted in', kind: 'flag' },
  quiet,
];

export const steppingFields = (count: number): Field[] => [
  {
    name: 'steps',
    label: 'Students go on by',
    kind: named<ChoiceOf<'steps'>>({
      buttons: 'Buttons',
      scroll: 'Scrolling',
      slides: 'The slide deck’s keys',
    }),
  },
  {
    name: 'step',
    label: 'They start at',
    kind: Array.from({ length: count }, (_, step) => [`${step}`, `Step ${step + 1}`]),
  },
];

export const noteFields: Field[] = [{ name: 'at', label: 'Points at: across, up', kind: 'long' }];

/** For a view or a note that a step brings in. */
export const hiddenField: Field = { name: 'hidden', label: 'Hidden', kind: 'flag' };

export const valueFields: Field[] = [
  { name: 'digits', label: 'Significant digits', kind: 'number', placeholder: 'the figure’s' },
  {
    name: 'scrub',
    label: 'Students can drag it',
    kind: 'flag',
    when: ({ of }, { parameters }) =>
      [...parameters, 'step', 'rate', 'lambda', 'degree'].includes(of),
  },
];

/** The rest of the parameters are typed. */
const mostOffered = 3;

/** The quantities that have a meaning for a problem, and are offered by name. */
export function quantitiesFor(problem: Problem, hasPlayer: boolean): Choices {
  const { attributes, parameters } = problem;
  const each = (prefix: string, words: string): Choices =>
    parameters.slice(0, mostOffered).map((name) => [prefix + name, words + name]);
  const where = (condition: unknown, words: Record<string, string>): Choices =>
    condition ? Object.entries(words) : [];
  return [
    ['loss', 'Loss'],
    ...each('', ''),
    ['best.loss', 'Least loss'],
    ...each('best.', 'Best '),
    ...each('gradient.', 'Gradient for '),
    ...where(attributes.test ?? attributes['test-data'], { 'test.loss': 'Test loss' }),
    ...where(hasPlayer, { step: 'Step', rate: 'Rate' }),
    ...where(hasPenalty(attributes), { lambda: 'λ' }),
    ...where(modelOf(attributes).powers, { degree: 'Degree' }),
    ...where(hasPoints(attributes), { n: 'Number of points' }),
    ...where(hasPoints(attributes) && !modelOf(attributes).logistic, { r2: 'R²' }),
  ];
}

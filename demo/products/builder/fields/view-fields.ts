// The attributes of each view, in a teacher's words.
import type { optimizerTable } from '../../../../components/engine/tables.js';
import type { Optimizer } from '../../../../components/index.js';
import type { View, ViewTag } from '../../activity/format.js';
import { inShort, named, type Choices, type Depending, type Field } from './field.js';
import { lineForm, surfaceForm } from './plot-fields.js';
import { optimizerOf, propertyOf } from './traits.js';
import { quiet, withPenalty, withPowers, type ChoiceOf, type ViewForm } from './view-parts.js';

export const optimizers: Choices = named<Optimizer | keyof typeof optimizerTable>({
  batch: 'Batch gradient descent',
  sequential: 'Sequential updates (the mistake)',
  coordinate: 'One parameter at a time',
  sgd: 'Stochastic gradient descent',
  momentum: 'Momentum',
  nesterov: 'Nesterov’s momentum',
  adagrad: 'AdaGrad',
  rmsprop: 'RMSProp',
  adam: 'Adam',
  'line-search': 'Line search',
  newton: 'Newton’s method',
});

const isComputed: Depending<boolean> = ({ path }) => !path;
const hasRate: Depending<boolean> = (attributes) => !optimizerOf(attributes).rateless;

const scaleFields = (when?: Field['when']): Field[] =>
  ['x', 'y'].map((axis) => ({
    name: `${axis}-scale`,
    label: `The curve’s ${axis} axis`,
    kind: [
      ['', 'Automatic'],
      ...named<ChoiceOf<'descent-player' | 'descent-curve', 'xScale' | 'yScale'>>({
        linear: 'Linear',
        log: 'Logarithmic',
      }),
    ],
    when,
  }));

const curveAcross = named<ChoiceOf<'descent-curve', 'against'>>({
  step: 'The step',
  degree: 'The degree',
  lambda: 'The penalty’s λ',
  rate: 'The learning rate',
});

const curveUp = named<ChoiceOf<'descent-curve', 'of'>>({
  loss: 'The loss',
  parameters: 'The parameters',
  steps: 'Steps to converge',
});

export const viewForms: { [Tag in ViewTag]: ViewForm<Tag> } = {
  'fit-line': lineForm,
  'loss-surface': surfaceForm,
  'descent-player': {
    title: 'Descent player',
    fields: [
      { name: 'optimizer', label: 'Method', kind: optimizers },
      {
        name: 'rate',
        label: 'Learning rate',
        kind: 'number',
        placeholder: 'automatic',
        when: hasRate,
      },
      {
        name: 'schedule',
        label: 'At step t, multiply the rate by, such as 1/(1+t/10)',
        kind: 'long',
        placeholder: '1',
        when: hasRate,
      },
      {
        name: 'steps',
        label: 'Steps',
        kind: 'number',
        placeholder: 'until it ends',
        when: isComputed,
      },
      { name: 'step', label: 'Step on show', kind: 'number' },
      {
        name: 'momentum',
        label: 'Momentum',
        kind: 'number',
        when: (attributes) => optimizerOf(attributes).option === 'momentum',
      },
      {
        name: 'batch-size',
        label: 'Points in each step',
        kind: 'number',
        when: (attributes) => optimizerOf(attributes).option === 'batchSize',
      },
      {
        name: 'seed',
        label: 'Seed for picking them',
        kind: 'number',
        when: (attributes) => optimizerOf(attributes).sampled,
      },
      {
        name: 'start',
        label: 'Its own start',
        relabel: (_, { parameters }) => `Its own start, as ${inShort(parameters)}`,
        placeholder: 'the line’s',
        when: isComputed,
      },
      { name: 'label', label: 'Name in a race' },
      { name: 'speed', label: 'Speed of playing', kind: 'number' },
      ...scaleFields((attributes) =>
        layersOf({ tag: 'descent-player', attributes }).includes('curve'),
      ),
      {
        name: 'path',
        label: 'A run of my own',
        relabel: (_, { parameters }) =>
          `A run of my own to play and check: ${inShort(parameters)} on each line`,
        kind: 'rows',
      },
      { name: 'autoplay', label: 'Plays by itself', kind: 'flag' },
      quiet,
    ],
    layers: {
      controls: 'Play and step',
      rate: 'The rate slider',
      curve: 'The loss curve',
      diagnosis: 'What happened',
      table: 'A table of steps',
      optimizer: 'A choice of method',
      scaling: 'A choice of scaling',
      download: 'A download button',
    },
  },
  'descent-curve': {
    title: 'Curve',
    takesNotes: true,
    fields: [
      {
        name: 'of',
        label: 'A curve of',
        kind: ({ against = 'step' }) =>
          curveUp.filter(([of]) => of !== 'steps' || against !== 'step'),
      },
      {
        name: 'against',
        label: 'Against',
        kind: (own, problem) => {
          const needs: Record<string, Depending<unknown>> = {
            degree: withPowers,
            lambda: withPenalty,
          };
          return curveAcross.filter(([against]) => !needs[against] || needs[against](own, problem));
        },
      },
      ...scaleFields(),
      { name: 'x-range', label: 'Range of x', kind: 'range' },
      quiet,
    ],
    layers: { readout: 'The values on show', table: 'A table of values' },
  },
};

/** The element itself says what `+name` and `-name` come to. */
export const layersOf = ({ tag, attributes }: View): readonly string[] =>
  propertyOf(tag, 'show', attributes.show) as string[];

// The attributes of each view, in a teacher's words.
import type { curveSchema } from '../../../../components/descent-curve/schema.js';
import type { playerSchema } from '../../../../components/descent-player/schema.js';
import type { optimizerTable } from '../../../../components/engine/tables.js';
import type { fitLineSchema } from '../../../../components/fit-line/schema.js';
import type { Optimizer } from '../../../../components/index.js';
import type { surfaceSchema } from '../../../../components/loss-surface/schema.js';
import type { View, ViewTag } from '../../activity/format.js';
import { inShort, named, type Choices, type Depending, type Field } from './field.js';
import { hasPenalty, hasPoints, modelOf, optimizerOf, propertyOf } from './traits.js';

interface Schemas {
  'fit-line': typeof fitLineSchema;
  'loss-surface': typeof surfaceSchema;
  'descent-player': typeof playerSchema;
  'descent-curve': typeof curveSchema;
}

type ValueOf<Tag extends ViewTag, Name> = Name extends keyof Schemas[Tag]
  ? Schemas[Tag][Name] extends { fallback: infer Value }
    ? Value
    : never
  : never;
type ChoiceOf<Tag extends ViewTag, Name> = Extract<ValueOf<Tag, Name>, string>;
type LayerOf<Tag extends ViewTag> = Extract<ValueOf<Tag, 'show'>, readonly string[]>[number];

/** A layer's name, and where it has a meaning if that is not everywhere. */
export type Layer = string | [text: string, when: Depending<unknown>];

interface ViewForm<Name extends string> {
  title: string;
  takesNotes?: boolean;
  fields: Field[];
  layers: Record<Name, Layer> & Record<string, Layer>;
}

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

const withPenalty: Depending<boolean> = (_, { attributes }) => hasPenalty(attributes);
const withPowers: Depending<unknown> = (_, { attributes }) => modelOf(attributes).powers;
const withPoints: Depending<boolean> = (_, { attributes }) => hasPoints(attributes);
const withMany: Depending<boolean> = (_, { parameters }) => parameters.length > 2;
const withChance: Depending<unknown> = (_, { attributes: { generate, noise, test } }) =>
  generate ?? noise ?? test;
const isComputed: Depending<boolean> = ({ path }) => !path;
const hasRate: Depending<boolean> = (attributes) => !optimizerOf(attributes).rateless;

const camera: Field = {
  name: 'camera',
  label: 'Turn and elevation, in degrees',
  placeholder: 'automatic',
  when: ({ view }) => view === '3d',
};

const quiet: Field = { name: 'quiet', label: 'Tools appear only when pointed at', kind: 'flag' };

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

const lineViews = named<ChoiceOf<'fit-line', 'view'>>({
  data: 'The points',
  residuals: 'Residual plot',
  predicted: 'Predicted against y',
  '3d': 'A plane in 3-D',
});

/** Past this many parameters, a menu of every pair is too long, and the two are typed. */
const mostPaired = 12;

const axesChoices: Depending<Choices | 'long'> = (_, { parameters }) => {
  if (parameters.length > mostPaired) return 'long';
  const pairs = parameters.flatMap((first, place) =>
    parameters
      .slice(place + 1)
      .map((second) => [`${first} ${second}`, `${first} and ${second}`] as const),
  );
  return [...pairs, ['path', 'The plane of the descent’s path']];
};

const axisRange = (name: string, place: number): Field => ({
  name: `${name}-range`,
  label: `Range of ${name}`,
  relabel: ({ axes }, { parameters }) =>
    axes === 'path'
      ? `Range of direction ${place + 1}`
      : `Range of ${(axes?.match(/\w+/g) ?? parameters)[place] ?? name}`,
  kind: 'range',
});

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

const colormaps = named<ChoiceOf<'loss-surface', 'colormap'>>({
  viridis: 'Viridis',
  magma: 'Magma',
  gray: 'Grey',
});

export const viewForms: { [Tag in ViewTag]: ViewForm<LayerOf<Tag>> } = {
  'fit-line': {
    title: 'Points and line',
    takesNotes: true,
    fields: [
      {
        name: 'view',
        label: 'Drawn as',
        kind: (_, { features }) =>
          lineViews.filter(([view]) => view !== '3d' || features.length > 1),
      },
      {
        name: 'feature',
        label: 'Along the x axis',
        kind: (_, { features }) => features.map((title, j) => [`x${j + 1}`, title]),
        when: ({ view = 'data' }, { features }) =>
          features.length > ({ data: 1, '3d': 2 }[view] ?? Infinity),
      },
      camera,
      { name: 'x-range', label: 'Range of x', kind: 'range' },
      { name: 'y-range', label: 'Range of y', kind: 'range' },
      {
        name: 'predict',
        label: 'Show the prediction at x',
        relabel: (_, { features }) =>
          features.length > 1 && `Show the prediction at ${inShort(features)}`,
        kind: (_, { features }) => (features.length > 1 ? 'long' : 'number'),
        when: ({ view = 'data' }) => view === 'data',
      },
      { name: 'editable', label: 'Students can move the points', kind: 'flag' },
      { name: 'locked', label: 'Students cannot move the line', kind: 'flag' },
      quiet,
    ],
    layers: {
      line: 'The line',
      residuals: 'Errors',
      equation: 'The equation',
      loss: 'The loss',
      squares: 'Errors as squares',
      best: 'The best line',
      mean: 'The point of means',
      r2: 'R²',
      coefficients: 'Coefficients',
      band: 'Confidence band',
      sliders: 'Sliders',
      degree: ['A degree slider', withPowers],
      lambda: ['A λ slider', withPenalty],
      resample: ['Resampling', withChance],
      arithmetic: 'The arithmetic',
      table: 'A table of points',
      import: 'Students’ own files',
    },
  },
  'loss-surface': {
    title: 'Loss surface',
    takesNotes: true,
    fields: [
      {
        name: 'view',
        label: 'Drawn as',
        kind: named<ChoiceOf<'loss-surface', 'view'>>({
          map: 'A contour map',
          '3d': 'A 3-D bowl',
          slice: 'A slice',
        }),
      },
      {
        name: 'slice',
        label: 'Cut along',
        kind: (_, { parameters }) => [
          ...parameters.map((name) => [name, name] as const),
          ['gradient', 'The gradient'],
        ],
        when: ({ view }) => view === 'slice',
      },
      camera,
      { name: 'axes', label: 'Axes', kind: axesChoices, when: withMany },
      {
        name: 'others',
        label: 'The other parameters are',
        kind: named<ChoiceOf<'loss-surface', 'others'>>({
          current: 'As they stand',
          best: 'At their best',
        }),
        when: (own, problem) => withMany(own, problem) && own.axes !== 'path',
      },
      ...['w', 'b'].map(axisRange),
      { name: 'levels', label: 'Contours: a count, or losses', placeholder: 'automatic' },
      {
        name: 'colormap',
        label: 'Shading',
        kind: [['', 'The usual'], ...colormaps],
        when: ({ view }) => view !== 'slice',
      },
      {
        name: 'colormap',
        label: 'Or colours of my own, from low to high',
        kind: 'long',
        placeholder: 'such as navy white orange',
        holds: (value) => !colormaps.some(([name]) => name === value),
        when: ({ view }) => view !== 'slice',
      },
      { name: 'equal-scale', label: 'The same scale on both axes', kind: 'flag' },
      { name: 'locked', label: 'Students cannot move the point', kind: 'flag' },
      quiet,
    ],
    layers: {
      contours: 'Contours',
      best: 'The minimum',
      path: 'The descent’s path',
      legend: 'The legend',
      formula: 'The formula',
      floor: ['The valley floor', withPoints],
      chord: 'A chord in a slice',
      gradient: 'The gradient',
      field: 'Arrows everywhere',
      troughs: ['Each point’s trough', withPoints],
      basins: 'Where starts end up',
      constraint: ['The constraint', withPenalty],
      'penalty-path': ['The path along λ', withPenalty],
      views: 'A switch of views',
      axes: ['A choice of axes', withMany],
    },
  },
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

// The attributes of a figure, in a teacher's words.
import type { PresetName } from '../../../../components/data/presets.js';
import type { PlayerLayer } from '../../../../components/descent-player/schema.js';
import type {
  lossTable,
  modelTable,
  optimizerTable,
} from '../../../../components/engine/tables.js';
import type { FitLineLayer } from '../../../../components/fit-line/schema.js';
import type { LossName, Optimizer, Scaling } from '../../../../components/index.js';
import type { SurfaceLayer, ViewName } from '../../../../components/loss-surface/schema.js';
import type { Notation } from '../../../../components/scene/notation.js';
import type { Attributes, View, ViewTag } from '../../activity/format.js';
import type { Choices, Field } from './field.js';
import { lossOf, modelOf, optimizerOf } from './traits.js';

/** Every name of a kind must be given words, so one that the library gains fails to compile. */
const named = <Name extends string>(words: Record<Name, string>): Choices => Object.entries(words);

export const presets: Choices = named<PresetName>({
  houses: 'Four houses',
  'houses-typo': 'Four houses, one mistyped',
  'same-size': 'Three houses of one size',
  outlier: 'Ten points with an outlier',
  town: 'A town of 47 houses (simulated)',
  exam: 'Pass or fail in an exam (simulated)',
});

/** The model that a preset's points call for, where that is not the usual one. */
export const presetModels: Partial<Record<PresetName, keyof typeof modelTable>> = {
  exam: 'logistic',
};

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

const hasPoints = ({ landscape }: Attributes) => !landscape;
const isFormula = (attributes: Attributes) => !!modelOf(attributes).formula;

export const labelFields: Field[] = [
  { name: 'x-label', label: 'Title of the x axis', when: hasPoints },
  { name: 'y-label', label: 'Title of the y axis', when: hasPoints },
];

/** The entry for any formula, and the one that a teacher starts from. */
export const ownFormula = 'w*(1-exp(-b*x))';

export const models: Choices = [
  ...named<Exclude<keyof typeof modelTable, 'polynomial'>>({
    line: 'A straight line',
    logistic: 'A logistic curve, for y from 0 to 1',
  }),
  [ownFormula, 'A formula of my own'],
];

export const modelEntryOf = (attributes: Attributes): string =>
  isFormula(attributes) ? ownFormula : (attributes.model ?? DescentElements.defaults.model);

const losses = named<LossName | keyof typeof lossTable>({
  mse: 'Mean squared error',
  'half-mse': 'Half the mean squared error',
  rss: 'Sum of squared errors',
  mae: 'Mean absolute error',
  huber: 'Huber loss',
  log: 'Log loss',
});

export const problemFields: Field[] = [
  { name: 'w', label: 'Starting slope w', kind: 'number', automatic: isFormula },
  { name: 'b', label: 'Starting intercept b', kind: 'number', automatic: isFormula },
  {
    name: 'loss',
    label: 'Loss',
    // The logistic model has the log loss, and only that.
    get kind() {
      return losses.filter(([loss]) => !lossOf({ loss }).logistic);
    },
    when: (attributes) => hasPoints(attributes) && !modelOf(attributes).logistic,
  },
  {
    name: 'huber-delta',
    label: 'Huber threshold δ',
    kind: 'number',
    when: (attributes) => lossOf(attributes).option === 'huberDelta',
  },
  {
    name: 'fix',
    label: 'Hold still',
    kind: [
      ['', 'Nothing'],
      ['w', 'The slope'],
      ['b', 'The intercept'],
    ],
  },
  {
    name: 'scaling',
    label: 'Scaling of x',
    kind: named<Scaling>({
      none: 'None',
      center: 'Centred',
      standardize: 'Standardized',
    }),
    when: (attributes) => hasPoints(attributes) && !isFormula(attributes),
  },
  {
    name: 'notation',
    label: 'Symbols',
    kind: named<Exclude<Notation, 'beta'>>({
      wb: 'w, b and L',
      theta: 'θ₁, θ₀ and J',
    }),
  },
  { name: 'marks', label: 'Labelled lines, as name:w,b', placeholder: 'A:1,0 B:1,1' },
];

interface ViewForm<Layer extends string> {
  title: string;
  fields: Field[];
  layers: Record<Layer, string>;
}

interface Layers {
  'fit-line': FitLineLayer;
  'loss-surface': SurfaceLayer;
  'descent-player': PlayerLayer;
}

export const viewForms: { [Tag in ViewTag]: ViewForm<Layers[Tag]> } = {
  'fit-line': {
    title: 'Points and line',
    fields: [
      { name: 'x-range', label: 'Range of x', kind: 'range' },
      { name: 'y-range', label: 'Range of y', kind: 'range' },
      { name: 'predict', label: 'Show the prediction at x', kind: 'number' },
      { name: 'editable', label: 'Students can move the points', kind: 'flag' },
      { name: 'locked', label: 'Students cannot move the line', kind: 'flag' },
    ],
    layers: {
      line: 'The line',
      residuals: 'Errors',
      equation: 'The equation',
      loss: 'The loss',
      squares: 'Errors as squares',
      best: 'The best line',
      mean: 'The point of means',
      sliders: 'Sliders',
      arithmetic: 'The arithmetic',
      table: 'A table of points',
      import: 'Students’ own files',
    },
  },
  'loss-surface': {
    title: 'Loss surface',
    fields: [
      {
        name: 'view',
        label: 'Drawn as',
        kind: named<ViewName>({
          map: 'A contour map',
          '3d': 'A 3-D bowl',
          slice: 'A slice',
        }),
      },
      {
        name: 'slice',
        label: 'Cut along',
        kind: [
          ['w', 'The slope'],
          ['b', 'The intercept'],
          ['gradient', 'The gradient'],
        ],
        when: ({ view }) => view === 'slice',
      },
      { name: 'w-range', label: 'Range of w', kind: 'range' },
      { name: 'b-range', label: 'Range of b', kind: 'range' },
      { name: 'levels', label: 'Contours: a count, or losses', placeholder: 'automatic' },
      { name: 'equal-scale', label: 'The same scale on both axes', kind: 'flag' },
      { name: 'locked', label: 'Students cannot move the point', kind: 'flag' },
    ],
    layers: {
      contours: 'Contours',
      best: 'The minimum',
      path: 'The descent’s path',
      legend: 'The legend',
      formula: 'The formula',
      floor: 'The valley floor',
      chord: 'A chord in a slice',
      gradient: 'The gradient',
      field: 'Arrows everywhere',
      troughs: 'Each point’s trough',
      basins: 'Where starts end up',
      views: 'A switch of views',
    },
  },
  'descent-player': {
    title: 'Descent player',
    fields: [
      { name: 'optimizer', label: 'Method', kind: optimizers },
      { name: 'rate', label: 'Learning rate', kind: 'number', placeholder: 'automatic' },
      { name: 'steps', label: 'Steps', kind: 'number', placeholder: 'until it ends' },
      { name: 'step', label: 'Step shown first', kind: 'number' },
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
      { name: 'start', label: 'Its own start, as w,b', placeholder: 'the line’s' },
      { name: 'label', label: 'Name in a race' },
      { name: 'autoplay', label: 'Plays by itself', kind: 'flag' },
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
};

/** The element itself says what `+name` and `-name` come to. */
export function layersOf({ tag, attributes }: View): readonly string[] {
  const element = document.createElement(tag) as HTMLElement & { show: unknown };
  element.show = attributes.show;
  return element.show as string[];
}

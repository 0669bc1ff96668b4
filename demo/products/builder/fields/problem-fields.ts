// The attributes of a problem, in a teacher's words.
import type { PresetName } from '../../../../components/data/presets.js';
import type { lossTable, modelTable } from '../../../../components/engine/tables.js';
import type { Penalty } from '../../../../components/engine/types.js';
import type { LossName, Scaling } from '../../../../components/index.js';
import type { Notation, otherSymbols } from '../../../../components/scene/notation.js';
import type { Attributes } from '../../activity/format.js';
import { inShort, named, type Choices, type Field, type Problem } from './field.js';
import { hasPenalty, hasPoints, isFormula, lossOf, modelOf } from './traits.js';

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

/** What points from a formula start as. */
export const firstRecipe: Attributes = { generate: 'sin(x)', noise: '0.3' };

const isGenerated = ({ generate }: Attributes) => generate !== undefined;

export const recipeFields: Field[] = [
  {
    name: 'generate',
    label: 'Formula for y, in x',
    relabel: (attributes) => modelOf(attributes).logistic && 'Formula for the chance that y is 1',
    kind: 'formula',
    when: isGenerated,
  },
  { name: 'count', label: 'Number of points', kind: 'number', when: isGenerated },
  {
    name: 'generate-range',
    label: 'Their x runs from',
    kind: 'range',
    placeholder: '0 to 6',
    when: isGenerated,
  },
];

export const labelFields: Field[] = [
  {
    name: 'x-label',
    label: 'Title of the x axis',
    when: (attributes, { features }) => hasPoints(attributes) && features.length < 2,
  },
  { name: 'y-label', label: 'Title of the y axis', when: hasPoints },
];

export const sampleFields: Field[] = [
  {
    name: 'noise',
    label: 'Noise on y (standard deviation)',
    kind: 'number',
    when: (attributes) => !modelOf(attributes).logistic && !attributes['points-from'],
  },
  {
    name: 'test',
    label: 'Points held out for testing, in %',
    kind: 'percent',
    placeholder: '0',
    when: (attributes) => !attributes['test-data'],
  },
  {
    name: 'variant',
    label: 'Variant: other text gives another draw',
    kind: 'long',
    when: ({ generate, noise, test }) => generate ?? noise ?? test,
  },
  {
    name: 'test-data',
    label: 'Test points of my own, one on each line with y last',
    kind: 'rows',
    when: ({ test }) => !test,
  },
];

/** The entry for any formula, and the one that a teacher starts from. */
export const ownFormula = 'w*(1-exp(-b*x))';

const models = named<keyof typeof modelTable>({
  line: 'A straight line',
  polynomial: 'A polynomial',
  logistic: 'A logistic curve, for y from 0 to 1',
});

/** The powers are those of one feature. */
export const modelsFor = ({ features }: Problem): Choices => [
  ...models
    .filter(([model]) => features.length < 2 || !modelOf({ model }).powers)
    .map(([model, text]) =>
      features.length > 1 && modelOf({ model }).straight
        ? ([model, 'A plane: a weight for each column'] as const)
        : ([model, text] as const),
    ),
  [ownFormula, 'A formula of my own'],
];

export const modelEntryOf = (attributes: Attributes): string =>
  isFormula(attributes) ? ownFormula : (attributes.model ?? DescentElements.defaults.model);

const listed = (words: readonly string[]) => new Intl.ListFormat('en-GB').format(words);

export const landscapeField: Field = {
  name: 'landscape',
  label: 'Landscape',
  relabel: (_, { parameters }) => `Landscape: a name, or a formula in ${listed(parameters)}`,
  kind: 'formula',
};

export const formulaField: Field = {
  name: 'model',
  label: 'Formula',
  relabel: (_, { features, parameters }) => {
    const inputs = features.length > 1 ? features.map((_, j) => `x${j + 1}`) : ['x'];
    return `Formula in ${listed([...inputs, ...parameters])}`;
  },
  kind: 'formula',
};

const losses = named<LossName | keyof typeof lossTable>({
  mse: 'Mean squared error',
  'half-mse': 'Half the mean squared error',
  rss: 'Sum of squared errors',
  mae: 'Mean absolute error',
  huber: 'Huber loss',
  log: 'Log loss',
});

export const modelFields: Field[] = [
  { name: 'degree', label: 'Degree', kind: 'number', when: (owner) => modelOf(owner).powers },
  {
    name: 'loss',
    label: 'Loss',
    // The logistic model has the log loss, and only that.
    kind: () => losses.filter(([loss]) => !lossOf({ loss }).logistic),
    when: (attributes) => hasPoints(attributes) && !modelOf(attributes).logistic,
  },
  {
    name: 'huber-delta',
    label: 'Huber threshold δ',
    kind: 'number',
    when: (attributes) => lossOf(attributes).option === 'huberDelta',
  },
  {
    name: 'scaling',
    label: 'Scaling of x',
    kind: named<Scaling>({ none: 'None', center: 'Centred', standardize: 'Standardized' }),
    when: (attributes) => !isFormula(attributes) && hasPoints(attributes),
  },
  {
    name: 'penalty',
    label: 'Penalty on the weights',
    kind: [['', 'None'], ...named<Penalty>({ l2: 'Ridge: λΣw²', l1: 'Lasso: λΣ|w|' })],
    when: hasPoints,
  },
  { name: 'lambda', label: 'Its strength λ', kind: 'number', when: hasPenalty },
];

/** Where a parameter starts. Only `w` and `b` are attributes; the others are parts of `parameters`. */
export const startField = (name: string): Field => ({
  name,
  label: { w: 'Starting slope w', b: 'Starting intercept b' }[name] ?? `Starting ${name}`,
  relabel: (_, { attributes }) =>
    (isFormula(attributes) || !hasPoints(attributes)) && `Starting ${name}`,
  kind: 'number',
  placeholder: '0',
});

export const marksField: Field = {
  name: 'marks',
  label: 'Labelled lines',
  relabel: (_, { parameters }) =>
    `Labelled lines, as name:${inShort(parameters).replaceAll(' ', '')}`,
  kind: 'long',
  placeholder: 'none',
};

export const notationFields: Field[] = [
  {
    name: 'notation',
    label: 'Symbols',
    kind: named<Notation>({ wb: 'w, b and L', theta: 'θ₁, θ₀ and J', beta: 'β₁, β₀ and L' }),
  },
  { name: 'digits', label: 'Significant digits', kind: 'number', placeholder: 'automatic' },
];

/** What has a symbol, beside the parameters. */
export const symbolNames = named<(typeof otherSymbols)[number]>({
  output: 'the prediction',
  loss: 'the loss',
  count: 'the number of points',
  rate: 'the rate',
});

export const problemFields: Field[] = [
  ...recipeFields,
  ...labelFields,
  ...sampleFields,
  landscapeField,
  formulaField,
  ...modelFields,
  ...['w', 'b'].map(startField),
  { name: 'parameters', label: 'Parameters' },
  { name: 'fix', label: 'Held still' },
  marksField,
  ...notationFields,
  { name: 'symbols', label: 'Symbols of my own' },
];

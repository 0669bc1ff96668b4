// The attributes of the two plots, in a teacher's words.
import { inShort, named, type Choices, type Depending, type Field } from './field.js';
import { hasPoints } from './traits.js';
import { quiet, withPenalty, withPowers, type ChoiceOf, type ViewForm } from './view-parts.js';

const withPoints: Depending<boolean> = (_, { attributes }) => hasPoints(attributes);
const withMany: Depending<boolean> = (_, { parameters }) => parameters.length > 2;
const withChance: Depending<unknown> = (_, { attributes: { generate, noise, test } }) =>
  generate ?? noise ?? test;

const camera: Field = {
  name: 'camera',
  label: 'Turn and elevation, in degrees',
  placeholder: 'automatic',
  when: ({ view }) => view === '3d',
};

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

const colormaps = named<ChoiceOf<'loss-surface', 'colormap'>>({
  viridis: 'Viridis',
  magma: 'Magma',
  gray: 'Grey',
});

export const lineForm: ViewForm<'fit-line'> = {
  title: 'Points and line',
  takesNotes: true,
  fields: [
    {
      name: 'view',
      label: 'Drawn as',
      kind: (_, { features }) => lineViews.filter(([view]) => view !== '3d' || features.length > 1),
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
};

export const surfaceForm: ViewForm<'loss-surface'> = {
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
        ['', 'Automatic'],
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
    { name: 'no-point', label: 'Leave out the point', kind: 'flag' },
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
};

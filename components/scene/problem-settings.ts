import { readInline } from '../data/inline.js';
import { presets, type PresetName } from '../data/presets.js';
import {
  defaults,
  landscapes,
  limits,
  losses,
  models,
  modelTraits,
  parameterNames,
  penalties,
  scalings,
} from '../engine/names.js';
import type { LossName, ParameterSet, ProblemOptions, Range } from '../engine/types.js';
import * as types from './attribute-types.js';
import type { Columns } from './dataset.js';
import { settingError } from './failure.js';
import { notationNames } from './notation.js';
import { hasAttribute, perName, valueIn } from './parameters.js';
import type { Settings, ValuesOf } from './settings.js';

/** Points are generated in one go, and this many take about a tenth of a second. */
const mostGenerated = 100_000;

const parameter = { ...types.withDefault(types.number, 0), insistent: true };

/** A list is kept as text, which the file parser takes apart. */
const list = types.optional((raw) => [raw].flat().join(' ').trim());

const inline = types.optional((raw) => readInline(raw, limits.points));

/** The attributes that describe a problem. Every element has them; a follower reads its owner's. */
export const problemSchema = {
  data: { ...inline, takesEmpty: true },
  src: types.text,
  credentials: types.oneOf(['same-origin', 'omit']),
  pointsFrom: types.text,
  preset: types.oneOf(Object.keys(presets) as PresetName[]),
  generate: types.text,
  count: types.withDefault(types.whole(1, mostGenerated), 20),
  generateRange: types.withDefault(types.range, [0, 6] as Range),
  noise: types.withDefault(types.notNegative, 0),
  variant: types.withDefault(types.text, '1'),
  test: types.share,
  testData: inline,
  xColumn: types.text,
  xColumns: types.columnKeys,
  yColumn: types.text,
  decimal: types.oneOf(['.', ',']),
  dateOrder: types.oneOf(['dmy', 'mdy', 'ymd', 'my']),
  year: types.whole(1000, 9999),
  missing: { ...list, takesEmpty: true },
  encoding: types.text,
  firstRow: types.oneOf(['names', 'data']),
  keepRows: list,
  positiveLabel: types.text,
  xLabel: types.label,
  yLabel: types.label,
  w: parameter,
  b: parameter,
  parameters: { ...types.parameters, insistent: true },
  fix: types.names,
  loss: types.oneOf(losses),
  huberDelta: types.withDefault(types.positive, defaults.huberDelta),
  model: types.withDefault(types.nameOrFormula(models), defaults.model),
  degree: types.withDefault(types.whole(0, limits.degree), defaults.degree),
  penalty: types.optional((raw, reject) => {
    const name = types.oneOf(['none', ...penalties]).parse(raw, reject);
    return name === 'none' ? undefined : name;
  }),
  lambda: types.withDefault(types.notNegative, defaults.lambda),
  landscape: types.nameOrFormula(landscapes),
  scaling: types.withDefault(types.oneOf(scalings), defaults.scaling),
  notation: types.withDefault(types.oneOf(notationNames), 'wb'),
  symbols: types.symbols,
  digits: types.whole(1, 15),
  marks: types.marks,
};

export type ProblemSettings = Settings<typeof problemSchema>;
export type ProblemValues = ValuesOf<typeof problemSchema>;

export const lossNameOf = ({ loss, model }: ProblemValues): LossName =>
  loss ?? modelTraits(model).loss;

/** A formula has `w` and `b`, unless `parameters` names others. */
function declared({ parameters = {} }: ProblemValues): string[] | undefined {
  const names = Object.keys(parameters);
  return names.every(hasAttribute) ? undefined : names;
}

/** The model's parameters on so many features, in order. */
export function namesOf(settings: ProblemValues, features: number): readonly string[] {
  const { model, landscape, degree } = settings;
  return parameterNames({ model, landscape, degree, parameters: declared(settings) }, features);
}

/** Where descent starts. What the settings leave open is as in `usual`. */
export const startOf = (settings: ProblemValues, names: readonly string[], usual?: ParameterSet) =>
  perName(names, (name) =>
    hasAttribute(name)
      ? settings[name]
      : (valueIn(settings.parameters, name) ?? valueIn(usual, name) ?? 0),
  );

/** The parameters that `fix` names. */
export const heldOf = ({ fix }: ProblemValues, names: readonly string[]): string[] =>
  (fix?.split(' ') ?? []).map((given) => {
    const name = [given, given.toLowerCase()].find((name) => names.includes(name));
    if (name) return name;
    throw settingError('bad-choice', { name: 'fix', value: fix!, allowed: names.join(', ') });
  });

/** What the engine builds the problem from, on these points. */
export function problemOptions(settings: ProblemValues, { features, y }: Columns): ProblemOptions {
  const { landscape, model, degree, loss, huberDelta, penalty, lambda, scaling } = settings;
  const names = namesOf(settings, features.length);
  return {
    ...(landscape ? { landscape } : { x: features, y, model, degree }),
    ...{ loss, huberDelta, penalty, lambda, scaling },
    parameters: modelTraits(model, landscape).formula ? names : undefined,
    fix: startOf(settings, heldOf(settings, names)),
  };
}

/** The same model and loss, only to measure lines on other points: no penalty, and nothing held. */
export const measuringOptions = (options: ProblemOptions, { features, y }: Columns) => ({
  ...options,
  ...{ x: features, y, penalty: undefined, scaling: undefined, fix: undefined, near: undefined },
});

import { readInline } from '../data/inline.js';
import { presets, type PresetName } from '../data/presets.js';
import type { Points } from '../data/types.js';
import {
  defaults,
  landscapes,
  limits,
  losses,
  models,
  modelTraits,
  scalings,
} from '../engine/names.js';
import type { LossName, ProblemOptions } from '../engine/types.js';
import * as types from './attribute-types.js';
import type { Settings, ValuesOf } from './settings.js';

const parameter = { ...types.withDefault(types.number, 0), insistent: true };

/** A list is kept as text, which the file parser takes apart. */
const list = types.optional((raw) => [raw].flat().join(' ').trim());

/** The attributes that describe a problem. Every element has them; a follower reads its owner's. */
export const problemSchema = {
  data: { ...types.optional((raw) => readInline(raw, limits.points)), takesEmpty: true },
  src: types.text,
  credentials: types.oneOf(['same-origin', 'omit']),
  pointsFrom: types.text,
  preset: types.oneOf(Object.keys(presets) as PresetName[]),
  xColumn: types.text,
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
  fix: types.oneOf(['w', 'b']),
  loss: types.oneOf(losses),
  huberDelta: types.withDefault(types.positive, defaults.huberDelta),
  model: types.withDefault(types.nameOrFormula(models), defaults.model),
  landscape: types.nameOrFormula(landscapes),
  scaling: types.withDefault(types.oneOf(scalings), defaults.scaling),
  notation: types.withDefault(types.oneOf(['wb', 'theta']), 'wb'),
  marks: types.marks,
};

export type ProblemSettings = Settings<typeof problemSchema>;
export type ProblemValues = ValuesOf<typeof problemSchema>;

export const lossNameOf = ({ loss, model }: ProblemValues): LossName =>
  loss ?? modelTraits(model).loss;

/** What the engine builds the problem from, on these points. */
export function problemOptions(settings: ProblemValues, { x, y }: Points): ProblemOptions {
  const { landscape, model, loss, huberDelta, scaling, fix } = settings;
  const subject = landscape ? { landscape } : { x, y, model };
  return { ...subject, loss, huberDelta, scaling, fix: fix && { [fix]: settings[fix] } };
}

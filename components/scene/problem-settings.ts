import { readInline } from '../data/inline.js';
import { presets, type PresetName } from '../data/presets.js';
import { defaults, landscapes, limits, losses, models, scalings } from '../engine/names.js';
import * as kind from './kinds.js';
import type { Settings } from './settings.js';

const parameter = { ...kind.withDefault(kind.number, 0), insistent: true };

/** A list is kept as text, which the reader of files takes apart. */
const list = kind.optional((raw) => [raw].flat().join(' ').trim());

/** The attributes that describe a problem. Every element has them; a follower reads its owner's. */
export const problemSchema = {
  data: { ...kind.optional((raw) => readInline(raw, limits.points)), takesEmpty: true },
  src: kind.text,
  credentials: kind.oneOf(['same-origin', 'omit']),
  pointsFrom: kind.text,
  preset: kind.oneOf(Object.keys(presets) as PresetName[]),
  xColumn: kind.text,
  yColumn: kind.text,
  decimal: kind.oneOf(['.', ',']),
  dateOrder: kind.oneOf(['dmy', 'mdy', 'ymd', 'my']),
  year: kind.whole(1000, 9999),
  missing: { ...list, takesEmpty: true },
  encoding: kind.text,
  firstRow: kind.oneOf(['names', 'data']),
  keepRows: list,
  positiveLabel: kind.text,
  xLabel: kind.label,
  yLabel: kind.label,
  w: parameter,
  b: parameter,
  fix: kind.oneOf(['w', 'b']),
  loss: kind.oneOf(losses),
  huberDelta: kind.withDefault(kind.positive, defaults.huberDelta),
  model: kind.withDefault(kind.nameOrFormula(models), defaults.model),
  landscape: kind.nameOrFormula(landscapes),
  scaling: kind.withDefault(kind.oneOf(scalings), defaults.scaling),
  notation: kind.withDefault(kind.oneOf(['wb', 'theta']), 'wb'),
  marks: kind.marks,
};

export type ProblemSettings = Settings<typeof problemSchema>;

import { toNumber } from '../data/inline.js';
import * as types from '../scene/attribute-types.js';
import type { GivenLine } from '../scene/parameters.js';
import type { ValuesOf } from '../scene/settings.js';

export const viewNames = ['map', '3d', 'slice'] as const;
export const othersNames = ['current', 'best'] as const;

export type ViewName = (typeof viewNames)[number];
export type Others = (typeof othersNames)[number];
/** A parameter's name, `gradient`, or a direction. */
export type Slice = string | GivenLine;

const isName = (word: unknown) => /^[a-z]\w*$/i.test(String(word));

const slice = types.optional((raw, reject): Slice => {
  const word = typeof raw === 'string' ? raw.trim() : '';
  if (isName(word)) return word.replace(/^gradient$/i, 'gradient');
  const direction = types.toGivenLine(raw);
  return direction && Object.values(direction).some(Boolean) ? direction : reject('bad-slice');
});

/** `path`, or two names, which read back with a space between. */
const axes = types.optional((raw, reject): string => {
  const words = types.items(raw);
  if (/^path$/i.test(words.join())) return 'path';
  const isPair = words.length === 2 && words.every(isName) && words[0] !== words[1];
  return isPair ? words.join(' ') : reject('bad-axes');
});

/** One whole number is a count. A list, even `[1]` or `"1,"`, is of losses. */
const levels = types.optional((raw, reject): number | number[] => {
  const values = types.items(raw).map(toNumber);
  const isCount = !Array.isArray(raw) && /^\s*\d+\s*$/.test(String(raw));
  if ((isCount ? values[0] : values.length) > 100 || !values.every(Number.isFinite))
    reject('bad-levels');
  return isCount ? values[0] : values.sort((a, b) => a - b);
});

export const surfaceSchema = {
  view: types.withDefault(types.oneOf(viewNames), 'map'),
  slice,
  axes,
  others: types.withDefault(types.oneOf(othersNames), 'current'),
  show: types.layers(
    ['contours', 'best', 'path', 'legend'],
    [
      'formula',
      'floor',
      'chord',
      'gradient',
      'field',
      'troughs',
      'basins',
      'constraint',
      'penalty-path',
      'views',
      'axes',
    ],
  ),
  levels: types.withDefault(levels, 14),
  wRange: types.range,
  bRange: types.range,
  equalScale: types.flag,
  locked: types.flag,
};

export type SurfaceValues = ValuesOf<typeof surfaceSchema>;
export type SurfaceLayer = (typeof surfaceSchema.show.fallback)[number];

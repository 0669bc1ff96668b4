import { toNumber } from '../data/inline.js';
import { cameraType, type Camera } from '../plot/camera.js';
import * as types from '../scene/attribute-types.js';
import type { GivenLine } from '../scene/parameters.js';
import type { ValuesOf } from '../scene/settings.js';

export const viewNames = ['map', '3d', 'slice'] as const;
export const othersNames = ['current', 'best'] as const;

const colormapNames = ['viridis', 'magma', 'gray'] as const;

/** Both axes can be read, and a bowl's inside shows. */
export const usualCamera: Camera = [-24, 30];

/** A name, or colours from the least loss to the greatest. */
export type Colormap = (typeof colormapNames)[number] | readonly string[];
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

/** A colour's own spaces and commas are inside its brackets. */
const colorWords = /[^\s,()]+(?:\((?:[^()]|\([^()]*\))*\))?/g;

const colormap = types.optional((raw, reject): Colormap | undefined => {
  const words = Array.isArray(raw) ? raw.map(String) : (String(raw).match(colorWords) ?? []);
  const word = words.join().toLowerCase();
  if (word === 'default') return;
  // A canvas knows nothing of the page's variables or text colour. A server has no CSS to ask.
  const isColor = (color: string) =>
    !/var\(|currentcolor|^(inherit|initial|unset|revert)/i.test(color) &&
    (globalThis.CSS?.supports('color', color) ?? true);
  const name = colormapNames.find((name) => name === word);
  return name ?? (words.length > 1 && words.every(isColor) ? words : reject('bad-colormap'));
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
  colormap,
  camera: types.withDefault(cameraType, usualCamera),
  wRange: types.range,
  bRange: types.range,
  equalScale: types.flag,
  locked: types.flag,
  noPoint: types.flag,
};

export type SurfaceValues = ValuesOf<typeof surfaceSchema>;
export type SurfaceLayer = (typeof surfaceSchema.show.fallback)[number];

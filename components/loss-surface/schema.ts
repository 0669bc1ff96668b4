import { toNumber } from '../data/inline.js';
import type { Line } from '../engine/types.js';
import * as types from '../scene/attribute-types.js';

export const viewNames = ['map', '3d', 'slice'] as const;
const sliceNames = ['w', 'b', 'gradient'] as const;

export type ViewName = (typeof viewNames)[number];
export type Slice = (typeof sliceNames)[number] | Line;

const slice = types.optional((raw, reject): Slice => {
  const name = sliceNames.find((name) => name === String(raw).trim().toLowerCase());
  const direction = types.toLine(raw);
  return name ?? (direction?.w || direction?.b ? direction : reject('bad-slice'));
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
  show: types.layers(
    ['contours', 'best', 'path', 'legend'],
    ['formula', 'floor', 'chord', 'gradient', 'field', 'troughs', 'basins', 'views'],
  ),
  levels: types.withDefault(levels, 14),
  wRange: types.range,
  bRange: types.range,
  equalScale: types.flag,
  locked: types.flag,
};

export type SurfaceLayer = (typeof surfaceSchema.show.fallback)[number];

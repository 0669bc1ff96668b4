import { toNumber } from '../data/inline.js';
import { isoDays, unmistakable } from '../data/iso-date.js';
import { cameraType, type Camera } from '../plot/camera.js';
import * as types from '../scene/attribute-types.js';
import type { ValuesOf } from '../scene/settings.js';
import { fitLineText } from '../text/en/fit-line.js';
import { errorsFrom } from '../text/error.js';

export const viewNames = ['data', 'residuals', 'predicted', '3d'] as const;

/** One x, or one for each feature. Text is a date. */
const predict = types.optional((raw, reject): number | string | readonly (number | string)[] => {
  const values = types.items(raw).map((item) => {
    const days = isoDays(item);
    const value = days ?? toNumber(item);
    if (!Number.isFinite(value))
      throw errorsFrom(fitLineText)('predict-value', { value: String(raw), item: String(item) });
    return days === undefined ? value : unmistakable(days);
  });
  return values.length > 1 ? values : (values[0] ?? reject('bad-number'));
});

export const fitLineSchema = {
  view: types.withDefault(types.oneOf(viewNames), 'data'),
  feature: types.text,
  camera: types.withDefault(cameraType, [32, 20] as Camera),
  show: types.layers(
    ['line', 'residuals', 'equation', 'loss'],
    // prettier-ignore
    [
      'squares', 'best', 'mean', 'sliders', 'arithmetic', 'table', 'import',
      'r2', 'coefficients', 'band', 'degree', 'lambda', 'resample',
    ],
  ),
  editable: types.flag,
  locked: types.flag,
  predict,
  xRange: types.range,
  yRange: types.range,
};

export type FitLineLayer = (typeof fitLineSchema.show.fallback)[number];
export type FitLineView = (typeof viewNames)[number];
export type FitLineValues = ValuesOf<typeof fitLineSchema>;

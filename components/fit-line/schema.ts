import { cameraType, type Camera } from '../plot/camera.js';
import * as types from '../scene/attribute-types.js';
import type { ValuesOf } from '../scene/settings.js';

export const viewNames = ['data', 'residuals', 'predicted', '3d'] as const;

/** One x, or one for each feature. */
const predict = types.optional((raw, reject): number | readonly number[] => {
  const values = types.items(raw).map((item) => types.numberOrDate.parse(item, reject)!);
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

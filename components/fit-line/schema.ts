import * as types from '../scene/attribute-types.js';

export const fitLineSchema = {
  show: types.layers(
    ['line', 'residuals', 'equation', 'loss'],
    ['squares', 'best', 'mean', 'sliders', 'arithmetic', 'table', 'import'],
  ),
  editable: types.flag,
  locked: types.flag,
  predict: types.numberOrDate,
  xRange: types.range,
  yRange: types.range,
};

export type FitLineLayer = (typeof fitLineSchema.show.fallback)[number];

import * as kind from '../scene/kinds.js';

export const fitLineSchema = {
  show: kind.layers(
    ['line', 'residuals', 'equation', 'loss'],
    ['squares', 'best', 'mean', 'sliders', 'arithmetic', 'table', 'import'],
  ),
  editable: kind.flag,
  locked: kind.flag,
  predict: kind.numberOrDate,
  xRange: kind.range,
  yRange: kind.range,
};

export type FitLineLayer = (typeof fitLineSchema.show.fallback)[number];

import { scaleKinds } from '../plot/scales.js';
import * as types from '../scene/attribute-types.js';

export const curveSchema = {
  against: types.withDefault(types.oneOf(['step', 'degree', 'lambda', 'rate']), 'step'),
  of: types.withDefault(types.oneOf(['loss', 'parameters', 'steps']), 'loss'),
  xScale: types.oneOf(scaleKinds),
  yScale: types.oneOf(scaleKinds),
  xRange: types.range,
  show: types.layers(['readout'], ['table']),
};

export type CurveAgainst = typeof curveSchema.against.fallback;
export type CurveOf = typeof curveSchema.of.fallback;
export type CurveLayer = (typeof curveSchema.show.fallback)[number];

import * as types from '../scene/attribute-types.js';

export const figureSchema = {
  layout: types.withDefault(types.oneOf(['auto', 'row', 'column']), 'auto'),
  fit: types.flag,
  quiet: types.flag,
  steps: types.withDefault(types.oneOf(['buttons', 'scroll', 'slides']), 'buttons'),
  step: { ...types.withDefault(types.whole(0, 9999), 0), insistent: true },
};

export const stepSchema = { set: types.text };

export type Layout = typeof figureSchema.layout.fallback;
export type StepMode = typeof figureSchema.steps.fallback;

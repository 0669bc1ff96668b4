export { DescentFigure, DescentStep } from './descent-figure/index.js';
export { DescentNote } from './descent-note/index.js';
export { DescentCurve } from './descent-curve/index.js';
export { DescentPlayer } from './descent-player/index.js';
export { DescentTask } from './descent-task/index.js';
export { DescentValue } from './descent-value/index.js';
export { FitLine } from './fit-line/index.js';
export { LossSurface } from './loss-surface/index.js';

export { addLanguage } from './element/languages.js';
export { english } from './text/en.js';

export type { InlineData } from './data/inline.js';
export type { Points } from './data/types.js';
export type { ImageOptions } from './element/output.js';
export type { State } from './element/state.js';
export type {
  Backend,
  Best,
  Line,
  LossName,
  Optimizer,
  Range,
  Run,
  Scaling,
} from './engine/types.js';
export type { DescentEventMap, EventDetails, SettingChange } from './scene/events.js';
export type { Mark } from './scene/attribute-types.js';
export type { Messages } from './text/en.js';

import { defaults, limits, optimizers } from '../engine/names.js';
import { scaleKinds } from '../plot/scales.js';
import * as types from '../scene/attribute-types.js';
import { pathType } from '../scene/path.js';
import type { Settings } from '../scene/settings.js';

/** No run is longer than the limit, so any step past that is the end too. */
const step = types.optional((raw, reject) =>
  Number(raw) > limits.steps ? limits.steps : types.whole(0, limits.steps).parse(raw, reject),
);

export const playerSchema = {
  optimizer: types.withDefault(types.oneOf(optimizers), defaults.optimizer),
  rate: types.positive,
  schedule: types.text,
  start: types.line,
  path: pathType,
  steps: types.whole(0, limits.steps),
  momentum: types.withDefault(types.number, defaults.momentum),
  batchSize: types.withDefault(types.whole(1, limits.points), defaults.batchSize),
  seed: types.withDefault(types.whole(0, 2 ** 32 - 1), defaults.seed),
  step: { ...types.withDefault(step, 0), insistent: true },
  speed: types.withDefault(types.positive, 1),
  show: types.layers(
    ['controls', 'rate', 'curve', 'diagnosis'],
    ['table', 'optimizer', 'scaling', 'download'],
  ),
  xScale: types.oneOf(scaleKinds),
  yScale: types.oneOf(scaleKinds),
  autoplay: types.flag,
  label: types.text,
  sync: types.text,
};

export type PlayerSettings = Settings<typeof playerSchema>;
export type PlayerLayer = (typeof playerSchema.show.fallback)[number];

import { defaults, limits, optimizers } from '../engine/names.js';
import * as kind from '../scene/kinds.js';
import type { Settings } from '../scene/settings.js';

export const playerSchema = {
  optimizer: kind.withDefault(kind.oneOf(optimizers), defaults.optimizer),
  rate: kind.positive,
  start: kind.pair,
  steps: kind.whole(0, limits.steps),
  momentum: kind.withDefault(kind.number, defaults.momentum),
  batchSize: kind.withDefault(kind.whole(1, limits.points), defaults.batchSize),
  seed: kind.withDefault(kind.whole(0, 2 ** 32 - 1), defaults.seed),
  step: kind.withDefault(kind.whole(0, limits.steps), 0),
  speed: kind.withDefault(kind.positive, 1),
  show: kind.layers(
    ['controls', 'rate', 'curve', 'diagnosis'],
    ['table', 'optimizer', 'scaling', 'download'],
  ),
  autoplay: kind.flag,
  label: kind.text,
  sync: kind.text,
};

export type PlayerSettings = Settings<typeof playerSchema>;
export type PlayerLayer = (typeof playerSchema.show.fallback)[number];

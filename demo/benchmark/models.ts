// Each loss and model that is raced, with its opponent, its data and its part of the plane.
import type { Line, ProblemOptions, Region } from '../../components/engine/index.js';
import type { Points } from '../../components/index.js';
import * as loops from './loops.js';

export interface Model {
  name: string;
  options: ProblemOptions;
  loops: loops.Loops;
  /** A y for an x from about 0 to 4, given noise about 0 and a chance from 0 to 1. */
  y(x: number, noise: number, chance: number): number;
  region: Region;
  start: Line;
  rate: number;
}

const line = {
  y: (x: number, noise: number) => 1.2 * x + 0.5 + noise,
  region: { w: [-0.5, 3], b: [-3, 4] },
  start: { w: 0.2, b: 0.1 },
  rate: 0.02,
} as const;

export const models = {
  textbook: {
    ...line,
    name: 'Squared, per point',
    options: { loss: 'mse', shortcuts: false },
    loops: loops.squared,
  },
  mse: { ...line, name: 'Squared, from moments', options: { loss: 'mse' }, loops: loops.squared },
  mae: { ...line, name: 'Absolute', options: { loss: 'mae' }, loops: loops.absolute },
  huber: { ...line, name: 'Huber', options: { loss: 'huber' }, loops: loops.huber },
  log: {
    name: 'Logistic',
    options: { model: 'logistic' },
    loops: loops.crossEntropy,
    y: (x, _, chance) => +(chance < 1 / (1 + Math.exp(3 - 1.5 * x))),
    region: { w: [-1, 4], b: [-8, 2] },
    start: { w: 0.2, b: -0.3 },
    rate: 0.2,
  },
  formula: {
    name: 'Formula model',
    options: { model: 'w*(1-exp(-b*x))' },
    loops: loops.saturating,
    y: (x, noise) => 3 * (1 - Math.exp(-0.8 * x)) + 0.2 * noise,
    region: { w: [1, 5], b: [0.1, 2] },
    start: { w: 2, b: 0.5 },
    rate: 0.05,
  },
} satisfies Record<string, Model>;

/** Numbers between 0 and 1, the same on every run: Marsaglia's xorshift. */
export function seeded(seed: number): () => number {
  const state = Int32Array.of(seed);
  return () => {
    state[0] ^= state[0] << 13;
    state[0] ^= state[0] >>> 17;
    state[0] ^= state[0] << 5;
    return (state[0] >>> 0) / 2 ** 32;
  };
}

/** How x and the noise are drawn. */
export interface Spread {
  x(random: () => number): number;
  noise(random: () => number): number;
}

export const even: Spread = {
  x: (random) => 4 * random(),
  noise: (random) => 2 * (random() + random() + random()) - 3,
};

export function pointsFor(model: Pick<Model, 'y'>, count: number, spread = even): Points {
  const random = seeded(20_000_003 + count);
  const x = new Float64Array(count);
  const y = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    x[i] = spread.x(random);
    y[i] = model.y(x[i], spread.noise(random), random());
  }
  return { x, y };
}

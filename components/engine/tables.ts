import type { Kernels, Pass, Rule, Sweep } from './generated/kernels.js';

type KernelOf<Kind> = {
  [Name in keyof Kernels]: Kernels[Name] extends Kind ? Name : never;
}[keyof Kernels];

/** A way to sweep, and about how many nanoseconds a point takes for a whole line of cells. */
export type Method = [kernel: KernelOf<Sweep>, cost?: number];

/** The traits of a loss. */
export interface LossRow {
  /** @internal */
  pass: KernelOf<Pass>;
  /** About how many nanoseconds a point takes, with SIMD. */
  cost: number;
  /** One point's loss as it is written, with e for its error. */
  term: string;
  /** The derivative of that. */
  slope: string;
  /** The option that it has of its own. */
  option?: 'huberDelta';
  /** @internal Its largest second derivative in the error, given the least loss and the start's. */
  bend(least: number, start: number, delta: number): number;
  /** Multiplies the mean. */
  factor?: number;
  /** The sum over the points, and not their mean. */
  summed?: boolean;
  /** Squared error, which least squares minimizes. */
  squared?: boolean;
  /** @internal Quicker, up a column, than a pass for each cell. */
  sweep?: Method;
  /** Made of flat pieces, so it has corners and no curvature. */
  kinked?: boolean;
  /** @internal Straight beyond ±δ and a parabola within, or |e|: descent can then pass over most points. */
  pieced?: boolean;
  /** For the logistic model, and only for that. */
  logistic?: boolean;
}

const squared = { pass: 'squared', cost: 0.5, term: 'e²', slope: '2·e', squared: true } as const;

export const lossTable = {
  mse: { ...squared, bend: () => 2 },
  'half-mse': { ...squared, bend: () => 1, factor: 0.5 },
  rss: { ...squared, bend: () => 2, summed: true },
  // These two have bounded slopes, so large errors call for longer steps.
  mae: {
    pass: 'absolute',
    term: '|e|',
    slope: 'sign(e)',
    cost: 0.5,
    bend: (_, start) => 12 / (start || 1),
    sweep: ['sweepAbsolute', 1.5],
    kinked: true,
    pieced: true,
  },
  huber: {
    pass: 'huber',
    term: '½(e² − max(|e| − δ, 0)²)',
    slope: 'clamp(e, −δ, δ)',
    option: 'huberDelta',
    cost: 0.5,
    bend: (least, _, delta) => Math.min(1, (3 * delta * delta) / least),
    sweep: ['sweepHuber', 4],
    pieced: true,
  },
  log: {
    pass: 'crossEntropy',
    term: '(−y·ln ŷ − (1 − y)·ln(1 − ŷ))',
    slope: 'e',
    cost: 3,
    bend: () => 0.25,
    sweep: ['sweepCrossEntropy', 16],
    logistic: true,
  },
} satisfies Record<string, LossRow>;

/** What a default rate is chosen from, in scaled units. */
export interface RateInputs {
  /** The largest curvature of the loss, and of any one batch's loss. */
  curvature: number;
  batchCurvature(): number;
  /** How far the start is from the bottom, if the way were all as steep as that. */
  reach: number;
}

export type WrittenForm =
  | ('plain' | 'in-turn' | 'one-axis' | 'second-order')
  | ('velocity' | 'look-ahead' | 'total-squares' | 'mean-squares' | 'moments');

/** The traits of an optimizer. */
export interface OptimizerRow {
  /** @internal */
  rule: KernelOf<Rule>;
  /** @internal */
  rate(inputs: RateInputs): number;
  /** @internal The form in which a step's arithmetic is shown. Without one, its move is shown alone. */
  written?: WrittenForm;
  /** About how many passes over the points a step takes, where that is not 1. */
  passes?: number;
  /** The option that it has of its own. */
  option?: 'momentum' | 'batchSize';
  /** The rule sees the gradient of a mini-batch. */
  sampled?: boolean;
  /** It needs second derivatives. */
  needsCurvature?: boolean;
  /** It finds the length of its own steps, so a reader has no rate to set. */
  rateless?: boolean;
  /** Its run has the rate of each step. */
  findsRate?: boolean;
  /** On squared loss it zigzags above half of the curvature's `maxRate`, and diverges above that. */
  hasRateLimit?: boolean;
}

/** Half of the rate at which zigzagging starts. */
const gentle = ({ curvature }: RateInputs) => 0.5 / curvature;

/** Momentum gathers speed, so it sets off more slowly. */
const gathering = { rate: (at: RateInputs) => gentle(at) / 4, option: 'momentum' } as const;
const rateless = { rate: () => 1, rateless: true, passes: 10 };

export const optimizerTable = {
  batch: { rule: 'batch', written: 'plain', rate: gentle, hasRateLimit: true },
  sequential: { rule: 'sequential', written: 'in-turn', rate: gentle, passes: 2 },
  coordinate: { rule: 'coordinate', written: 'one-axis', ...rateless },
  sgd: {
    rule: 'batch',
    written: 'plain',
    rate: (at) => Math.min(gentle(at), 0.3 / at.batchCurvature()),
    sampled: true,
    option: 'batchSize',
  },
  momentum: { rule: 'momentum', written: 'velocity', ...gathering },
  nesterov: { rule: 'nesterov', written: 'look-ahead', ...gathering },
  // For these three the rate is a length.
  adagrad: { rule: 'adagrad', written: 'total-squares', rate: ({ reach }) => reach / 3 },
  rmsprop: { rule: 'rmsprop', written: 'mean-squares', rate: ({ reach }) => reach / 100 },
  adam: { rule: 'adam', written: 'moments', rate: ({ reach }) => reach / 12 },
  'line-search': { rule: 'lineSearch', written: 'plain', ...rateless, findsRate: true },
  newton: { rule: 'newton', written: 'second-order', ...rateless, passes: 3, needsCurvature: true },
} satisfies Record<string, OptimizerRow>;

/** The traits of a model. */
export interface ModelRow {
  /** Its loss, unless another is asked for. */
  loss: keyof typeof lossTable;
  /** It is a straight line in each feature. */
  straight?: boolean;
  /** Its output is a probability. */
  logistic?: boolean;
  /** It is a formula, so its loss may have many minima, and its parameters are no slope and intercept. */
  formula?: boolean;
  /** It has a weight for each power of x, up to its `degree`. */
  powers?: boolean;
}

export const modelTable = {
  line: { loss: 'mse', straight: true },
  logistic: { loss: 'log', logistic: true },
  polynomial: { loss: 'mse', powers: true },
} satisfies Record<string, ModelRow>;

export const formulaRow: ModelRow = { loss: 'mse', formula: true };

/** What an option is when it is not given. */
export const defaults = {
  model: 'line',
  scaling: 'none',
  degree: 2,
  lambda: 1,
  huberDelta: 1,
  optimizer: 'batch',
  momentum: 0.9,
  batchSize: 1,
  seed: 1,
} as const;

export const landscapeTable: Record<string, string> = {
  'two-valleys': '(w^2-1)^2+0.3*w+(b-0.5*w)^2',
  rosenbrock: '(1-w)^2+100*(b-w^2)^2',
  saddle: 'w^2-b^2',
  himmelblau: '(w^2+b-11)^2+(w+b^2-7)^2',
};

export type Backend = 'simd' | 'wasm' | 'js';
// prettier-ignore
export type LossName =
  | 'mse'
  | 'half-mse'
  | 'rss'
  | 'mae'
  | 'huber'
  | 'log';
export type Scaling = 'none' | 'center' | 'standardize';
export type Optimizer =
  | 'batch'
  | 'sequential'
  | 'coordinate'
  | 'sgd'
  | 'momentum'
  | 'nesterov'
  | 'adagrad'
  | 'rmsprop'
  | 'adam'
  | 'line-search'
  | 'newton';
export type Penalty = 'l1' | 'l2';

export type Range = readonly [lo: number, hi: number];
/** In the order of the problem's `parameters`. */
export type Gradient = [dw: number, db: number, ...more: number[]];

/** One setting of the two parameters. */
export interface Line {
  w: number;
  b: number;
}

/** A value for each of a model's parameters, by name. */
export type ParameterSet = Record<string, number>;

/** Where some parameters are wanted, a result that has them will do too. */
export type AnyParameters = Line | ParameterSet | { parameters: ParameterSet };

/** It has `w` and `b` where the model has them. */
export interface Best extends Line {
  parameters: ParameterSet;
  loss: number;
  unique: boolean;
  /** False where it is only the lowest that a wide search found, and a lower one may exist. */
  certain: boolean;
}

export interface ProblemOptions {
  /** One column, or a list of columns. */
  x?: ArrayLike<number> | readonly ArrayLike<number>[];
  y?: ArrayLike<number>;
  loss?: LossName;
  huberDelta?: number;
  /** `line`, `logistic`, `polynomial`, or a formula in x and the parameters. */
  model?: string;
  /** A polynomial's highest power. */
  degree?: number;
  /** The names of a formula's parameters. */
  parameters?: readonly string[];
  /** A formula in two parameters, or the name of one. */
  landscape?: string;
  /** Adds λΣw² or λΣ|w| over every parameter but `b`, in scaled units. */
  penalty?: Penalty;
  lambda?: number;
  scaling?: Scaling;
  fix?: Partial<Line> | ParameterSet;
  /** A formula's best is sought only from here, as when the points have just moved a little. */
  near?: AnyParameters;
  /** `false` visits every point for every value, as the textbook does. For benchmarks. */
  shortcuts?: boolean;
}

/** A rectangle of the parameter plane, in scaled units. */
export interface Region {
  w: Range;
  b: Range;
}

/** Cell `row * width + column`; column 0 is w's lo, row 0 is b's lo, and both ends are included. */
export interface Grid extends Region {
  width: number;
  height: number;
}

/** A grid over any two parameters: the first in `ranges` runs along a row. All is in scaled units. */
export interface NamedGrid {
  ranges: Record<string, Range>;
  /** The other parameters; 0 where not given. */
  at?: ParameterSet;
  /** `best` gives the least loss over the others, in place of the loss with them as in `at`. */
  others?: 'current' | 'best';
  width: number;
  height: number;
}

/** A grid on any plane: the cell at (u, v) of `ranges` is `origin + u·across + v·up`, in scaled units. */
export interface TiltedGrid {
  origin: ParameterSet;
  across: ParameterSet;
  up: ParameterSet;
  ranges: readonly [across: Range, up: Range];
  /** `best` gives the least loss over the parameters that neither direction moves. */
  others?: 'current' | 'best';
  width: number;
  height: number;
}

export type AnyGrid = Grid | NamedGrid | TiltedGrid;

export interface DescentOptions extends Partial<Line> {
  /** The start, for parameters of any name. */
  start?: ParameterSet;
  /** A formula in t, which is 0 at the first step, that multiplies the rate. */
  schedule?: string;
  optimizer?: Optimizer;
  rate?: number;
  /** Run exactly this many steps, unless numbers stop being finite. */
  steps?: number;
  momentum?: number;
  batchSize?: number;
  seed?: number;
}

export interface Run {
  /** Index 0 is the start, index k is after k updates. */
  parameters: Record<string, Float64Array>;
  /** The same arrays, where the model has these parameters. */
  w: Float64Array;
  b: Float64Array;
  loss: Float64Array;
  rate: number;
  /** The rate of each update, where a schedule or a line search varies it. */
  rates?: Float64Array;
  outcome: 'converged' | 'unfinished' | 'oscillating' | 'diverged';
  /** Why the run did not come to the best fit, where that is known. */
  reason?:
    | 'overflow'
    | 'undefined'
    | 'singular'
    | 'valley'
    | 'saddle'
    | 'corner'
    | 'local-minimum'
    | 'no-minimum';
  /** Set where some of Newton's full steps would have failed, and a line search took their place. */
  guarded?: true;
  /** Whether the first steps overshoot, so that the path turns back on itself. */
  zigzags: boolean;
}

/** A change to a descent that has been tried. */
export interface Remedy {
  /** What to set. The rest stays as it is. */
  change: DescentOptions & { scaling?: Scaling };
  /** The step at which it then converges. Without one, it only ends at least four times as close. */
  convergesAt?: number;
}

/** Why a run ends as it does, found by trying changes to it. */
export interface Diagnosis {
  cause:
    | 'converged'
    | 'starts-at-best'
    | 'local-minimum'
    | 'few-steps'
    | 'schedule'
    | 'low-rate'
    | 'high-rate'
    | 'valley'
    | 'jitter'
    | 'bouncing'
    | 'diverging'
    | 'level'
    | 'corner'
    | 'singular'
    | 'undefined-start'
    | 'undefined-step'
    | 'no-minimum'
    | 'unknown';
  remedy?: Remedy;
}

export interface Statistics {
  /** 1 − Σe² / Σ(y − ȳ)². Absent where y is constant. */
  r2?: number;
  rmse: number;
  /** For least squares and logistic fits with no penalty, where the data determine every parameter. */
  standardErrors?: ParameterSet;
}

/** Why the best fit is missing, or is not one sure point. */
export interface Obstacle {
  kind:
    | 'no-points'
    | 'separable'
    | 'falls'
    | 'out-of-range'
    | 'few-points'
    | 'constant'
    | 'collinear'
    | 'ill-conditioned';
  /** Those that it concerns, for `constant` and `collinear`, and the weights that grow without limit where only some labels are `separable`. */
  parameters: string[];
}

export interface Curvature {
  largest: number;
  smallest: number;
  /** Batch descent zigzags above half this rate and diverges above it. */
  maxRate: number;
}

/** Of y, and of the first column of x. */
export interface Summary {
  count: number;
  meanX: number;
  meanY: number;
  /** Population standard deviations. */
  deviationX: number;
  deviationY: number;
  x: Range;
  y: Range;
}

/**
 * Work that can be spread over frames. Each `next()` takes a few milliseconds and yields the
 * fraction done; small work returns from the first call. `return()` drops it and frees its memory.
 */
export type Job<Result> = Generator<number, Result, void>;

export interface Jobs {
  best(start?: AnyParameters): Job<Best | undefined>;
  statistics(start?: AnyParameters): Job<Statistics | undefined>;
  /** The standard error of the best fit's output at each x, or of its score if it is logistic. Absent where `standardErrors` are. */
  outputErrors(x: NonNullable<ProblemOptions['x']>): Job<Float64Array | undefined>;
  obstacle(): Job<Obstacle | undefined>;
  /** The loss of the best flat line, which is a yardstick for other losses. 0 for a landscape. */
  flatLoss(): Job<number>;
  sweep(grid: AnyGrid, into?: Float64Array): Job<Float64Array>;
  descend(options?: DescentOptions): Job<Run>;
  /** Whether a run that was made elsewhere has converged, by the rule for a run of a set number of steps. */
  arrival(start: AnyParameters, end: AnyParameters): Job<Pick<Run, 'outcome' | 'reason'>>;
  /** Why that run does not converge, and what would help. It costs up to a few dozen runs. */
  diagnose(options?: DescentOptions): Job<Diagnosis>;
  /** The loss at `count` even steps from one scaled point to another, both included. */
  cut(from: AnyParameters, to: AnyParameters, count: number): Job<Float64Array>;
  /** From a scaled point, the least loss that moving only some parameters leads to, and where. */
  bestOver(at: AnyParameters, names: readonly string[]): Job<{ point: ParameterSet; loss: number }>;
  /** The local minima in a region, lowest first, in the data's units. */
  minima(region: Region | Record<string, Range>): Job<Best[]>;
  /** For each cell, the index in `minima` where descent from there ends, or -1. */
  basins(
    grid: AnyGrid,
    minima: readonly AnyParameters[],
    options?: DescentOptions,
  ): Job<Int32Array>;
}

export interface Measurement {
  loss: number;
  gradient: Gradient;
  scaledGradient: Gradient;
}

/** Parameters are in the data's own units unless a name or comment says scaled. */
export interface Problem {
  /** The names, in order. */
  readonly parameters: readonly string[];
  readonly summary: Summary;
  /** Whether it is squared error on a linear model, so that a value takes no pass over the points. */
  readonly quadratic: boolean;
  /** NaN where a formula is undefined. */
  loss(w: number, b: number): number;
  loss(at: AnyParameters): number;
  gradient(w: number, b: number): Gradient;
  gradient(at: AnyParameters): Gradient;
  /** The loss and its gradient from one pass over the points. */
  measure(w: number, b: number): Measurement;
  measure(at: AnyParameters): Measurement;
  /** The best fit or, for a formula, the minimum that the way down from `start` leads to. */
  best(start?: AnyParameters): Best | undefined;
  /** Of that best fit. */
  statistics(start?: AnyParameters): Statistics | undefined;
  /** A polynomial's best fit at each degree from 0, with its loss without the penalty, for as many degrees as follow at once from its R factor. Empty unless it is least squares or ridge with nothing held. */
  fitsByDegree(): { parameters: ParameterSet; loss: number }[];
  /** 0 for a loss that is only the rounding of a perfect fit, and any other as it is. */
  tidyLoss(loss: number): number;
  /** Called when some computed loss is below the best that was found, so that `best()` will change. */
  onUndercut(listener: () => void): void;
  /** Where descent starts, with what is not `given`: 0, unless a formula has no slope there. */
  start(given?: Partial<Line> | ParameterSet): Line & ParameterSet;
  curvature(): Curvature;
  /** Fills and returns `into` if given, which saves making an array on every frame. */
  sweep(grid: AnyGrid, into?: Float64Array): Float64Array;
  /** About how many nanoseconds such a sweep takes, with SIMD. */
  sweepCost(width: number, height: number): number;
  descend(options?: DescentOptions): Run;
  /** The same work, resumable. */
  readonly jobs: Jobs;
  /** The model's output at each x. */
  predict(at: AnyParameters, x: NonNullable<ProblemOptions['x']>): Float64Array;
  /** Σe and Σe·x, where e is prediction minus actual. */
  errorSums(at: AnyParameters): [sum: number, weighted: number];
  /** The points that update number `step` (from 1) of an `sgd` run uses. */
  batch(step: number, options?: DescentOptions): Int32Array;
  /** How many points fall in each cell; row 0 is y's lo. */
  density(window: { x: Range; y: Range; width: number; height: number }): Int32Array;
  /** A problem on an even sample of at most `count` points, in the same scaled units. */
  thinned(count: number): Problem;
  toScaled(at: AnyParameters): Line & ParameterSet;
  fromScaled(at: AnyParameters): Line & ParameterSet;
  dispose(): void;
}

export interface EngineOptions {
  /** By default `simd`, or `js` where that cannot run. */
  backend?: Backend;
}

export interface Engine {
  readonly backend: Backend;
  /** What live problems, jobs and painters hold, for all engines on this backend. */
  readonly bytesInUse: number;
  problem(options: ProblemOptions): Problem;
  /** The same work, resumable. The arrays must not change until it ends. */
  readonly jobs: { problem(options: ProblemOptions): Job<Problem> };
  /** A formula's value in each row of one or more named columns, as in `evaluate('sin(x)', { x })`. */
  evaluate(formula: string, columns: Record<string, ArrayLike<number>>): Float64Array;
}

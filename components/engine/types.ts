export type Backend = 'simd' | 'wasm' | 'js';
export type LossName = 'mse' | 'half-mse' | 'mae' | 'huber' | 'log';
export type Scaling = 'none' | 'center' | 'standardize';
export type Optimizer =
  | 'batch'
  | 'sequential'
  | 'coordinate'
  | 'sgd'
  | 'momentum'
  | 'adagrad'
  | 'rmsprop'
  | 'adam'
  | 'newton';

export type Range = readonly [lo: number, hi: number];
export type Gradient = [dw: number, db: number];

/** One setting of the two parameters. */
export interface Line {
  w: number;
  b: number;
}

export interface Best extends Line {
  loss: number;
  unique: boolean;
  /** False where it is only the lowest that a wide search found, and a lower one may exist. */
  certain: boolean;
}

export interface ProblemOptions {
  x?: ArrayLike<number>;
  y?: ArrayLike<number>;
  loss?: LossName;
  huberDelta?: number;
  /** `line`, `logistic`, or a formula in x, w and b. */
  model?: string;
  /** A formula in w and b, or the name of one. */
  landscape?: string;
  scaling?: Scaling;
  fix?: Partial<Line>;
  /** A formula's best is sought only from here, as when the points have just moved a little. */
  near?: Line;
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

export interface DescentOptions extends Partial<Line> {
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
  w: Float64Array;
  b: Float64Array;
  loss: Float64Array;
  rate: number;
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

export interface Curvature {
  largest: number;
  smallest: number;
  /** Batch descent zigzags above half this rate and diverges above it. */
  maxRate: number;
}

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
  best(start?: Line): Job<Best | undefined>;
  /** The loss of the best flat line, which is a yardstick for other losses. 0 for a landscape. */
  flatLoss(): Job<number>;
  sweep(grid: Grid, into?: Float64Array): Job<Float64Array>;
  descend(options?: DescentOptions): Job<Run>;
  /** Why that run does not converge, and what would help. It costs up to a few dozen runs. */
  diagnose(options?: DescentOptions): Job<Diagnosis>;
  /** The loss at `count` even steps from one scaled point to another, both included. */
  cut(from: Line, to: Line, count: number): Job<Float64Array>;
  /** The local minima in a region, lowest first, in the data's units. */
  minima(region: Region): Job<Best[]>;
  /** For each cell, the index in `minima` where descent from there ends, or -1. */
  basins(grid: Grid, minima: readonly Line[], options?: DescentOptions): Job<Int32Array>;
}

/** Lines are in the data's own units unless a name or comment says scaled. */
export interface Problem {
  readonly summary: Summary;
  /** Whether the loss is a quadratic in w and b, so that a value costs constant time. */
  readonly quadratic: boolean;
  /** NaN where a formula is undefined. */
  loss(w: number, b: number): number;
  gradient(w: number, b: number): Gradient;
  /** The loss and its gradient from one pass over the points. */
  measure(w: number, b: number): { loss: number; gradient: Gradient; scaledGradient: Gradient };
  /** The best fit or, for a formula, the minimum that the way down from `start` leads to. */
  best(start?: Line): Best | undefined;
  /** 0 for a loss that is only the rounding of a perfect fit, and any other as it is. */
  tidyLoss(loss: number): number;
  /** Called when some computed loss is below the best that was found, so that `best()` will change. */
  onUndercut(listener: () => void): void;
  /** Where descent starts, with what is not `given`: 0, unless a formula has no slope there. */
  start(given?: Partial<Line>): Line;
  curvature(): Curvature;
  /** Fills and returns `into` if given, which saves making an array on every frame. */
  sweep(grid: Grid, into?: Float64Array): Float64Array;
  /** About how many nanoseconds such a sweep takes, with SIMD. */
  sweepCost(width: number, height: number): number;
  descend(options?: DescentOptions): Run;
  /** The same work, resumable. */
  readonly jobs: Jobs;
  /** The model's output at each x. */
  predict(line: Line, x: ArrayLike<number>): Float64Array;
  /** Σe and Σe·x, where e is prediction minus actual. */
  errorSums(line: Line): [sum: number, weighted: number];
  /** The points that update number `step` (from 1) of an `sgd` run uses. */
  batch(step: number, options?: DescentOptions): Int32Array;
  /** How many points fall in each cell; row 0 is y's lo. */
  density(window: { x: Range; y: Range; width: number; height: number }): Int32Array;
  /** A problem on an even sample of at most `count` points, in the same scaled units. */
  thinned(count: number): Problem;
  toScaled(line: Line): Line;
  fromScaled(line: Line): Line;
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
}

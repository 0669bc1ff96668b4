/** The build of the numerical core: WebAssembly with SIMD or without, or JavaScript. */
export type Backend = 'simd' | 'wasm' | 'js';
/** Mean squared error, half of it, the sum of squares, mean absolute error, Huber loss and log loss. */
// prettier-ignore
export type LossName =
  | 'mse'
  | 'half-mse'
  | 'rss'
  | 'mae'
  | 'huber'
  | 'log';
/** Each feature is left as it is, has its mean subtracted, or is then divided by its standard deviation. */
export type Scaling = 'none' | 'center' | 'standardize';
/** An update rule. */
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
/** Lasso or ridge. */
export type Penalty = 'l1' | 'l2';

/** The two ends of an interval. */
export type Range = readonly [lo: number, hi: number];
/** The loss's derivatives, in the order of the problem's `parameters`. */
export type Gradient = [dw: number, db: number, ...more: number[]];

/** The parameters of a line. A model that has others gives them all in `parameters`. */
export interface Line {
  /** The slope. */
  w: number;
  /** The intercept. */
  b: number;
}

/** A value for each of a model's parameters, by name. */
export type ParameterSet = Record<string, number>;

/** Where some parameters are wanted, a result that has them will do too. */
export type AnyParameters = Line | ParameterSet | { parameters: ParameterSet };

/** A best fit. It has `w` and `b` where the model has them. */
export interface Best extends Line {
  /** Every parameter, by name. */
  parameters: ParameterSet;
  /** Its loss, with any penalty. */
  loss: number;
  /** False where other parameters are as good. */
  unique: boolean;
  /** False where it is only the lowest that a wide search found, and a lower one may exist. */
  certain: boolean;
}

/** Data, a model and a loss. */
export interface ProblemOptions {
  /** One column of finite numbers, or a list of columns. By default there are no points. */
  x?: ArrayLike<number> | readonly ArrayLike<number>[];
  /** A finite number for each point. */
  y?: ArrayLike<number>;
  /** By default `mse`, or `log` for the logistic model. */
  loss?: LossName;
  /** The error at which Huber loss turns from squared to absolute; 1 by default. */
  huberDelta?: number;
  /** `line` (the default), `logistic`, `polynomial`, or a formula in x and the parameters. */
  model?: string;
  /** A polynomial's highest power, from 0 to 20; 2 by default. */
  degree?: number;
  /** The names of a formula's parameters; `w` and `b` by default. A landscape has two. */
  parameters?: readonly string[];
  /** The loss itself, with no data: a formula in two parameters, or one of `landscapes`. */
  landscape?: string;
  /** `l2` adds λΣw² and `l1` adds λΣ|w|, over every parameter but `b`, in scaled units. */
  penalty?: Penalty;
  /** The penalty's λ; 1 by default. */
  lambda?: number;
  /** For each feature, and each power of a polynomial; `none` by default. */
  scaling?: Scaling;
  /** Such as `{ b: 0 }`: holds those parameters in `descend` and `best`, and zeroes their gradient. */
  fix?: Partial<Line> | ParameterSet;
  /** A formula's best is sought only from here, as when the points have just moved a little. */
  near?: AnyParameters;
  /** `false` visits every point for every value, as the textbook does. For benchmarks. */
  shortcuts?: boolean;
}

/** A rectangle of the parameter plane, in scaled units. */
export interface Region {
  /** The range of w. */
  w: Range;
  /** The range of b. */
  b: Range;
}

/** Cell `row * width + column`; column 0 is w's lo, row 0 is b's lo, and both ends are included. */
export interface Grid extends Region {
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
}

/** A grid over any two parameters: the first in `ranges` runs along a row. All is in scaled units. */
export interface NamedGrid {
  /** The two parameters, by name. */
  ranges: Record<string, Range>;
  /** The other parameters; 0 where not given. */
  at?: ParameterSet;
  /** `best` gives the least loss over the others, in place of the loss with them as in `at`. */
  others?: 'current' | 'best';
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
}

/** A grid on any plane: the cell at (u, v) of `ranges` is `origin + u·across + v·up`, in scaled units. */
export interface TiltedGrid {
  /** The point at (0, 0). */
  origin: ParameterSet;
  /** The direction of a row. */
  across: ParameterSet;
  /** The direction of a column. */
  up: ParameterSet;
  /** The ranges of u and v. */
  ranges: readonly [across: Range, up: Range];
  /** `best` gives the least loss over the parameters that neither direction moves. */
  others?: 'current' | 'best';
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
}

/** What a sweep covers. */
export type AnyGrid = Grid | NamedGrid | TiltedGrid;

/** How to descend. `w` and `b` are the start, which is by default `problem.start()`. */
export interface DescentOptions extends Partial<Line> {
  /** The start, for parameters of any name. */
  start?: ParameterSet;
  /** A formula in t, which is 0 at the first step, that multiplies the rate. */
  schedule?: string;
  /** `batch` by default. */
  optimizer?: Optimizer;
  /** The learning rate, in scaled units. By default it is chosen for the problem. */
  rate?: number;
  /** Take exactly this many, unless numbers stop being finite or no step exists. By default, until the outcome is clear. */
  steps?: number;
  /** The share of its last move that `momentum` and `nesterov` keep; 0.9 by default. */
  momentum?: number;
  /** The points in each step of `sgd`; 1 by default. */
  batchSize?: number;
  /** Seeds the order in which `sgd` takes points; 1 by default. */
  seed?: number;
}

/** A descent. In each array, index 0 is the start and index k is after k updates. */
export interface Run {
  /** Each parameter at each step, in the data's units. */
  parameters: Record<string, Float64Array>;
  /** The same as `parameters.w`, where the model has it. */
  w: Float64Array;
  /** The same as `parameters.b`. */
  b: Float64Array;
  /** The loss at each step. */
  loss: Float64Array;
  /** The learning rate, as given or chosen. */
  rate: number;
  /** The rate of each update, where a schedule or a line search varies it. */
  rates?: Float64Array;
  /** How it ends. */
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
  /** Why it ends so. */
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
  /** A change that helps, if one was found. */
  remedy?: Remedy;
}

/** How good the best fit is. */
export interface Statistics {
  /** 1 − Σe² / Σ(y − ȳ)². Absent where y is constant. */
  r2?: number;
  /** The root mean squared error. */
  rmse: number;
  /** For least squares and logistic fits with no penalty, where the data determine every parameter. */
  standardErrors?: ParameterSet;
}

/** Why the best fit is missing, or is not one sure point. */
export interface Obstacle {
  /** The reason. */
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

/** The extreme eigenvalues of the loss's Hessian, in scaled units. */
export interface Curvature {
  /** The largest eigenvalue. */
  largest: number;
  /** The smallest eigenvalue. */
  smallest: number;
  /** Batch descent zigzags above half this rate and diverges above it. */
  maxRate: number;
}

/** Statistics of y, and of the first column of x. */
export interface Summary {
  /** The number of points. */
  count: number;
  /** The mean of x. */
  meanX: number;
  /** The mean of y. */
  meanY: number;
  /** The population standard deviation of x. */
  deviationX: number;
  /** The same of y. */
  deviationY: number;
  /** The least and greatest x. */
  x: Range;
  /** The least and greatest y. */
  y: Range;
}

/**
 * Work that can be spread over frames, and returns a `Result`. Each `next()` takes a few
 * milliseconds and yields the fraction done; small work returns from the first call. `return()`
 * drops it and frees its memory.
 */
export type Job<Result> = Generator<number, Result, void>;

/** A problem's long work, in a form that can pause. */
export interface Jobs {
  /** As `problem.best`. */
  best(start?: AnyParameters): Job<Best | undefined>;
  /** As `problem.statistics`. */
  statistics(start?: AnyParameters): Job<Statistics | undefined>;
  /** The standard error of the best fit's output at each x, or of its score if it is logistic. Absent where `standardErrors` are. */
  outputErrors(x: NonNullable<ProblemOptions['x']>): Job<Float64Array | undefined>;
  /** Why there is no best fit, or no single one. */
  obstacle(): Job<Obstacle | undefined>;
  /** The loss of the best flat line, which is a yardstick for other losses. 0 for a landscape. */
  flatLoss(): Job<number>;
  /** As `problem.sweep`. */
  sweep(grid: AnyGrid, into?: Float64Array): Job<Float64Array>;
  /** As `problem.descend`. */
  descend(options?: DescentOptions): Job<Run>;
  /** Whether a run that was made elsewhere has converged, by the rule for a run of a set number of steps. */
  arrival(start: AnyParameters, end: AnyParameters): Job<Pick<Run, 'outcome' | 'reason'>>;
  /** Why that run does not converge, and what would help. It costs up to a few dozen runs. */
  diagnose(options?: DescentOptions): Job<Diagnosis>;
  /** The loss at `count` even steps from one scaled point to another, both included. */
  cut(from: AnyParameters, to: AnyParameters, count: number): Job<Float64Array>;
  /** From a scaled point, the least loss that moving only some parameters leads to, and where. */
  bestOver(at: AnyParameters, names: readonly string[]): Job<{ point: ParameterSet; loss: number }>;
  /** For two parameters: the local minima that a 41 × 41 grid over a region leads to, lowest first, in the data's units. */
  minima(region: Region | Record<string, Range>): Job<Best[]>;
  /** For each cell, the index in `minima` where descent from there ends, or -1. */
  basins(
    grid: AnyGrid,
    minima: readonly AnyParameters[],
    options?: DescentOptions,
  ): Job<Int32Array>;
}

/** The loss and its gradient at one setting of the parameters. */
export interface Measurement {
  /** With any penalty. */
  loss: number;
  /** In the data's units. */
  gradient: Gradient;
  /** In scaled units. */
  scaledGradient: Gradient;
}

/** Data, a model and a loss, held by an engine. Parameters are in the data's own units unless a description says scaled. */
export interface Problem {
  /** The parameters' names, in order. */
  readonly parameters: readonly string[];
  /** The points' count, means, deviations and ranges. */
  readonly summary: Summary;
  /** Whether it is squared error on a linear model, so that a value takes no pass over the points. */
  readonly quadratic: boolean;
  /** The loss, with any penalty. It is NaN where a formula is undefined. */
  loss(w: number, b: number): number;
  loss(at: AnyParameters): number;
  /** The loss's derivative in each parameter. */
  gradient(w: number, b: number): Gradient;
  gradient(at: AnyParameters): Gradient;
  /** The loss and its gradient from one pass over the points. */
  measure(w: number, b: number): Measurement;
  measure(at: AnyParameters): Measurement;
  /** The best fit or, for a formula, the local minimum that a search from `start` finds. */
  best(start?: AnyParameters): Best | undefined;
  /** R², RMSE and standard errors of that fit. */
  statistics(start?: AnyParameters): Statistics | undefined;
  /** A polynomial's best fit at each degree from 0, with its loss without the penalty, for as many degrees as follow at once from its R factor. Empty unless it is least squares or ridge with nothing fixed. */
  fitsByDegree(): { parameters: ParameterSet; loss: number }[];
  /** 0 for a loss that is only the rounding of a perfect fit, and any other as it is. */
  tidyLoss(loss: number): number;
  /** Called when some computed loss is below the best that was found, so that `best()` will change. */
  onUndercut(listener: () => void): void;
  /** Where descent starts, with what is not `given`: 0, unless a formula has no slope there. */
  start(given?: Partial<Line> | ParameterSet): Line & ParameterSet;
  /** For squared error on a linear model. */
  curvature(): Curvature;
  /** The loss on a grid, in scaled units. It fills and returns `into` if given, which saves making an array. */
  sweep(grid: AnyGrid, into?: Float64Array): Float64Array;
  /** About how many nanoseconds such a sweep takes, with SIMD. */
  sweepCost(width: number, height: number): number;
  /** Runs gradient descent, or another optimizer. */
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
  /** A new problem on an even sample of at most `count` points, in the same scaled units. Dispose of it too. */
  thinned(count: number): Problem;
  /** The same parameters in scaled units. */
  toScaled(at: AnyParameters): Line & ParameterSet;
  /** The reverse of `toScaled`. */
  fromScaled(at: AnyParameters): Line & ParameterSet;
  /** Frees the problem and its jobs. Later work on it is an error. */
  dispose(): void;
}

/** The options of `createEngine`. */
export interface EngineOptions {
  /** By default `simd`, or `js` where that cannot run. */
  backend?: Backend;
}

/** The numerical core, on one backend. */
export interface Engine {
  /** The one that loaded. */
  readonly backend: Backend;
  /** The memory that live problems, jobs and painters hold, for all engines on this backend. */
  readonly bytesInUse: number;
  /** Copies the data into a new problem. */
  problem(options: ProblemOptions): Problem;
  /** `problem`, in a form that can pause. The arrays must not change until it ends. */
  readonly jobs: { problem(options: ProblemOptions): Job<Problem> };
  /** A formula's value in each row of one or more named columns, as in `evaluate('sin(x)', { x })`. */
  evaluate(formula: string, columns: Record<string, ArrayLike<number>>): Float64Array;
}

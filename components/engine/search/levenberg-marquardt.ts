// Levenberg–Marquardt with variable projection: the parameters in which a formula is linear are
// solved for exactly at every trial, so their scale never matters. On a linear model it is Newton's
// method, and for squared error that is one step.
import type { Triangle } from '../algebra/triangle.js';
import type { Vector } from '../objective/frame.js';
import type { Job } from '../types.js';
import type { Linearizer, Sums } from './linearizer.js';
import { smoothings, Stage } from './stages.js';

/** Where a local search ended. */
export interface Candidate {
  values: Vector;
  /** Infinity where the formula is undefined. */
  loss: number;
  /** How much of the loss may be rounding. */
  noise: number;
  /** Whether it moved to a point where the slope is zero, as opposed to giving up or never leaving. */
  isStationary?: boolean;
  /** The derivatives by the parameters that moved, from so near there that no pass is needed. */
  triangle?: Triangle;
}

/** Enough for NIST's hardest problems, from their far starts. */
const mostIterations = 400;
/** Damped this much, a step is below the rounding of the parameters. */
const mostDamping = 1e17;

/** A step does as foreseen if its gain is within this share of the parabola's. */
const leeway = 0.25;

/** How a stage ended. Where it has the `triangle`, it has the loss's `total` too. */
interface Ending {
  values: Vector;
  isStationary: boolean;
  rounding: number;
  triangle?: Triangle;
  total?: number;
}

const moved = (values: Vector, places: readonly number[], steps: Vector): Vector =>
  values.map((value, place) => value + (steps[places.indexOf(place)] ?? 0));

/** Lowers the loss over the `free` parameters. */
export class LevenbergMarquardt {
  readonly linear: number[];
  /** The linear parameters, then the others. */
  readonly columns: number[];
  readonly #isWeighted: boolean;
  readonly #exact: Stage;
  /** Where passes are long, and the loss is plain and smooth, it takes Gauss–Newton's steps while they do as foreseen. */
  readonly mayHurry: boolean;
  /** A frequency moves by under half a cycle at a time, or it could leap to one of its aliases. */
  readonly #longestSteps: number[];

  constructor(
    private readonly points: Linearizer,
    free: readonly number[],
  ) {
    const { formula, definition, scales } = points.job.objective;
    // With the intercept first, the other columns are centred.
    this.linear = formula ? formula.linearAmong(free) : [...free].reverse();
    this.columns = [...new Set([...this.linear, ...free])];
    const isFrequency = (place: number) =>
      formula?.periodic.has(place) && !formula.offsets.has(place);
    this.#longestSteps = this.columns.map((place) =>
      isFrequency(place) ? 3 * scales[place] : Infinity,
    );
    this.#isWeighted = !definition.loss.squared;
    const isPlain = !this.#isWeighted && !definition.penalty && !formula?.hasCorners;
    this.mayHurry = isPlain && points.hurries && this.linear.length < this.columns.length;
    this.#exact = new Stage(points);
  }

  /** A quick look at a start, for a search in the linear parameters alone. */
  *rank(start: Vector): Job<Candidate> {
    if (this.#isWeighted) return yield* this.minimize(start, this.linear.length && 3);
    const values = yield* this.#project(start, this.#exact, false);
    return { values, loss: yield* this.#total(values, this.#exact), noise: 0 };
  }

  /** With fewer `iterations`, it gives a rough answer. A start that `isClose` is where another search ended. */
  *minimize(start: Vector, iterations = mostIterations, isClose = false): Job<Candidate> {
    const { objective } = this.points.job;
    const { loss } = objective.definition;
    const exact = this.#exact;
    let values =
      objective.squared || isClose
        ? start
        : yield* this.#project(start, exact, false, this.mayHurry);
    // Under another loss, least squares may have left a better start behind.
    if (
      this.#isWeighted &&
      (yield* this.#total(start, exact)) <= (yield* this.#total(values, exact))
    )
      values = start;
    let hasMoved = isClose || (values !== start && this.linear.length === this.columns.length);
    let end: Ending = { values, isStationary: false, rounding: 0 };
    const isRough = iterations < mostIterations;
    for (const stage of loss.pieced ? yield* smoothings(this.points, values, isRough) : [exact]) {
      end = yield* this.iterate(values, stage, iterations);
      hasMoved ||= end.values !== values;
      values = end.values;
    }
    const total = end.total ?? (yield* this.#total(values, exact));
    const mean = (objective.factor * total) / this.points.count;
    return {
      values,
      loss: mean,
      noise: objective.lossNoise(mean, end.rounding),
      isStationary: end.isStationary && hasMoved,
      triangle: end.triangle,
    };
  }

  *iterate(values: Vector, stage: Stage, iterations = mostIterations): Job<Ending> {
    const { points, columns, linear } = this;
    const isWeighted = this.#isWeighted;
    const isLinear = linear.length === columns.length;
    const { definition, deviationY } = points.job.objective;
    // A penalty gives two classes a minimum, however low.
    const mayFall = definition.loss.logistic && !(definition.penalty && deviationY);
    // Each parameter is damped by the most that it has ever moved the curve, as in MINPACK.
    const scales = columns.map(() => 0);
    let damping = isWeighted ? 1 : 1e-3,
      lastGain = Infinity,
      rounding = 0;
    /** What is already known at `values`. */
    let triangle: Triangle | undefined, known: Sums | undefined;
    const mayHurry = this.mayHurry;
    /** Whether the last step did as foreseen, and its gain if it was undamped. */
    let isTrusted = mayHurry,
      trustedGain = NaN;
    while (iterations-- > 0 && damping < mostDamping) {
      let sums = known;
      known = undefined;
      if (isWeighted) sums ??= yield* points.reweigh(values, stage.pass, stage.delta, damping);
      // Newton's steps on a convex loss come to the same point from a rough triangle.
      if (isWeighted || !triangle)
        triangle = yield* points.factor(
          values,
          columns,
          isWeighted,
          mayHurry || (isWeighted && isLinear),
        );
      const { squares } = triangle;
      sums ??= { loss: squares, slopes: 4 * squares, weights: points.count };
      const total = sums.loss + stage.penaltyAt(values);
      const full = stage.stepsFor(triangle, values, columns, isWeighted);
      const gain = this.#gainOf(triangle, values, full, stage);
      if (!Number.isFinite(total + gain)) break;
      rounding = this.#rounding(values, triangle, sums);
      const noise = 1e-14 * total + (Math.sqrt(sums.slopes) + points.count * rounding) * rounding;
      // Once the loss can no longer tell steps apart, the slope still can.
      const isFine = gain <= noise;
      // Where labels can be separated, each step gains a third as much as the last, for ever.
      const isSpent = mayFall
        ? gain < 1e-12 * Math.max(total, 1) && (total < 1e-6 || gain > 0.1 * lastGain)
        : isFine && gain > 0.8 * lastGain;
      if (isSpent || gain <= Math.max(stage.enough, rounding ** 2))
        return { values, isStationary: true, rounding };
      if (isFine || mayFall) lastGain = gain;

      if (isTrusted && !this.#isTooLong(full)) {
        const trial = moved(values, columns, full);
        // The gains shrink at least as fast as they have, so the next would be well within the rounding.
        if (gain < trustedGain && gain * (gain / trustedGain) < 0.1 * Number.EPSILON * total)
          return { values: trial, isStationary: true, rounding, triangle, total: total - gain };
        const next: Triangle = yield* points.factor(trial, columns, false, true);
        if (Math.abs(total - gain - next.squares) <= leeway * gain) {
          [values, triangle, trustedGain] = [trial, next, gain];
          continue;
        }
      }
      [isTrusted, trustedGain] = [false, NaN];

      for (let column = linear.length; column < columns.length; column++)
        scales[column] = Math.max(
          scales[column],
          triangle.length(column, linear.length),
          1e-9 * triangle.length(column),
        );
      // A weighted problem is damped by its weights too, and as much again would stall it in a thin valley.
      const weights = scales.map((scale) => scale * (isWeighted ? damping : Math.sqrt(damping)));
      const steps = isLinear
        ? full
        : stage.stepsFor(triangle.drawnTo(weights), values, columns, isWeighted);
      if (this.#isTooLong(steps)) {
        damping *= 10;
        iterations++;
        continue;
      }
      let trial = moved(values, columns, steps);
      if (!isLinear)
        trial = yield* this.#project(trial, stage, isWeighted, mayHurry && gain > 1e-6 * total);
      // It falls faster than it rises, so that the last steps are Gauss–Newton's.
      const eased = Math.max(damping / 6, isWeighted ? 1e-9 : 1e-30);
      // The next round needs the trial's weights or its triangle, which come with its loss.
      const next = isWeighted ? undefined : yield* points.factor(trial, columns, false, mayHurry);
      const weighed = next
        ? undefined
        : yield* points.reweigh(trial, stage.pass, stage.delta, eased);
      const reached = yield* this.#total(trial, stage, weighed?.loss ?? next!.squares);
      if (reached < total + (isFine ? noise : 0)) {
        isTrusted = mayHurry && total - reached > (1 - leeway) * gain;
        [values, triangle, known, damping] = [trial, next, weighed, eased];
      } else if (isFine) return { values, isStationary: true, rounding };
      else if (isLinear && (!isWeighted || damping > 1e6)) break;
      else damping *= damping < 1e-6 ? 100 : 4;
    }
    return { values, isStationary: false, rounding };
  }

  #isTooLong(steps: Vector): boolean {
    return steps.some((step, column) => Math.abs(step) > this.#longestSteps[column]);
  }

  /** About how much some steps would take off the sum of squares and the penalty. */
  #gainOf(triangle: Triangle, values: Vector, steps: Vector, stage: Stage): number {
    const squares = triangle.squaresOf(steps);
    const after = moved(values, this.columns, steps);
    if (this.points.job.objective.definition.penalty === 2)
      return squares + stage.penaltyAt(after.map((value, place) => value - values[place]));
    // A step that moves no prediction can still lower an l1 penalty. Most of any such drop is paid for in squares.
    return Math.max(squares, 1e-6 * (stage.penaltyAt(values) - stage.penaltyAt(after)));
  }

  /** The same values, with the linear ones at their best. */
  *#project(values: Vector, stage: Stage, isWeighted: boolean, isRough = false): Job<Vector> {
    const { linear } = this;
    if (!linear.length) return values;
    const bare = values.map((value, place) => (linear.includes(place) ? 0 : value));
    const triangle = yield* this.points.factor(bare, linear, isWeighted, isRough);
    return moved(bare, linear, stage.stepsFor(triangle, bare, linear, isWeighted));
  }

  /** The sum of the points' losses, and the penalty in proportion. */
  *#total(values: Vector, stage: Stage, sum?: number): Job<number> {
    if (this.#isWeighted)
      sum ??= (yield* this.points.reweigh(values, stage.pass, stage.delta, 1)).loss;
    // A derivative that is not finite spoils a triangle, but not the loss.
    else if (!Number.isFinite(sum)) sum = (yield* this.points.factor(values, [])).squares;
    const total = sum! + stage.penaltyAt(values);
    return total < Infinity && values.every(Number.isFinite) ? total : Infinity;
  }

  /** How far a prediction is moved by the rounding of the parameters, and of y. */
  #rounding(values: Vector, triangle: Triangle, { weights }: Sums): number {
    const terms = this.columns.reduce(
      (sum, place, column) => sum + Math.abs(values[place]) * triangle.length(column),
      0,
    );
    return (
      Number.EPSILON * ((terms && terms / Math.sqrt(weights)) + this.points.job.objective.sizeOfY)
    );
  }
}

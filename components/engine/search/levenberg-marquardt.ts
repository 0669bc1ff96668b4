// Levenberg–Marquardt with variable projection: the parameters in which the model is linear are
// solved for exactly at every trial, so their scale never matters.
import { linearAmong } from '../formula/structure.js';
import type { LossRow } from '../tables.js';
import type { Job } from '../types.js';
import type { Linearizer, Sums, Vector } from './linearizer.js';
import type { Triangle } from './triangle.js';

/** Where a local search ended. */
export interface Candidate {
  values: Vector;
  /** Infinity where the formula is undefined. */
  loss: number;
  /** How much of the loss may be rounding. */
  noise: number;
  /** Whether it moved to a point where the slope is zero, as opposed to giving up or never leaving. */
  isStationary?: boolean;
}

/** A loss with a second derivative, and how near to its minimum to stop, as a sum of squares. */
interface Stage {
  pass: LossRow['pass'];
  delta: number;
  enough: number;
}

/** Enough for NIST's hardest problems, from their far starts. */
const mostIterations = 400;
/** Damped this much, a step is below the rounding of the parameters. */
const mostDamping = 1e17;

const moved = (values: Vector, places: readonly number[], steps: Vector): Vector =>
  values.map((value, place) => value + (steps[places.indexOf(place)] ?? 0));

/** Lowers the loss over the `free` parameters. */
export class LevenbergMarquardt {
  readonly linear: number[];
  /** The linear parameters, then the others. */
  readonly columns: number[];
  readonly #isSquared: boolean;
  /** A frequency moves by under half a cycle at a time, or it could leap to one of its aliases. */
  readonly #longestSteps: number[];

  constructor(
    private readonly points: Linearizer,
    free: readonly number[],
  ) {
    const { formula, definition, scales } = points.job.objective;
    this.linear = linearAmong(formula!.value, free);
    this.columns = [...new Set([...this.linear, ...free])];
    const isFrequency = (place: number) =>
      formula!.periodic.has(place) && !formula!.offsets.has(place);
    this.#longestSteps = this.columns.map((place) =>
      isFrequency(place) ? 3 * scales[place] : Infinity,
    );
    this.#isSquared = !!definition.loss.squared;
  }

  /** A quick look at a start, for a search in the linear parameters alone. */
  *rank(start: Vector): Job<Candidate> {
    if (!this.#isSquared) return yield* this.minimize(start, this.linear.length && 3);
    const values = yield* this.#project(start, false);
    return {
      values,
      loss: yield* this.#total(values, { pass: 'squared', delta: 0, enough: 0 }),
      noise: 0,
    };
  }

  /** With fewer `iterations`, it gives a rough answer that is only good for ranking starts. */
  *minimize(start: Vector, iterations = mostIterations): Job<Candidate> {
    const { objective } = this.points.job;
    const { loss, delta } = objective.definition;
    const exact: Stage = { pass: loss.pass, delta, enough: 0 };
    let values = yield* this.#project(start, false);
    // Under another loss, least squares may have left a better start behind.
    if (
      !this.#isSquared &&
      (yield* this.#total(start, exact)) < (yield* this.#total(values, exact))
    )
      values = start;
    let isStationary = false,
      hasMoved = values !== start && this.linear.length === this.columns.length,
      rounding = 0;
    for (const stage of loss.pieced ? yield* this.#smoothings(values, iterations) : [exact]) {
      const before = values;
      ({ values, isStationary, rounding } = yield* this.#iterate(values, stage, iterations));
      hasMoved ||= values !== before;
    }
    const mean = ((loss.factor ?? 1) * (yield* this.#total(values, exact))) / this.points.count;
    return {
      values,
      loss: mean,
      noise: objective.lossNoise(mean, rounding),
      isStationary: isStationary && hasMoved,
    };
  }

  /** A loss with corners is approached through Huber losses of ever smaller δ. */
  *#smoothings(values: Vector, iterations: number): Job<Stage[]> {
    const { loss, delta } = this.points.job.objective.definition;
    const error =
      (yield* this.#total(values, { pass: 'absolute', delta, enough: 0 })) / this.points.count;
    const least = Math.max(loss.kinked ? 1e-140 : delta, 1e-13 * error);
    const stage = (delta: number, enough: number): Stage => ({ pass: 'huber', delta, enough });
    if (iterations < mostIterations) return [stage(Math.max(0.03 * error, least), 0)];
    const stages: Stage[] = [];
    for (let width = 0.1 * error; width > least; width /= 10)
      stages.push(stage(width, 1e-4 * width ** 2));
    return [...stages, stage(least, 0)];
  }

  *#iterate(values: Vector, stage: Stage, iterations: number) {
    const { points, columns, linear } = this;
    const isWeighted = !this.#isSquared;
    // Each parameter is damped by the most that it has ever moved the curve, as in MINPACK.
    const scales = columns.map(() => 0);
    let damping = isWeighted ? 1 : 1e-3,
      lastGain = Infinity,
      rounding = 0;
    let triangle: Triangle | undefined;
    while (iterations-- > 0 && damping < mostDamping) {
      let sums: Sums | undefined;
      if (isWeighted)
        sums = yield* points.reweigh(values, stage.pass, stage.delta, Math.min(damping, 1));
      if (isWeighted || !triangle) triangle = yield* points.factor(values, columns, isWeighted);
      const { gain, squares } = triangle;
      if (!Number.isFinite(squares)) break;
      sums ??= { loss: squares, slopes: 4 * squares, weights: points.count };
      rounding = this.#rounding(values, triangle, sums);
      const noise =
        1e-14 * sums.loss + (Math.sqrt(sums.slopes) + points.count * rounding) * rounding;
      // Once the loss can no longer tell steps apart, the slope still can.
      const isFine = gain <= noise;
      if (gain <= Math.max(stage.enough, rounding ** 2) || (isFine && gain > 0.8 * lastGain))
        return { values, isStationary: true, rounding };
      if (isFine) lastGain = gain;

      for (let column = linear.length; column < columns.length; column++)
        scales[column] = Math.max(scales[column], triangle.length(column, linear.length));
      const steps = triangle.solve(scales.map((scale) => scale * Math.sqrt(damping)));
      if (steps.some((step, column) => Math.abs(step) > this.#longestSteps[column])) {
        damping *= 10;
        iterations++;
        continue;
      }
      let trial = moved(values, columns, steps);
      if (linear.length < columns.length) trial = yield* this.#project(trial, isWeighted);
      if ((yield* this.#total(trial, stage)) < sums.loss + (isFine ? noise : 0)) {
        [values, triangle] = [trial, undefined];
        damping = Math.max(damping / 6, isWeighted ? 1e-9 : 1e-30);
      } else if (isFine) return { values, isStationary: true, rounding };
      else if (damping >= 1 && linear.length === columns.length) break;
      else damping *= damping < 1e-6 ? 100 : 4;
    }
    return { values, isStationary: false, rounding };
  }

  /** The same values, with the linear ones at their best. */
  *#project(values: Vector, isWeighted: boolean): Job<Vector> {
    const { linear } = this;
    if (!linear.length) return values;
    const bare = values.map((value, place) => (linear.includes(place) ? 0 : value));
    return moved(bare, linear, (yield* this.points.factor(bare, linear, isWeighted)).solve([]));
  }

  /** The sum of the points' losses. */
  *#total(values: Vector, { pass, delta }: Stage): Job<number> {
    const total = this.#isSquared
      ? (yield* this.points.factor(values, [])).squares
      : (yield* this.points.reweigh(values, pass, delta, 1)).loss;
    return total < Infinity && values.every(Number.isFinite) ? total : Infinity;
  }

  /** How far a prediction is moved by the rounding of the parameters, and of y. */
  #rounding(values: Vector, triangle: Triangle, { weights }: Sums): number {
    const terms = this.columns.reduce(
      (sum, place, column) => sum + Math.abs(values[place]) * triangle.length(column),
      0,
    );
    return Number.EPSILON * (terms / Math.sqrt(weights) + this.points.job.objective.sizeOfY);
  }
}

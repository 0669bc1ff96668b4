// What a search minimizes: the loss and its penalty or, where it has corners, ever closer smooth ones.
import { lassoSteps } from '../algebra/lasso.js';
import type { Triangle } from '../algebra/triangle.js';
import type { Definition } from '../objective/definition.js';
import type { Vector } from '../objective/frame.js';
import type { LossRow } from '../tables.js';
import type { Job } from '../types.js';
import type { Linearizer } from './linearizer.js';

/** A sum of the points' losses, with the penalty in proportion. */
export class Stage {
  readonly pass: LossRow['pass'];
  readonly delta: number;
  readonly #penalty: Definition['penalty'];
  readonly #lambdas: Vector;

  /** With a `width`, it is Huber's loss of that δ, in place of a loss of pieces. */
  constructor(
    points: Linearizer,
    width?: number,
    /** How near to its minimum to stop, as a sum of squares. */
    readonly enough = 0,
  ) {
    const { definition, factor } = points.job.objective;
    const { loss, delta, penalty, lambdas } = definition;
    const scale = width ? width / (loss.kinked ? 1 : delta) : 1;
    this.pass = width ? 'huber' : loss.pass;
    this.delta = width ?? delta;
    this.#penalty = penalty;
    this.#lambdas = lambdas.map((lambda) => ((scale * points.count) / factor) * lambda);
  }

  penaltyAt(values: Vector): number {
    const power = this.#penalty;
    if (!power) return 0;
    return values.reduce(
      (sum, value, place) => sum + this.#lambdas[place] * Math.abs(value) ** power,
      0,
    );
  }

  /** The steps to the lowest point of a triangle's parabola, with the penalty. */
  stepsFor(
    triangle: Triangle,
    values: Vector,
    columns: readonly number[],
    isWeighted: boolean,
  ): Vector {
    if (!this.#penalty) return triangle.solve();
    // A weighted triangle's squares are twice the loss.
    const weights = columns.map((place) => (isWeighted ? 2 : 1) * this.#lambdas[place]);
    const own = columns.map((place) => values[place]);
    if (this.#penalty === 1) return lassoSteps(triangle, own, weights);
    const towardsZero = own.map((value) => -value);
    return triangle.drawnTo(weights.map(Math.sqrt), towardsZero).solve();
  }
}

export function* meanError(points: Linearizer, values: Vector): Job<number> {
  const { loss } = yield* points.reweigh(values, 'absolute', 0, 1);
  return loss / points.count;
}

/** A loss with corners is approached through Huber losses of ever smaller δ. */
export function* smoothings(points: Linearizer, values: Vector, isRough: boolean): Job<Stage[]> {
  const { definition, deviationY } = points.job.objective;
  const error = yield* meanError(points, values);
  if (!(error < Infinity)) return [];
  // Under a penalty, a perfect fit is not yet the best.
  const size = definition.penalty ? Math.max(error, deviationY) : error;
  const least = Math.max(definition.loss.kinked ? 1e-140 : definition.delta, 1e-13 * size);
  // A rough search rounds the corner once; a full one narrows it by tens, to rounding.
  if (isRough) return [new Stage(points, Math.max(0.03 * size, least))];
  const stages: Stage[] = [];
  for (let width = 0.1 * size; width > least; width /= 10)
    stages.push(new Stage(points, width, 1e-4 * width ** 2));
  return [...stages, new Stage(points, least)];
}

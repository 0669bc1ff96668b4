// The way down from one start, and the proof that it ended at a minimum and not in a stall.
import * as at from '../../../assembly/state.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';
import { LevenbergMarquardt, type Candidate } from './levenberg-marquardt.js';
import { Linearizer, type Vector } from './linearizer.js';

/**
 * What a search ended on: a `minimum` that is one point, a `flat` bottom, or a `slope` that goes on
 * falling, or levels out, towards a limit that no finite parameters reach.
 */
export type Bottom = Candidate & { shape: 'minimum' | 'flat' | 'slope' };

export const isLower = (one: Candidate, other: Candidate): boolean =>
  one.loss < other.loss - (Number.isFinite(other.loss) ? Math.max(one.noise, other.noise) : 0);

const withValue = (values: Vector, place: number, value: number): Vector =>
  values.map((other, at) => (at === place ? value : other));

/** A search that finds lower ground this many times over is sliding down a slope with no end. */
const mostRestarts = 6;
/** A probe's distance, as a share of its parameter's size: far above rounding, and well within a basin. */
const probeShare = 1e-3;

export class LocalSearch {
  readonly scales: Vector;
  readonly free: number[];
  readonly #points?: Linearizer;

  constructor(private readonly job: JobScope) {
    const { objective } = job;
    this.scales = objective.scales;
    this.free = objective.free;
    if (!objective.definition.landscape) this.#points = new Linearizer(job);
  }

  /** The bottom that the way down from `start` leads to. */
  *from(start: Vector): Job<Bottom> {
    let found = yield* this.lower(start, this.free);
    for (let restart = 0; restart < mostRestarts && Number.isFinite(found.loss); restart++) {
      const outcome = yield* this.#examine(found);
      if (typeof outcome === 'string') return { ...found, shape: outcome };
      found = yield* this.lower(outcome.values, this.free);
      if (isLower(outcome, found)) found = outcome;
    }
    return { ...found, shape: 'slope' };
  }

  /** Moves the `free` parameters downhill. */
  *lower(start: Vector, free: readonly number[]): Job<Candidate> {
    if (!this.#points) return yield* this.#bracket(start, free);
    const found = yield* new LevenbergMarquardt(this.#points, free).minimize(start);
    const isDone = !this.job.objective.formula!.hasCorners || found.loss === Infinity;
    if (isDone || !free.length) return found;
    // Derivatives mislead on a corner, which a bracketing search goes along.
    const further = { ...(yield* this.#bracket(found.values, free)), noise: found.noise };
    return isLower(further, found) ? further : { ...found, isStationary: false };
  }

  /** Its shape, or a lower point near it. */
  *#examine(found: Candidate): Job<Bottom['shape'] | Candidate> {
    const { values } = found;
    const { hasCorners, isLinearIn } = this.job.objective.formula!;
    const grip = yield* this.#grip(found);
    if (grip === 'pole') return 'slope';
    if (grip === 'firm' && found.isStationary) return 'minimum';

    let shape: Bottom['shape'] = 'minimum';
    for (const place of this.free) {
      const others = this.free.filter((other) => other !== place);
      const probe = (value: number, from = values) =>
        this.lower(withValue(from, place, value), others);
      const isLevel = (near: Candidate) => !isLower(found, near);
      const value = values[place],
        scale = this.scales[place];
      const isLinear = !!this.#points && isLinearIn[place];
      const size =
        probeShare * (isLinear ? Math.abs(value) + scale : Math.max(Math.abs(value), scale));
      const probes = [yield* probe(value + size), yield* probe(value - size)];
      const isFlat = probes.some(isLevel);
      const lower = probes.find((near) => isLower(near, found));
      if (lower) return lower;
      if (isFlat) shape = 'flat';
      const isTiny = Math.abs(value) < size;
      if (isLinear || hasCorners || !value || !(isFlat || isTiny)) continue;

      // A smooth loss that is level from here to infinity, or to a zero where it has no such value,
      // but not at the parameter's usual size, has only levelled out.
      const doubled = values.map((other, at) => (this.free.includes(at) ? 2 * other : other));
      const beyond = isTiny ? [] : [yield* probe(2 * value), yield* probe(2 * value, doubled)];
      if (!isLevel(yield* probe(0))) beyond.push(yield* probe(value / 8));
      const further = beyond.find((far) => isLower(far, found));
      if (further) return further;
      if (beyond.some(isLevel) && !isLevel(yield* probe(Math.sign(value) * scale))) return 'slope';
    }
    return shape;
  }

  /**
   * Whether the data pin every parameter down, so that a stationary point needs no probing; or
   * whether a linear parameter is growing without bound as its column vanishes.
   */
  *#grip({ values }: Candidate): Job<'firm' | 'loose' | 'pole'> {
    const points = this.#points;
    if (!points) return 'loose';
    const { deviationY, sizeOfY, definition } = this.job.objective;
    const { linear, columns } = new LevenbergMarquardt(points, this.free);
    const triangle = yield* points.factor(values, columns);
    const root = Math.sqrt(points.count);
    let isFirm = true;
    for (const [column, place] of columns.entries()) {
      const whole = triangle.length(column),
        own = triangle.length(column, column);
      const size = Math.max(Math.abs(values[place]), this.scales[place]);
      if (column < linear.length) isFirm &&= own > 1e-12 * whole;
      else if (
        whole > 1e6 * triangle.length(column, linear.length) &&
        whole * size > 1e5 * root * sizeOfY &&
        own * size > 1e-3 * root * deviationY
      )
        return 'pole';
      else isFirm &&= own * size > 1e-3 * root * (deviationY || sizeOfY);
    }
    // A loss of straight pieces can have a flat bottom, unless the model bends them.
    const mayBeFlat = definition.loss.pieced && linear.length === columns.length;
    return isFirm && !mayBeFlat ? 'firm' : 'loose';
  }

  /** The nested bracketing search of assembly/search.ts, which needs no second derivative. */
  *#bracket(start: Vector, free: readonly number[]): Job<Candidate> {
    const { job } = this;
    const stepper = (this.#stepper ??= new Stepper(job.objective, job));
    const slots = stepper.start({ w: start[0], b: start[1] });
    for (const place of [0, 1]) if (!free.includes(place)) slots[at.UNIT_W + place] = 0;
    const status = yield* stepper.walk(job, 2);
    const { w, b, loss } = stepper.latest;
    if (status === at.UNBOUNDED) return { values: [w, b], loss: -Infinity, noise: 0 };
    if (status !== at.STEPPED) return { values: start, loss: Infinity, noise: 0 };
    return { values: [w, b], loss, noise: job.objective.lossNoise(loss, 0) };
  }

  #stepper?: Stepper;
}

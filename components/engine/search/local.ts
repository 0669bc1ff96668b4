// The way down from one start, and the proof that it ended at a minimum and not in a stall.
import * as at from '../../../assembly/state.js';
import type { Measured } from '../best/record.js';
import { slotOf, type Vector } from '../objective/frame.js';
import type { JobScope } from '../objective/job.js';
import { Stepper } from '../objective/stepper.js';
import type { Job } from '../types.js';
import { bySample } from './by-sample.js';
import { LevenbergMarquardt, type Candidate } from './levenberg-marquardt.js';
import { Linearizer } from './linearizer.js';

/**
 * What a search ended on: a `minimum` that is one point, a `flat` bottom, a `slope` that goes on
 * falling or levels out towards a limit that no finite parameters reach, or the `edge` of the
 * numbers that a computer has.
 */
export type Bottom = Candidate & { shape: 'minimum' | 'flat' | 'slope' | 'edge' };

export const isLower = (one: Candidate, other: Candidate): boolean =>
  one.loss < other.loss - (Number.isFinite(other.loss) ? Math.max(one.noise, other.noise) : 0);

export const withValue = (values: Vector, place: number, value: number): Vector =>
  values.map((other, at) => (at === place ? value : other));

/** A search that finds lower ground this many times over is sliding down a slope with no end. */
const mostRestarts = 6;
/** A probe's distance, as a share of its parameter's size: far above rounding, and well within a basin. */
const probeShare = 1e-3;
/** With more parameters than two, a probe is cut short after this many steps. */
const probeIterations = 30;

/** A rough search has come to a minimum if it is within these shares of its loss, and of each parameter's scale. */
const [nearLoss, nearValues] = [1e-3, 1e-2];

/** Whether a few steps from `start` already show that it leads to a known minimum. */
export function* leadsTo(job: JobScope, start: Vector, minimum: Measured): Job<boolean> {
  const { free, scales, definition } = job.objective;
  const search = new LevenbergMarquardt(new Linearizer(job), free);
  // Reweighted steps start out damped, and so need longer.
  const { values, loss } = yield* search.minimize(start, definition.loss.squared ? 3 : 8);
  const isNear = (value: number, place: number) =>
    Math.abs(value - minimum.values[place]) <= nearValues * scales[place];
  const excess = loss / minimum.loss - 1;
  return excess > -1e-9 && excess < nearLoss && values.every(isNear);
}

export class LocalSearch {
  /** Absent for a landscape. */
  readonly points?: Linearizer;
  #stepper?: Stepper;

  constructor(private readonly job: JobScope) {
    if (!job.objective.definition.landscape) this.points = new Linearizer(job);
  }

  /** The bottom that the way down from `start` leads to. */
  *from(start: Vector, mayBeFar = false): Job<Bottom> {
    const { free, formula } = this.job.objective;
    let found =
      (mayBeFar && this.points && (yield* bySample(this.points, start))) ||
      (yield* this.lower(start, free));
    for (let restart = 0; restart < mostRestarts && Number.isFinite(found.loss); restart++) {
      const outcome = yield* this.#examine(found);
      if (typeof outcome === 'string') return { ...found, shape: outcome };
      found = yield* this.lower(outcome.values, free);
      if (isLower(outcome, found)) found = outcome;
    }
    // Among the corners of many parameters, there is always a little more to gain.
    const isCornered = formula!.hasCorners && free.length > 2 && Number.isFinite(found.loss);
    return { ...found, shape: isCornered ? 'flat' : 'slope' };
  }

  /** Moves the `free` parameters downhill. */
  *lower(start: Vector, free: readonly number[], iterations?: number): Job<Candidate> {
    if (!this.points) return yield* this.#bracket(start, free);
    const found = yield* new LevenbergMarquardt(this.points, free).minimize(start, iterations);
    const { formula, definition } = this.job.objective;
    const { hasCorners } = formula!;
    // Derivatives mislead on a corner, and where the curve stops moving with a parameter, as at the top of
    // a sine. A bracketing search needs only the slope.
    const isInDoubt =
      hasCorners || (iterations === undefined && (definition.loss.kinked || !found.isStationary));
    if (!isInDoubt || found.loss === Infinity || !free.length) return found;
    const further =
      start.length === 2
        ? { ...(yield* this.#bracket(found.values, free)), noise: found.noise }
        : found;
    const isStationary = found.isStationary && !hasCorners;
    return { ...(isLower(further, found) ? further : found), isStationary };
  }

  /** Its shape, or a lower point near it. */
  *#examine(found: Candidate): Job<Bottom['shape'] | Candidate> {
    const { values } = found;
    const { objective } = this.job;
    const { free, scales, formula, deviationY } = objective;
    const { hasCorners, isLinearIn } = formula!;
    // Next to overflow or underflow.
    if (values.some((value) => value && Math.abs(Math.log10(Math.abs(value))) > 303)) return 'edge';
    const grip = yield* this.#grip(found);
    if (grip === 'pole') return 'slope';
    if (grip === 'firm' && found.isStationary) return 'minimum';

    // Far out, a formula's own cancellation can cost it half of its digits.
    const isFarOut = free.some(
      (place) => Math.abs(values[place]) > 1e5 * scales[place] && !isLinearIn[place],
    );
    const blurred = {
      ...found,
      noise:
        found.noise +
        (grip === 'loose' && isFarOut ? objective.lossNoise(0, 1e-7 * deviationY) : 0),
    };
    const isLevel = (near: Candidate) => !isLower(blurred, near);
    let shape: Bottom['shape'] = 'minimum';
    for (const place of free) {
      const others = free.filter((other) => other !== place);
      const probe = (value: number, from = values) =>
        this.lower(
          withValue(from, place, value),
          others,
          free.length > 2 && !objective.definition.loss.pieced ? probeIterations : undefined,
        );
      const [value, scale] = [values[place], scales[place]];
      const isLinear = !!this.points && isLinearIn[place];
      const size = probeShare * Math.max(Math.abs(value), scale);
      const probes = [yield* probe(value + size), yield* probe(value - size)];
      const lower = probes.find((near) => isLower(near, blurred));
      if (lower) return lower;
      const isFlat = probes.some(isLevel),
        isTiny = Math.abs(value) < size;
      if (isFlat) shape = 'flat';
      if (isLinear || hasCorners || !value || !(isFlat || isTiny)) continue;

      // A smooth loss that is level from here to infinity, or to a zero where it has no such value,
      // but not at the parameter's usual size, has only levelled out.
      const doubled = values.map((other, at) => (free.includes(at) ? 2 * other : other));
      const beyond = isTiny ? [] : [yield* probe(2 * value), yield* probe(2 * value, doubled)];
      if (!isLevel(yield* probe(0))) beyond.push(yield* probe(value / 8));
      const further = beyond.find((far) => isLower(far, blurred));
      if (further) return further;
      if (beyond.some(isLevel) && !isLevel(yield* probe(Math.sign(value) * scale))) return 'slope';
    }
    return shape;
  }

  /**
   * Whether the data pin every parameter down, so that a stationary point needs no probing; or
   * whether a linear parameter is growing without bound as its column vanishes.
   */
  *#grip({ values, triangle: known }: Candidate): Job<'firm' | 'loose' | 'pole'> {
    const { points } = this;
    if (!points) return 'loose';
    const { deviationY, sizeOfY, definition, free, scales } = this.job.objective;
    const { linear, columns } = new LevenbergMarquardt(points, free);
    const triangle =
      known?.unknowns === columns.length ? known : yield* points.factor(values, columns);
    const root = Math.sqrt(points.count);
    let isFirm = triangle.isRegular;
    for (let column = linear.length; column < columns.length; column++) {
      const size = Math.max(Math.abs(values[columns[column]]), scales[columns[column]]);
      // How far it moves the curve: by itself, beyond what the linear ones can undo, and beyond all before it.
      const [whole, left, own] = [0, linear.length, column].map(
        (row) => size * triangle.length(column, row),
      );
      // With more parameters, fits as ill-conditioned as NIST's are still sound.
      const isFelt = own > (free.length > 2 ? 1e-7 : 1e-3) * root * (deviationY || sizeOfY);
      if (isFelt && whole > 1e6 * left && whole > 1e5 * root * sizeOfY) return 'pole';
      isFirm &&= isFelt;
    }
    // A loss of straight pieces can have a flat bottom, unless the model bends them.
    const mayBeFlat = definition.loss.pieced && linear.length === columns.length;
    return isFirm && !mayBeFlat ? 'firm' : 'loose';
  }

  /** The nested bracketing search of assembly/search.ts, for two parameters. It needs no second derivative. */
  *#bracket(start: Vector, free: readonly number[]): Job<Candidate> {
    const { job } = this;
    const stepper = (this.#stepper ??= new Stepper(job.objective, job));
    const slots = stepper.start(start);
    for (const place of start.keys()) if (!free.includes(place)) slots[slotOf(place, at.UNIT)] = 0;
    const status = yield* stepper.walk(job, 2);
    const { values, loss } = stepper.latest;
    if (status === at.UNBOUNDED && !this.points) return { values, loss: -Infinity, noise: 0 };
    if (status !== at.STEPPED) return { values: start, loss: Infinity, noise: 0 };
    return { values, loss, noise: job.objective.noiseAt({ values, loss }) };
  }
}

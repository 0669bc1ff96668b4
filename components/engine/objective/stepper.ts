import * as at from '../../../assembly/state.js';
import type { Block, Scope } from '../core/memory.js';
import type { Rule } from '../generated/kernels.js';
import type { Job } from '../types.js';
import { slotOf, type Frame, type Vector } from './frame.js';
import type { JobScope } from './job.js';
import type { Objective } from './objective.js';

export interface Sample {
  values: Vector;
  loss: number;
  gradient: Vector;
}

/** Each parameter at each step, and the loss. */
export interface Path {
  rows: Float64Array[];
  loss: Float64Array;
}

/** Drives the descent kernel, which also measures and searches. Values are in its frame's units. */
export class Stepper {
  readonly state: Block;
  readonly #path: Block;
  readonly #size: number;
  readonly #operands: ReturnType<Objective['operands']>;
  #rule: Rule;

  /** `hasRates` adds a row to the path, and `hasMatrices` the room that Newton's method needs. */
  constructor(
    readonly objective: Objective,
    scope: Scope,
    readonly capacity = 2,
    readonly frame: Frame = objective.frame,
    { hasRates = false, hasMatrices = false } = {},
  ) {
    const size = (this.#size = frame.slots[at.SIZE]);
    this.state = scope.doubles(frame.slots.length + (hasMatrices ? 3 * size * (size + 1) : 0));
    this.#path = scope.doubles((size + 1 + +hasRates) * capacity);
    this.#operands = objective.operands(this.state, frame);
    this.#rule = objective.core.kernels.minimize;
  }

  /** Starts afresh, and gives the slots for the caller to adjust. */
  start(values: Vector, rule = this.#rule): Float64Array {
    const slots = this.state.view;
    slots.set(this.frame.slots);
    this.#rule = rule;
    for (let place = 0; place < values.length; place++) {
      slots[slotOf(place, at.VALUE)] = values[place];
      // A formula's parameter may be far from the scale that the data suggest.
      const unit = slotOf(place, at.UNIT);
      if (this.objective.formula) slots[unit] &&= Math.abs(values[place]) || slots[unit];
    }
    return slots;
  }

  /** Goes on towards a path of `length` points, visiting at most about `budget` points. */
  advance(length: number, budget: number): number {
    const slots = this.state.view;
    const { kernels } = this.objective.core;
    slots[at.WANTED] = length;
    slots[at.BUDGET] = budget;
    return kernels.descend(...this.#operands, this.#rule, this.#path.pointer, this.capacity);
  }

  /** Goes on until the path has `length` points, or gives the reason why it cannot. */
  *walk(job: JobScope, length: number): Job<number> {
    const { pointCost, constantTime, passCost } = this.objective;
    // With no pass, the kernel counts a step as 32 points.
    const cost = constantTime ? Math.max(pointCost, passCost / 32) : pointCost;
    const budget = Math.ceil(job.slice / cost);
    for (;;) {
      const status = this.advance(length, budget);
      yield* job.spend((budget - this.state.view[at.BUDGET]) * cost + 200);
      if (status !== at.PROBING) return status;
    }
  }

  *measure(job: JobScope, values: Vector): Job<Sample> {
    this.start(values);
    yield* this.walk(job, 1);
    return this.latest;
  }

  get loss(): number {
    return this.state.view[at.LOSS];
  }

  get latest(): Sample {
    const slots = this.state.view;
    const values = [],
      gradient = [];
    for (let place = 0; place < this.#size; place++) {
      values.push(slots[slotOf(place, at.VALUE)]);
      gradient.push(slots[slotOf(place, at.SLOPE)]);
    }
    return { values, loss: this.loss, gradient };
  }

  /** In place: the loss, then each parameter, then the rates. Any allocation may detach it. */
  row(index: number, length = this.state.view[at.LENGTH]): Float64Array {
    return this.#path.view.subarray(index * this.capacity, index * this.capacity + length);
  }

  get path(): Path {
    return {
      rows: this.objective.scales.map((_, place) => this.row(place + 1)),
      loss: this.row(0),
    };
  }
}

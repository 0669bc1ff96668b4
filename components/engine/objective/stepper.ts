import * as at from '../../../assembly/state.js';
import type { Rule } from '../generated/kernels.js';
import type { Block, Scope } from '../core/memory.js';
import type { Frame, Objective } from './objective.js';
import type { JobScope } from './job.js';
import type { Gradient, Job, Line } from '../types.js';

export interface Measurement extends Line {
  loss: number;
  gradient: Gradient;
}

/** Drives the descent kernel, which also measures and searches. Lines are in its frame's units. */
export class Stepper {
  readonly state: Block;
  readonly path: Block;
  private readonly operands: ReturnType<Objective['operands']>;
  private rule: Rule;

  constructor(
    readonly objective: Objective,
    scope: Scope,
    readonly capacity = 2,
    readonly frame: Frame = objective.frame,
  ) {
    this.state = scope.doubles(at.SLOTS);
    this.path = scope.doubles(3 * capacity);
    this.operands = objective.operands(this.state, frame);
    this.rule = objective.core.kernels.minimize;
  }

  /** Starts afresh, and gives the slots for the caller to adjust. */
  start({ w, b }: Line, rule = this.rule): Float64Array {
    const slots = this.state.view;
    slots.set(this.frame.slots);
    slots[at.W] = w;
    slots[at.B] = b;
    this.rule = rule;
    if (this.objective.formula) {
      // A formula's parameter may be far from the scale that the data suggest.
      slots[at.UNIT_W] &&= Math.abs(w) || slots[at.UNIT_W];
      slots[at.UNIT_B] &&= Math.abs(b) || slots[at.UNIT_B];
    }
    return slots;
  }

  /** Goes on towards a path of `length` points, visiting at most about `budget` points. */
  advance(length: number, budget: number): number {
    const slots = this.state.view;
    const [state, x, y, code, registers, pass] = this.operands;
    slots[at.WANTED] = length;
    slots[at.BUDGET] = budget;
    return this.objective.core.kernels.descend(
      state,
      x,
      y,
      code,
      registers,
      pass,
      this.rule,
      this.path.pointer,
      this.capacity,
    );
  }

  /** Goes on until the path has `length` points, or gives the reason why it cannot. */
  *walk(job: JobScope, length: number): Job<number> {
    const { pointCost } = this.objective;
    const budget = Math.ceil(job.slice / pointCost);
    for (;;) {
      const status = this.advance(length, budget);
      yield* job.spend((budget - this.state.view[at.BUDGET]) * pointCost + 200);
      if (status !== at.PROBING) return status;
    }
  }

  *measure(job: JobScope, line: Line): Job<Measurement> {
    this.start(line);
    yield* this.walk(job, 1);
    return this.latest;
  }

  get latest(): Measurement {
    const slots = this.state.view;
    return {
      w: slots[at.W],
      b: slots[at.B],
      loss: slots[at.LOSS],
      gradient: [slots[at.DW], slots[at.DB]],
    };
  }

  /** The path's w, b or loss, in place. */
  row(index: number, length = this.state.view[at.LENGTH]): Float64Array {
    return this.path.view.subarray(index * this.capacity, index * this.capacity + length);
  }

  get rows(): [w: Float64Array, b: Float64Array, loss: Float64Array] {
    return [this.row(0), this.row(1), this.row(2)];
  }
}

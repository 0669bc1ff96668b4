import * as op from '../../../assembly/program.js';
import * as at from '../../../assembly/state.js';
import type { Block, Scope } from '../core/memory.js';

/** One value for each parameter, in their order. */
export type Vector = readonly number[];

/** For each of a linear model's features, x′ = (x − centre) / spread. A formula has none. */
export interface Units {
  centres: Vector;
  spreads: Vector;
}

/** The problem in some units of x: what the kernels read, and the slots that all work starts from. */
export interface Frame extends Units {
  x: Block;
  y: Block;
  code: Block<Int32Array>;
  /** Scratch for the kernels. A line needs none, but for its descent's list of points or its nodes. */
  registers: Block;
  slots: number[];
}

/** From the data's units. */
export function into({ centres, spreads }: Units, values: Vector): number[] {
  const scaled = [...values];
  centres.forEach((centre, j) => {
    scaled[j] *= spreads[j];
    scaled[centres.length] += values[j] * centre;
  });
  return scaled;
}

export function outOf({ centres, spreads }: Units, scaled: Vector): number[] {
  const values = [...scaled];
  centres.forEach((centre, j) => (values[centres.length] -= (values[j] /= spreads[j]) * centre));
  return values;
}

export function byName<Value>(
  names: readonly string[],
  values: readonly Value[],
): Record<string, Value> {
  const named: Record<string, Value> = {};
  names.forEach((name, place) => (named[name] = values[place]));
  return named;
}

/** How a result holds something for each parameter: in `parameters`, and as `w` and `b` where the model has them. */
export function withNames<Value>(names: readonly string[], values: readonly Value[]) {
  const parameters = byName(names, values);
  const result: Partial<Record<'w' | 'b', Value>> = {};
  if (names.includes('w')) result.w = parameters.w;
  if (names.includes('b')) result.b = parameters.b;
  return Object.assign(result as Record<'w' | 'b', Value>, { parameters });
}

/** The slot of one parameter's record. */
export const slotOf = (place: number, within: number): number =>
  at.FIRST + place * at.RECORD + within;

/** Slots for a model of some form and size, all else being 0. */
export function blankSlots(form: number, size: number, features: number, stride: number): number[] {
  const slots = Array<number>(slotOf(Math.max(size, 2), 0)).fill(0);
  slots[at.FORM] = form;
  slots[at.SIZE] = size;
  slots[at.END] = slotOf(size, 0);
  slots[at.FEATURES] = features;
  slots[at.COLUMN] = stride;
  return slots;
}

/**
 * The header and registers with which assembly/model.ts works out a linear model in some units:
 * its value, a derivative for each parameter, scratch, and then `rows`.
 */
export function linearLayout(
  scope: Scope,
  slots: number[],
  { centres, spreads }: Units,
  rows: readonly Vector[] = [],
) {
  const size = centres.length + 1;
  const code = scope.allocate(Int32Array, op.DERIVATIVES + size);
  const registers = scope.doubles((size + 3) * op.BLOCK + rows.length * (size + 1));
  code.view.fill(0)[op.SCRATCH] = (size + 1) * op.BLOCK;
  for (let place = 0; place < size; place++)
    code.view[op.DERIVATIVES + place] = (place + 1) * op.BLOCK;
  const view = registers.view.fill(1, size * op.BLOCK, (size + 1) * op.BLOCK);
  rows.forEach((row, index) => view.set(row, (size + 3) * op.BLOCK + index * (size + 1)));
  centres.forEach((centre, place) => {
    slots[slotOf(place, at.CENTRE)] = centre;
    slots[slotOf(place, at.SHRINK)] = 1 / spreads[place];
  });
  return { code, registers };
}

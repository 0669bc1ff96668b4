import * as op from '../../../assembly/program.js';
import { X, type Term } from './graph.js';

/** A formula and its derivatives, as assembly/formula.ts runs them. */
export interface Program {
  value: Term;
  code: number[];
  /** The terms that make up the value. */
  terms: Term[];
  /** Where each term is left after a run. */
  places: ReadonlyMap<Term, number>;
  /** The registers at the start, with the constants in place. */
  registers: Float64Array;
  /** About how many nanoseconds a point takes. */
  cost: number;
  /** Whether the formula is linear in each parameter, with the others held. */
  isLinearIn: boolean[];
  /** For each parameter, how much has to be worked out again when it changes. */
  sweepCosts: number[];
}

// Nanoseconds for a point, with SIMD.
const costOf = (operation: number) =>
  operation > op.DIVIDE ? 3 : operation === op.DIVIDE ? 0.8 : 0.3;

const bitsOf = ({ uses }: Term): number =>
  [...uses].reduce(
    (bits, place) => bits | (place === X ? op.ON_X : 1 << Math.min(place + 1, op.LAST_BIT)),
    0,
  );

/** A model's blocks are made of points, and a landscape's of cells, in which the parameters differ. */
export function compile(value: Term, parameters: number, features: number): Program {
  const code = Array<number>(op.DERIVATIVES + parameters).fill(0);
  code[op.SCRATCH] = (parameters + features) * op.BLOCK;
  code[op.START] = code.length;
  const constants: [register: number, constant: number][] = [];
  const places = new Map<Term, number>();
  let size = (parameters + features + 2) * op.BLOCK,
    cost = 1;
  const sweepCosts = Array<number>(parameters).fill(0);

  function reserve(isBlock: boolean): number {
    const register = size + +isBlock;
    size += isBlock ? op.BLOCK : 2;
    return register;
  }

  function emit(operation: number, term: Term, isBlock: boolean, a: number, b: number): number {
    const register = reserve(isBlock);
    // Every instruction runs when the points change, even one on constants.
    code.push(operation, bitsOf(term) | op.ON_X, register, a, b);
    if (!isBlock) return register;
    cost += costOf(operation);
    if (!code[op.RESULT_END])
      for (const place of term.uses) if (place !== X) sweepCosts[place] += costOf(operation);
    return register;
  }

  function place(term: Term): number {
    const { uses, operation, operands, constant } = term;
    const isBlock = features ? uses.has(X) : uses.size > 0;
    let register = places.get(term);
    if (register !== undefined) return register;
    if (operands)
      register = emit(operation!, term, isBlock, place(operands[0]), place(operands[1]));
    else if (uses.size) register = term.variable! * op.BLOCK + +isBlock;
    else constants.push([(register = reserve(false)), constant!]);
    places.set(term, register);
    return register;
  }

  const zero = reserve(false);
  /** A result is a whole block. */
  function result(term: Term): number {
    const register = place(term);
    return (register & 1 ? register : emit(op.ADD, term, true, register, zero)) & ~1;
  }

  code[op.RESULT] = result(value);
  code[op.RESULT_END] = code.length;
  const terms = [...places.keys()];
  const derivatives = Array.from({ length: parameters }, (_, place) => value.by(place));
  derivatives.forEach((term, place) => (code[op.DERIVATIVES + place] = result(term)));
  code[op.CODE_END] = code.length;
  const registers = new Float64Array(size);
  for (const [register, constant] of constants) registers.fill(constant, register, register + 2);
  const isLinearIn = derivatives.map((term, place) => !term.uses.has(place));
  return { value, terms, places, code, registers, cost, isLinearIn, sweepCosts };
}

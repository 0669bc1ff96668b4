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
  /** Whether less has to be worked out again when w changes than when b does. */
  isCheaperAlongW: boolean;
}

const costOf = (operation: number) =>
  operation > op.DIVIDE ? 3 : operation === op.DIVIDE ? 0.8 : 0.3;

/** The place of a variable's register. */
export const registerOf = (place: number): number =>
  place === X ? op.X_REGISTER : op.PARAMETER_REGISTERS + place * op.BLOCK;

const bitsOf = ({ uses }: Term): number =>
  (uses.has(X) ? op.ON_X : 0) | (uses.has(0) ? op.ON_W : 0) | (uses.has(1) ? op.ON_B : 0);

/** A model's blocks are made of points, and a landscape's of cells, in which the parameters differ. */
export function compile(value: Term, parameters: number, isModel: boolean): Program {
  const code = Array<number>(op.DERIVATIVES + parameters).fill(0);
  code[op.START] = code.length;
  const constants: [register: number, constant: number][] = [];
  const places = new Map<Term, number>();
  let size = registerOf(parameters),
    cost = 1,
    extraForW = 0;

  function reserve(isBlock: boolean): number {
    const register = size + +isBlock;
    size += isBlock ? op.BLOCK : 2;
    return register;
  }

  function emit(operation: number, on: number, isBlock: boolean, a: number, b: number): number {
    const register = reserve(isBlock);
    // Every instruction runs when the points change, even one on constants.
    code.push(operation, on | op.ON_X, register, a, b);
    if (isBlock) cost += costOf(operation);
    if (isBlock && !code[op.VALUE_END])
      extraForW += costOf(operation) * (+!!(on & op.ON_W) - +!!(on & op.ON_B));
    return register;
  }

  function place(term: Term): number {
    const { uses, operation, operands, constant } = term;
    const isBlock = isModel ? uses.has(X) : uses.size > 0;
    let register = places.get(term);
    if (register !== undefined) return register;
    if (operands)
      register = emit(operation!, bitsOf(term), isBlock, place(operands[0]), place(operands[1]));
    else if (uses.size) register = registerOf([...uses][0]) + +isBlock;
    else constants.push([(register = reserve(false)), constant!]);
    places.set(term, register);
    return register;
  }

  const zero = reserve(false);
  /** A result is a whole block, and not in the register of x, which the kernel reuses. */
  function result(term: Term): number {
    const register = place(term);
    return (
      (register & 1 && term.operands
        ? register
        : emit(op.ADD, bitsOf(term), true, register, zero)) & ~1
    );
  }

  code[op.VALUE] = result(value);
  code[op.VALUE_END] = code.length;
  const terms = [...places.keys()];
  const derivatives = Array.from({ length: parameters }, (_, place) => value.by(place));
  derivatives.forEach((term, place) => (code[op.DERIVATIVES + place] = result(term)));
  code[op.END] = code.length;
  const registers = new Float64Array(size);
  for (const [register, constant] of constants) registers.fill(constant, register, register + 2);
  const isLinearIn = derivatives.map((term, place) => !term.uses.has(place));
  const isCheaperAlongW = isLinearIn[0] === isLinearIn[1] ? extraForW <= 0 : isLinearIn[0];
  return { value, terms, places, code, registers, cost, isLinearIn, isCheaperAlongW };
}

import * as op from '../../../assembly/program.js';
import type { Term } from './graph.js';

/** A formula and its derivatives, as assembly/formula.ts runs them. */
export interface Program {
  code: number[];
  /** The registers at the start, with the constants in place. */
  registers: Float64Array;
  /** About how many nanoseconds a point takes. */
  cost: number;
  /** Whether the formula is linear in w, and in b. */
  isLinearIn: boolean[];
  /** Whether less has to be worked out again when w changes than when b does. */
  isCheaperAlongW: boolean;
}

const costOf = (operation: number) =>
  operation > op.DIVIDE ? 3 : operation === op.DIVIDE ? 0.8 : 0.3;

/** What depends on `varying` differs from one place in a block to the next. */
export function compile(value: Term, varying: number): Program {
  const code = Array<number>(op.WORDS).fill(0);
  const constants: [register: number, constant: number][] = [];
  const places = new Map<Term, number>();
  let size = op.X_REGISTER + op.BLOCK,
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
    const { on, operation, operands, constant } = term;
    const isBlock = !!(on & varying);
    let register = places.get(term);
    if (register !== undefined) return register;
    if (operands) register = emit(operation!, on, isBlock, place(operands[0]), place(operands[1]));
    else if (on)
      register =
        (on === op.ON_W ? op.W_REGISTER : on === op.ON_B ? op.B_REGISTER : op.X_REGISTER) +
        +isBlock;
    else constants.push([(register = reserve(false)), constant!]);
    places.set(term, register);
    return register;
  }

  const zero = reserve(false);
  /** A result is a whole block, and not in the register of x, which the kernel reuses. */
  function result(term: Term): number {
    const register = place(term);
    return (
      (register & 1 && term.operands ? register : emit(op.ADD, term.on, true, register, zero)) & ~1
    );
  }

  code[op.VALUE] = result(value);
  code[op.VALUE_END] = code.length;
  code[op.BY_W] = result(value.by(0));
  code[op.BY_B] = result(value.by(1));
  code[op.END] = code.length;
  const registers = new Float64Array(size);
  for (const [register, constant] of constants) registers.fill(constant, register, register + 2);
  const isLinearIn = [op.ON_W, op.ON_B].map((bit, axis) => !(value.by(axis).on & bit));
  const isCheaperAlongW = isLinearIn[0] === isLinearIn[1] ? extraForW <= 0 : isLinearIn[0];
  return { code, registers, cost, isLinearIn, isCheaperAlongW };
}

// The form of a compiled formula. The engine imports this file.

/** How many points each instruction handles at once. */
export const BLOCK = 128;

// An operand is the place of a register. It is odd if the register holds a block, and even if it
// holds one number twice. These three come first.
export const W_REGISTER = 0;
export const B_REGISTER = BLOCK;
export const X_REGISTER = 2 * BLOCK;

// What an instruction depends on, as bits.
export const ON_W = 1;
export const ON_B = 2;
export const ON_X = 4;

// The header: the registers of the value and its two derivatives, and where their code ends.
export const VALUE = 0;
export const BY_W = 1;
export const BY_B = 2;
export const VALUE_END = 3;
export const END = 4;
/** Then instructions, as long as the header: operation, dependence, result and two operands. */
export const WORDS = 5;

export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;
export const EXP = 4;
export const LOG = 5;
/** sin(a + b·π) */
export const SINE = 6;
export const ROOT = 7;
export const SIGN = 8;
export const TANH = 9;
export const MAXIMUM = 10;
/** a·b, but 0 where b is 0 whatever a is: an infinite slope of what does not change is no slope. */
export const CHAIN = 11;

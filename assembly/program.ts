// The form of a compiled formula. The engine imports this file.

/** How many points each instruction handles at once. */
export const BLOCK = 128;

// An operand is the place of a register. It is odd if the register holds a block, and even if it
// holds one number twice. The register of x comes first, then a block for each parameter.
export const X_REGISTER = 0;
export const PARAMETER_REGISTERS = BLOCK;

// What an instruction depends on, as bits. Only the first two parameters, which a sweep moves, have one.
export const ON_X = 1;
export const ON_W = 2;
export const ON_B = 4;

// The header: the value's register, where the code starts, and where the value's and all code ends.
export const VALUE = 0;
export const START = 1;
export const VALUE_END = 2;
export const END = 3;
/** Then the register of the derivative by each parameter. */
export const DERIVATIVES = 4;
/** An instruction: its operation, dependence, result and two operands. */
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

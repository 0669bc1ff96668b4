// The form of a compiled formula. The engine imports this file.

/** How many points each instruction handles at once. */
export const BLOCK = 128;

// An operand is the place of a register. It is odd if the register holds a block, and even if it
// holds one number twice. The first registers are a block for each parameter, then for each feature.

// What an instruction depends on, as bits: the points, then each parameter. The last bit stands for the rest.
export const ON_X = 1;
export const LAST_BIT = 30;

// The header: the value's register, where the code starts, and where the value's and all code ends.
export const RESULT = 0;
export const START = 1;
export const RESULT_END = 2;
export const CODE_END = 3;
/** Two blocks that any kernel may use. */
export const SCRATCH = 4;
/** Then the register of the derivative by each parameter. A linear model has this header and no code. */
export const DERIVATIVES = 5;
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
export const ARCTANGENT = 12;

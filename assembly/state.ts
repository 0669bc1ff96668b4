// The slots of the array of numbers through which the engine and the kernels talk. Each piece of
// work has its own, so any number of them can be suspended at once. The engine imports this file.

// Where the loss is measured, and what was found there. A `B` slot follows its `W` slot.
export const W = 0;
export const B = 1;
export const LOSS = 2;
export const DW = 3;
export const DB = 4;

// The problem.
export const COUNT = 5;
/** Multiplies the mean of what the loss's pass adds up. */
export const FACTOR = 6;
export const DELTA = 7;
/** 1 where the loss is made of flat pieces. */
export const KINKED = 8;
/** 1 where the next five slots say all there is to say about the loss. */
export const QUADRATIC = 9;
export const MEAN_X = 10;
export const MEAN_Y = 11;
export const VARIANCE = 12;
/** The least-squares slope, and its mean squared error. */
export const SLOPE = 13;
export const FLOOR = 14;
/** A change in the parameter that counts as large; 0 holds the parameter still. */
export const UNIT_W = 15;
export const UNIT_B = 16;
/** 1 for a formula model and 2 for a landscape. */
export const FORMULA = 17;

// A descent.
export const RATE = 18;
export const MOMENTUM = 19;
/** 0 uses every point. */
export const BATCH_SIZE = 20;
export const SEED = 21;
/** How many points of the path are recorded, and how many are wanted. */
export const LENGTH = 22;
export const WANTED = 23;
/** How far the pass under way has come. */
export const CURSOR = 24;
/** How many measurements the rule has asked for within this step. */
export const PROBES = 25;
/** How many points the call may still visit. */
export const BUDGET = 26;

// A sweep, which starts at (W, B) and is made of lines of cells.
/** How w and b change from cell to cell, and from line to line. */
export const CELL_W = 18;
export const CELL_B = 19;
export const LINE_W = 20;
export const LINE_B = 21;
export const CELLS = 22;
/** How far apart in the result two cells are, and two lines. */
export const CELL_STRIDE = 23;
export const LINE_STRIDE = 24;

/** Two pairs of slots for the odd point of a pass. */
export const SPARE = 28;
/** These 32 slots are the rule's own, and start at 0. */
export const MEMORY = 32;

// For nearby.ts, which has the slots from NEARBY on.
/** How many points the registers can list; 0 visits every point at every step. */
export const NEARBY_ROOM = 64;
export const FURTHEST_X = 65;
export const MARGIN = 66;
export const NEARBY = 67;

// For search.ts: the parameter that `profile` minimizes over, and the other's slope there.
export const AXIS = 78;
export const PROFILE_SLOPE = 79;

// For Newton's method.
/** The share of a unit over which it takes differences of the gradient. */
export const NUDGE = 80;
/** 1 to search along its direction where the full step would fail, and how many steps needed that. */
export const GUARDED = 81;
export const SEARCHED = 82;
export const SLOTS = 84;

// What a rule or a descent reports.
export const STEPPED = 0;
export const PROBING = 1;
export const NOT_FINITE = 2;
export const SINGULAR = 3;
export const UNBOUNDED = 4;

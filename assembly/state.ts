// The slots of the array of numbers through which the engine and the kernels talk. Each piece of
// work has its own, so any number of them can be suspended at once. The engine imports this file.

/** The loss where it was last measured. */
export const LOSS = 0;

// The problem.
export const COUNT = 1;
/** Multiplies the mean of what the loss's pass adds up. */
export const FACTOR = 2;
export const DELTA = 3;
/** 1 where the loss is made of flat pieces. */
export const KINKED = 4;
/** One of the forms below. */
export const FORM = 5;
/** How many parameters there are, and the slot after the last one's record. */
export const SIZE = 6;
export const END = 7;
/** How many columns x has, and how far apart they lie. */
export const FEATURES = 8;
export const COLUMN = 9;
/** 0 for no penalty, or the power of the parameters that it adds up. */
export const PENALTY = 10;
/** 1 where squared error is worked out with no pass: for a line, from the next five slots. */
export const QUADRATIC = 11;
export const MEAN_X = 12;
export const MEAN_Y = 13;
export const VARIANCE = 14;
/** The least-squares slope, and its mean squared error. */
export const BEST_W = 15;
export const FLOOR = 16;
/** 1 while a pass should leave each point's slope in place of its x. */
export const KEEPS_SLOPES = 17;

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
/** 1 where the path has a row of rates: each step takes its rate from there, and leaves the one that it used. */
export const HAS_RATES = 27;

// A sweep, which is made of lines of cells.
export const CELLS = 22;
/** How far apart in the result two cells are, and two lines. */
export const CELL_STRIDE = 23;
export const LINE_STRIDE = 24;
/** Where in the result the first cell goes. */
export const CORNER = 25;
/** A change in a prediction that is only rounding. */
export const ROUNDING = 26;
// From END on lie the place of each cell along a line, and then the place of each line, counted in steps.

/** Two pairs of slots for the odd point of a pass. */
export const SPARE = 28;
/** These 32 slots are the rule's own, and start at 0. */
export const MEMORY = 32;
/** Those that one search leaves free. */
export const FREE = MEMORY + 16;

// For nearby.ts, which has the slots from NEARBY on.
/** How many points the registers can list; 0 visits every point at every step. */
export const NEARBY_ROOM = 64;
export const FURTHEST_X = 65;
export const MARGIN = 66;
export const NEARBY = 67;

// For search.ts: the parameter that `profile` minimizes over, and the other's slope there.
export const AXIS = 78;
export const PROFILE_SLOPE = 79;

// For Newton's method, which also has two square matrices from END on.
/** How many directions it takes differences of the gradient along, and over what share of each. */
export const DIRECTIONS = 80;
export const NUDGE = 81;
/** 1 to search along its direction where the full step would fail, and how many steps needed that. */
export const GUARDED = 82;
export const SEARCHED = 83;

/** 1 where a model on several features may read them as they lie, and allow for their centres afterwards. */
export const READS_RAW = 84;
/** For quadrature.ts: below this size of w, the nodes in the registers stand for the points. */
export const STEEPEST = 85;

/** Each parameter has a record of slots, from FIRST on. There is room for two even where there is one. */
export const FIRST = 86;
export const RECORD = 11;
// Within a record: the parameter, and the slope of the loss along it.
export const VALUE = 0;
export const SLOPE = 1;
/** A change in it that counts as large; 0 holds it still. */
export const UNIT = 2;
/** A linear model multiplies it by (feature − CENTRE) · SHRINK. */
export const CENTRE = 3;
export const SHRINK = 4;
/** The weight of its penalty. */
export const LAMBDA = 5;
/** These four are the rule's own, and start at 0. */
export const OWN = 6;
// In a sweep they are its value in the first cell, and its change from cell to cell and from line to line.
export const ORIGIN = OWN;
export const PER_CELL = OWN + 1;
export const PER_LINE = OWN + 2;
/** A polynomial's feature is the one before times (x − NODE), so with every node at 0 they are the powers. */
export const NODE = OWN + 4;

// The first two records, as the kernels for a line name them.
export const W = FIRST + VALUE;
export const DW = FIRST + SLOPE;
export const UNIT_W = FIRST + UNIT;
export const CELL_W = FIRST + PER_CELL;
export const B = W + RECORD;
export const DB = DW + RECORD;
export const UNIT_B = UNIT_W + RECORD;
export const CELL_B = CELL_W + RECORD;

// The forms of a problem. The first three are linear in their parameters, and end in the intercept.
/** One feature, scaled beforehand. */
export const LINE = 0;
export const COLUMNS = 1;
export const POWERS = 2;
export const FORMULA = 3;
/** A formula that is its own loss. */
export const LANDSCAPE = 4;

// What a rule or a descent reports.
export const STEPPED = 0;
export const PROBING = 1;
export const NOT_FINITE = 2;
export const SINGULAR = 3;
export const UNBOUNDED = 4;

// Interval arithmetic on a formula. Samples cannot show what lies between them, but this can.
import * as op from '../../../assembly/program.js';
import type { Term } from '../formula/graph.js';
import type { Range } from '../types.js';

/** What holds of a term all over a box, along one direction in which the box is 2 long. */
export interface Bounds {
  /** NaN where it may be undefined. */
  lo: number;
  hi: number;
  /** The most that its derivative can be, and its logarithm's. The second is finite only if it keeps its sign. */
  slope: number;
  growth: number;
  /** No feature of it is narrower than those of a polynomial of about this degree. Infinite at a pole or a corner. */
  degree: number;
  /** Whether, for each point and line, it only rises or only falls. */
  isMonotone: boolean;
}

const sizeOf = ({ lo, hi }: Pick<Bounds, 'lo' | 'hi'>) => Math.max(-lo, hi);

/** Each of `slope` and `growth` limits the other. */
function bounded(
  lo: number,
  hi: number,
  slope: number,
  growth: number,
  degree: number,
  isMonotone = false,
): Bounds {
  if (slope === 0 || growth === 0)
    return { lo, hi, slope: 0, growth: 0, degree: 0, isMonotone: true };
  const [least, most] = [Math.max(lo, -hi, 0), sizeOf({ lo, hi })];
  if (growth * most < slope) slope = growth * most;
  if (slope / least < growth) growth = slope / least;
  return { lo, hi, slope, growth, degree, isMonotone };
}

/** Of a sum, a product or a maximum. */
const staysMonotone = (a: Bounds, b: Bounds): boolean =>
  a.isMonotone && b.isMonotone && (a.degree === 0 || b.degree === 0);

const negated = (a: Bounds): Bounds => ({ ...a, lo: -a.hi, hi: -a.lo });

function sum(a: Bounds, b: Bounds): Bounds {
  const mayCancel = !((a.lo >= 0 && b.lo >= 0) || (a.hi <= 0 && b.hi <= 0));
  const growth = mayCancel ? Infinity : Math.max(a.growth, b.growth);
  return bounded(
    a.lo + b.lo,
    a.hi + b.hi,
    a.slope + b.slope,
    growth,
    Math.max(a.degree, b.degree),
    staysMonotone(a, b),
  );
}

function product(a: Bounds, b: Bounds): Bounds {
  const corners = [a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi];
  const lo = Math.max(Math.min(...corners), a === b ? 0 : -Infinity);
  const slope = (a.slope ? a.slope * sizeOf(b) : 0) + (b.slope ? b.slope * sizeOf(a) : 0);
  return bounded(
    lo,
    Math.max(...corners),
    slope,
    a.growth + b.growth,
    a.degree + b.degree,
    staysMonotone(a, b),
  );
}

function apply(operation: number, a: Bounds, b: Bounds): Bounds {
  const { lo, hi, slope, growth, degree } = a;
  /** A rising function, with features about 1 wide in the argument or, near a singularity at 0, in its logarithm. */
  const rising = (f: (x: number) => number, pace: number, itsSlope: number, itsGrowth = Infinity) =>
    bounded(f(lo), f(hi), itsSlope, itsGrowth, degree + pace, a.isMonotone);
  switch (operation) {
    case op.ADD:
      return sum(a, b);
    case op.SUBTRACT:
      return sum(a, negated(b));
    case op.MULTIPLY:
    case op.CHAIN:
      return product(a, b);
    case op.DIVIDE: {
      const one = b.lo > 0 || b.hi < 0 ? 1 : NaN;
      return product(
        a,
        bounded(
          one / b.hi,
          one / b.lo,
          Infinity,
          b.growth,
          b.degree + b.growth,
          b.isMonotone && b.growth < Infinity,
        ),
      );
    }
    case op.EXP:
      return rising(Math.exp, slope, Infinity, slope);
    case op.LOG:
      return rising(Math.log, growth, growth);
    case op.ROOT:
      return rising(Math.sqrt, growth, Infinity, growth / 2);
    // These two have complex poles at iπ/2 and i.
    case op.TANH:
      return rising(Math.tanh, 2 * slope, slope);
    case op.ARCTANGENT:
      return rising(Math.atan, 3 * slope, slope);
    case op.SIGN:
      return rising(Math.sign, Infinity, growth < Infinity ? 0 : Infinity);
    case op.SINE: {
      const one = hi - lo < Infinity ? 1 : NaN;
      return bounded(-one, one, slope, Infinity, degree + slope);
    }
    case op.MAXIMUM: {
      const hasCorner = !(sum(a, negated(b)).growth < Infinity);
      const most = (key: Exclude<keyof Bounds, 'isMonotone'>) => Math.max(a[key], b[key]);
      return bounded(
        most('lo'),
        most('hi'),
        most('slope'),
        most('growth'),
        hasCorner ? Infinity : most('degree'),
        staysMonotone(a, b),
      );
    }
  }
  return bounded(NaN, NaN, Infinity, Infinity, Infinity);
}

/**
 * The bounds of the last of some terms, each of which comes after its operands. `box` has the range
 * of each parameter and then of each feature, and `direction` the derivative of each parameter.
 */
export function boundsOf(
  terms: readonly Term[],
  box: readonly Range[],
  direction: readonly number[],
): Bounds {
  const known: Bounds[] = [];
  for (const { id, operation, operands, variable, constant } of terms) {
    if (operands) known[id] = apply(operation!, known[operands[0].id], known[operands[1].id]);
    else if (variable === undefined) known[id] = bounded(constant!, constant!, 0, 0, 0);
    else
      known[id] = bounded(...box[variable], Math.abs(direction[variable] ?? 0), Infinity, 1, true);
  }
  return known[terms.at(-1)!.id];
}

import * as op from '../../../assembly/program.js';

/** Stands for x among the parameters' places. */
export const X = -1;

/** A value in a formula. Equal values are one object, so that each is worked out once. */
export interface Term {
  id: number;
  /** The parameters that it depends on, by their places, and `X` if it depends on x. */
  uses: ReadonlySet<number>;
  constant?: number;
  /** For a variable: its place among the parameters, then the features. */
  variable?: number;
  operation?: number;
  operands?: [Term, Term];
  /** Its derivative by the parameter at a place. Lazy, as most derivatives need none of their own. */
  by(parameter: number): Term;
}

type Derivative = (da: Term, db: Term, self: Term) => Term;

/** The arithmetic of terms, with the derivative of each operation. */
export function algebra(parameters: readonly string[], features: readonly string[]) {
  const known = new Map<string, Term>();
  function intern(
    key: string,
    parts: Omit<Term, 'id' | 'by'>,
    derive: (parameter: number, self: Term) => Term,
  ): Term {
    const derivatives: Term[] = [];
    const term: Term = known.get(key) ?? {
      ...parts,
      id: known.size,
      by: (parameter) =>
        (derivatives[parameter] ??= parts.uses.has(parameter) ? derive(parameter, term) : zero),
    };
    known.set(key, term);
    return term;
  }
  const number = (constant: number): Term =>
    intern(`${constant}`, { uses: new Set(), constant }, () => zero);
  const variable = (place: number) =>
    intern(
      `variable ${place}`,
      { uses: new Set([place < parameters.length ? place : X]), variable: place },
      () => one,
    );
  const zero = number(0),
    one = number(1);
  function apply(operation: number, a: Term, b: Term, derive: Derivative): Term {
    // Arithmetic on numbers is done now, so that a whole exponent is seen to be one.
    const [p, q] = [a.constant!, b.constant!];
    if (p !== undefined && q !== undefined && operation <= op.DIVIDE)
      return number([p + q, p - q, p * q, p / q][operation]);
    return intern(
      `${operation} ${a.id} ${b.id}`,
      { uses: new Set([...a.uses, ...b.uses]), operation, operands: [a, b] },
      (parameter, self) => derive(a.by(parameter), b.by(parameter), self),
    );
  }

  const add = (a: Term, b: Term): Term =>
    a === zero ? b : b === zero ? a : apply(op.ADD, a, b, add);
  const subtract = (a: Term, b: Term): Term =>
    b === zero ? a : (a === zero && opposite(b)) || apply(op.SUBTRACT, a, b, subtract);
  const negate = (a: Term) => subtract(zero, a);
  /** What a term is the negative of, if it plainly is. */
  const opposite = ({ constant, operation, operands }: Term) =>
    constant === -1 ? one : operation === op.SUBTRACT && operands![0] === zero && operands![1];
  const multiply = (a: Term, b: Term): Term =>
    a === one
      ? b
      : b === one
        ? a
        : apply(op.MULTIPLY, a, b, (da, db) =>
            a === b ? times(add(a, a), da) : add(times(b, da), times(a, db)),
          );
  const divide = (a: Term, b: Term): Term =>
    apply(op.DIVIDE, a, b, (da, db, self) =>
      // Every derivative shares the one division.
      times(divide(one, b), subtract(da, db === zero ? zero : chain(db, self))),
    );
  /** A factor times a derivative, which is often plainly 0. `chain` is for factors that may be infinite. */
  function times(factor: Term, change: Term): Term {
    const other = opposite(change);
    if (!other) return change === zero ? zero : multiply(factor, change);
    // A sign moves outwards, to where it cancels or costs nothing for each point.
    return factor.uses.has(X) ? negate(multiply(factor, other)) : multiply(negate(factor), other);
  }
  function chain(factor: Term, change: Term): Term {
    if (change === zero || change === one) return change === one ? factor : zero;
    const other = opposite(factor);
    if (other) return negate(chain(other, change));
    if (factor === one) return change;
    return apply(op.CHAIN, factor, change, (da, db) => add(chain(da, change), chain(factor, db)));
  }

  const exp = (a: Term) => apply(op.EXP, a, zero, (da, _, self) => chain(da, self));
  const log = (a: Term) => apply(op.LOG, a, zero, (da) => divide(da, a));
  const sqrt = (a: Term) =>
    apply(op.ROOT, a, zero, (da, _, self) => chain(divide(number(0.5), self), da));
  const sign = (a: Term) => apply(op.SIGN, a, zero, () => zero);
  const sin = (a: Term): Term => apply(op.SINE, a, zero, (da) => times(cos(a), da));
  const cos = (a: Term): Term => apply(op.SINE, a, number(0.5), (da) => negate(times(sin(a), da)));
  const tanh = (a: Term) =>
    apply(op.TANH, a, zero, (da, _, self) => times(subtract(one, multiply(self, self)), da));
  /** At a tie, the slope is halfway between the two. */
  const max = (a: Term, b: Term) =>
    apply(op.MAXIMUM, a, b, (da, db) => {
      const share = multiply(number(0.5), add(one, sign(subtract(a, b))));
      return add(chain(da, share), chain(db, subtract(one, share)));
    });
  function power(a: Term, b: Term): Term {
    const n = b.constant ?? NaN;
    if (a.constant === Math.E) return exp(b);
    if (n === 0.5) return sqrt(a);
    // Squaring keeps the sign of a negative base; higher powers overflow anyway.
    if (Number.isInteger(n) && Math.abs(n) <= 1024) {
      if (n < 0) return divide(one, power(a, number(-n)));
      const half = n > 1 ? power(a, number(n >> 1)) : one;
      return multiply(multiply(half, half), n & 1 ? a : one);
    }
    return exp(chain(log(a), b));
  }

  const values: Record<string, Term> = {
    ...Object.fromEntries(
      [...parameters, ...features].map((name, place) => [name, variable(place)]),
    ),
    pi: number(Math.PI),
    e: number(Math.E),
  };
  const operators: Record<string, (a: Term, b: Term) => Term> = {
    '+': add,
    '-': subtract,
    '*': multiply,
    '/': divide,
    '^': power,
  };
  const functions: Record<string, (...terms: Term[]) => Term> = {
    exp,
    log,
    sqrt,
    abs: (a) => multiply(sign(a), a),
    sin,
    cos,
    tan: (a) => divide(sin(a), cos(a)),
    tanh,
    atan: (a) => apply(op.ARCTANGENT, a, zero, (da) => divide(da, add(one, multiply(a, a)))),
    sigmoid: (a) => divide(one, add(one, exp(negate(a)))),
    relu: (a) => max(a, zero),
    min: (...terms) => negate(terms.map(negate).reduce(max)),
    max: (...terms) => terms.reduce(max),
  };
  return { number, negate, values, operators, functions };
}

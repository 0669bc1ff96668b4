// The derivative of a model's formula, written out from the engine's own terms.
import * as op from '../../assembly/program.js';
import type { Term } from '../engine/formula/graph.js';
import { parse } from '../engine/formula/parse.js';
import { subscripted } from '../scene/notation.js';
import { featureNames } from './model.js';
import type { Context } from './question.js';

/** Text, and how tightly it holds together: as a sum, a product, or a single value. */
type Written = [text: string, binding: number];
const [sum, product, single] = [0, 1, 2];

/** Nobody would read a longer one, and a term that is used twice doubles the length at each level. */
const longest = 400;

const calls: Record<number, string> = {
  [op.EXP]: 'exp',
  [op.LOG]: 'ln',
  [op.ROOT]: 'sqrt',
  [op.SIGN]: 'sign',
  [op.TANH]: 'tanh',
  [op.ARCTANGENT]: 'atan',
};

/** ∂ŷ/∂`name` as a factor, unless it is too long to write. */
export function writtenDerivative(context: Context, name: string): string | undefined {
  const { formula, names, symbols } = context;
  const features = featureNames(context);
  const variables = [...names.map((name) => symbols.of[name]), ...features.map(subscripted)];
  const known = new Map<Term, Written>();
  const within = (term: Term, least: number): string => {
    if (!known.has(term)) known.set(term, write(term));
    const [text, binding] = known.get(term)!;
    return (binding < least ? `(${text})` : text).slice(0, longest + 1);
  };
  function write({ constant, variable, operation, operands }: Term): Written {
    if (variable !== undefined) return [variables[variable], single];
    if (constant === Math.PI) return ['π', single];
    if (constant !== undefined)
      return [`${+constant.toPrecision(12)}`.replace(/^-/, '−'), constant < 0 ? sum : single];
    const [a, b] = operands!;
    switch (operation) {
      case op.ADD:
        return [`${within(a, sum)} + ${within(b, product)}`, sum];
      case op.SUBTRACT:
        return [`${a.constant === 0 ? '−' : `${within(a, sum)} − `}${within(b, product)}`, sum];
      case op.MULTIPLY:
      case op.CHAIN:
        if (a === b) return [`${within(a, single)}²`, product];
        return [`${within(a, product)}·${within(b, product)}`, product];
      case op.DIVIDE:
        return [`(${within(a, product)} / ${within(b, single)})`, single];
      case op.MAXIMUM:
        return [`max(${within(a, sum)}, ${within(b, sum)})`, single];
      default:
        return [`${calls[operation!] ?? (b.constant ? 'cos' : 'sin')}(${within(a, sum)})`, single];
    }
  }
  const text = within(parse(formula!, names, features).by(names.indexOf(name)), product);
  return text.length > longest ? undefined : text;
}

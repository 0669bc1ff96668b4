// Dimensional analysis: how large each parameter must be for the formula to do anything on the data.
import * as op from '../../../assembly/program.js';
import { X, type Term } from './graph.js';

const isSum = ({ operation }: Term): boolean =>
  operation === op.ADD || operation === op.SUBTRACT || operation === op.MAXIMUM;
const isProduct = ({ operation }: Term): boolean =>
  operation === op.MULTIPLY || operation === op.CHAIN;

/**
 * The size of each parameter, where each feature changes by about its `sizesOfX` and the formula's value is about
 * `sizeOfY`. The terms of a sum are alike in size, and the argument of exp, sin and the like is near 1.
 */
export function scalesOf(
  formula: Term,
  count: number,
  sizesOfX: readonly number[],
  sizeOfY: number,
): number[] {
  const scales = new Map(sizesOfX.map((size, feature) => [count + feature, size]));
  const sizes = new Map<Term, number>();
  const visited = new Set<Term>();

  /** NaN while that depends on a parameter with no scale yet. */
  function sizeOf(term: Term): number {
    if (!sizes.has(term)) sizes.set(term, measure(term));
    return sizes.get(term)!;
  }

  function measure(term: Term): number {
    if (!term.operands)
      return term.uses.size ? (scales.get(term.variable!) ?? NaN) : Math.abs(term.constant!);
    const [a, b] = term.operands;
    // In x − 2000, it is x that sets the scale.
    if (isSum(term)) return (b.uses.has(X) && sizeOf(b)) || sizeOf(a) || sizeOf(b) || NaN;
    if (isProduct(term)) return sizeOf(a) * sizeOf(b);
    if (term.operation === op.DIVIDE) return sizeOf(a) / sizeOf(b);
    return term.operation === op.ROOT ? Math.sqrt(sizeOf(a)) : 1;
  }

  function expect(term: Term, wanted: number): void {
    if (visited.has(term) || !term.uses.size) return;
    visited.add(term);
    if (!term.operands) {
      const [place] = term.uses;
      if (place !== X) scales.set(place, wanted);
      return sizes.clear();
    }
    const [a, b] = term.operands;
    if (isSum(term)) {
      const size = sizeOf(term) || wanted;
      expect(a, size);
      expect(b, size);
    } else if (isProduct(term) && a === b) expect(a, Math.sqrt(wanted));
    else if (isProduct(term)) {
      // The factor whose size is open goes first, since the other may hold it too, as in abs(w).
      const [open, other] = sizeOf(a) ? [b, a] : [a, b];
      expect(open, wanted / (sizeOf(other) || 1));
      expect(other, wanted / (sizeOf(open) || 1));
    } else if (term.operation === op.DIVIDE) {
      expect(b, sizeOf(a) / wanted || 1);
      expect(a, wanted * (sizeOf(b) || 1));
    } else expect(a, term.operation === op.ROOT ? wanted ** 2 : 1);
  }

  expect(formula, sizeOfY);
  return Array.from({ length: count }, (_, place) => scales.get(place) ?? 1).map((scale) =>
    scale > 0 && scale < Infinity ? scale : 1,
  );
}

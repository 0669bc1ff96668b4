// What a formula's shape tells a search about it.
import * as op from '../../../assembly/program.js';
import { X, type Term } from './graph.js';

export interface Structure {
  /** It has abs, min or max of a parameter, so its loss has corners. */
  hasCorners: boolean;
  /** The parameters along which it is straight but for one corner. */
  bent: ReadonlySet<number>;
  /** The parameters within a sine or cosine, each with its angle. */
  periodic: ReadonlyMap<number, Term>;
  /** Parameters that slide a term in x, such as b in x − b or in w·x + b, each with that term. */
  offsets: ReadonlyMap<number, Term>;
  /** Those of some parameters in which it is linear, all at once. */
  linearAmong(places: readonly number[]): number[];
  /** Whether all its second derivatives are constants. */
  isQuadratic(): boolean;
}

const hasParameter = ({ uses }: Term): boolean => uses.size > +uses.has(X);

export function structureOf(formula: Term, terms: Iterable<Term>): Structure {
  const periodic = new Map<number, Term>();
  const offsets = new Map<number, Term>();
  const corners: Term[] = [];
  for (const term of terms) {
    const { operation, uses } = term;
    if (operation === op.SINE) for (const place of uses) periodic.set(place, term.operands![0]);
    if (operation === op.SIGN || operation === op.MAXIMUM) corners.push(term);
    if (!uses.has(X) || (operation !== op.ADD && operation !== op.SUBTRACT)) continue;
    const slides = (place: number) =>
      place !== X &&
      !offsets.has(place) &&
      !term.by(place).uses.has(X) &&
      !term.by(place).uses.has(place);
    const place = [...uses].find(slides);
    if (place !== undefined) offsets.set(place, term);
  }
  const isBent = (place: number) =>
    place !== X &&
    corners.filter(({ uses }) => uses.has(place)).length === 1 &&
    !variesWith(formula.by(place), place);
  return {
    hasCorners: corners.some(hasParameter),
    bent: new Set([...formula.uses].filter(isBent)),
    periodic,
    offsets,
    linearAmong: (places) => linearAmong(formula, places),
    isQuadratic: () => isQuadratic(formula),
  };
}

/** Whether a term changes with a parameter in any other way than by a sign's jump. */
function variesWith(whole: Term, place: number): boolean {
  const reached = new Set([whole]);
  for (const { uses, operation, operands } of reached) {
    if (!uses.has(place) || operation === op.SIGN) continue;
    if (!operands) return true;
    for (const operand of operands) reached.add(operand);
  }
  return false;
}

function linearAmong(formula: Term, places: readonly number[]): number[] {
  const linear: number[] = [];
  for (const place of places) {
    const { uses } = formula.by(place);
    if (![place, ...linear].some((other) => uses.has(other))) linear.push(place);
  }
  return linear;
}

const isQuadratic = (formula: Term): boolean =>
  [...formula.uses].every((one) =>
    [...formula.uses].every((other) => !formula.by(one).by(other).uses.size),
  );

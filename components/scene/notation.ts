import { hasAttribute, perName } from './parameters.js';

/** A `letter` names every parameter of a linear model, numbered from the intercept's 0. */
const notations = {
  wb: { letter: '', output: 'ŷ', loss: 'L', count: 'n', rate: 'η' },
  theta: { letter: 'θ', output: 'h', loss: 'J', count: 'm', rate: 'α' },
  beta: { letter: 'β', output: 'ŷ', loss: 'L', count: 'n', rate: 'η' },
} as const;

export type Notation = keyof typeof notations;
export const notationNames = Object.keys(notations) as Notation[];

/** What `symbols` may rename beside the parameters. */
export const otherSymbols = ['output', 'loss', 'count', 'rate'] as const;

export interface Symbols extends Record<(typeof otherSymbols)[number], string> {
  /** Each parameter's symbol. */
  of: Readonly<Record<string, string>>;
  /** The parameters in the order in which they are listed. */
  order: readonly string[];
}

/** Lowers the digits at the end of a name: w1 becomes w₁. */
export const subscripted = (name: string): string =>
  name.replace(/_?(\d)(?=\d*$)/g, (_, digit: string) => '₀₁₂₃₄₅₆₇₈₉'[+digit]);

/** The symbols of a model with these parameters. The page's own for `w` serves `w1`, `w2` and so on too. */
export function symbolsFor(
  names: readonly string[],
  notation: Notation,
  own: Readonly<Record<string, string>> = {},
): Symbols {
  const { letter, ...usual } = notations[notation];
  const given = (name: string) => (Object.hasOwn(own, name) ? own[name] : undefined);
  const isNumbered = (name: string) => /^w\d+$/.test(name);
  const isLettered = !!letter && names.every((name) => hasAttribute(name) || isNumbered(name));
  const of = perName(names, (name) => {
    const base = given('w')?.replace(/[₀-₉]+$/, '');
    if (base && isNumbered(name)) return given(name) ?? subscripted(base + name.slice(1));
    const lettered = letter + (name === 'b' ? 0 : name.slice(1) || 1);
    return given(name) ?? subscripted(isLettered ? lettered : name);
  });
  const others = perName(otherSymbols, (name) => given(name) ?? usual[name as keyof typeof usual]);
  const order = isLettered ? [...names].sort((p, q) => +(q === 'b') - +(p === 'b')) : names;
  return { ...others, of, order } as Symbols;
}

/** A formula as it is read rather than typed, with each name's symbol in its place. */
export const typeset = (formula: string, symbols: Readonly<Record<string, string>>): string =>
  formula
    .replace(/\s*\*\s*/g, '·')
    .replace(/(?<!\de)-/g, '−')
    .replace(/\s*\^\s*2(?![\d.^])/g, '²')
    .replace(/\bpi\b/g, 'π')
    .replace(/\b[a-z]\w*/gi, (name) =>
      Object.hasOwn(symbols, name) ? symbols[name] : name.replace(/^x\d+$/, subscripted),
    );

// A quantity is a formula over the numbers of a problem, such as `2*best.w` or `predict(3) - mean.y`.
import { limits, numbered } from '../engine/names.js';
import { formula as formulaText } from '../text/en/formula.js';
import { writingText } from '../text/en/writing.js';
import { errorsFrom } from '../text/error.js';

export const writingError = errorsFrom({ ...writingText, ...formulaText });

const lone = ['loss', 'step', 'rate', 'maxRate', 'lambda', 'degree', 'n', 'r2'] as const;

/**
 * `best.w` is of the kind `best`, `test.loss` of the kind `test`, and `w` of the kind `parameter`.
 * `best.predict(x)`, `best.test.loss` and the like are `fitted`: the kind that is their `name`, at the best fit.
 */
export type Kind =
  | (typeof lone)[number]
  | 'parameter'
  | 'best'
  | 'gradient'
  | 'next'
  | 'test'
  | 'training'
  | 'scaled'
  | 'mean'
  | 'predict'
  | 'fitted';

/** One of a problem's numbers. */
export interface Term {
  readonly kind: Kind;
  /** What follows the dot, or a parameter's own name. */
  readonly name: string;
  /** As it was written. */
  readonly text: string;
  /** What `predict` has in its brackets. */
  readonly inputs: readonly Quantity[];
}

export interface Quantity {
  readonly text: string;
  /** The same formula with a plain name for each term, of the same length so that errors keep their places. */
  readonly formula: string;
  /** By their names in `formula`. */
  readonly terms: ReadonlyMap<string, Term>;
  /** Its only term, where it has no arithmetic. */
  readonly plain?: Term;
}

/** What may follow each dot. */
const dotted = (names: readonly string[], features: number): Partial<Record<Kind, string[]>> => ({
  best: [...names, 'loss', 'test.loss', 'training.loss', ...names.map((name) => `scaled.${name}`)],
  scaled: [...names],
  gradient: [...names],
  next: [...names],
  test: ['loss'],
  training: ['loss'],
  mean: [...(features > 1 ? numbered('x', features) : []), 'x', 'y'],
});

/** Every term of a problem with these parameters, but for `predict(…)`. */
export const termNames = (names: readonly string[], features = 1): string[] => [
  ...new Set([
    ...names,
    ...lone,
    ...Object.entries(dotted(names, features)).flatMap(([kind, parts]) =>
      parts.map((part) => `${kind}.${part}`),
    ),
  ]),
];

/** The texts between the commas of the bracket that opens at `from`, and where it ends. */
function bracketAt(text: string, from: number): { parts: string[]; end: number } | undefined {
  const parts = [''];
  for (let at = from + 1, depth = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === ')' && !depth) return { parts, end: at + 1 };
    depth += +(sign === '(') - +(sign === ')');
    if (sign === ',' && !depth) parts.push('');
    else parts[parts.length - 1] += sign;
  }
}

/** Finds the terms, and throws at one that the problem lacks. The engine checks the arithmetic. */
export function parseQuantity(given: string, names: readonly string[], features = 1): Quantity {
  const text = given.trim();
  if (text.length > limits.formula)
    throw writingError('formula-over-limit', { length: text.length, limit: limits.formula });
  const known = termNames(names, features);
  const terms = new Map<string, Term>();
  let formula = '';
  // A number is matched too, so that the e of 1e-3 is not taken for a name.
  const words = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|([a-z_][\w.]*)(\s*\()?/gi;
  for (let match; (match = words.exec(text));) {
    const [, word, opens] = match;
    const predicts = word === 'predict' || word === 'best.predict';
    if (!word || (!known.includes(word) && !predicts && opens)) continue;
    let term: Term;
    if (known.includes(word)) {
      const [kind, name = '', part] = names.includes(word) ? ['parameter', word] : word.split('.');
      term = {
        kind: part ? 'fitted' : (kind as Kind),
        name,
        text: word,
        inputs: [],
      };
    } else if (predicts) {
      const bracket = opens ? bracketAt(text, words.lastIndex - 1) : undefined;
      if (bracket?.parts.length !== features || !bracket.parts.every((part) => part.trim()))
        throw writingError('quantity-predict', { formula: text, count: features });
      const inputs = bracket.parts.map((part) => parseQuantity(part, names, features));
      const [kind, name] = word === 'predict' ? [word, ''] : ['fitted', 'predict'];
      term = { kind: kind as Kind, name, text: text.slice(match.index, bracket.end), inputs };
    } else if (word === 'pi' || word === 'e') continue;
    else {
      const allowed = [...known, 'predict(x)', 'best.predict(x)'].join(', ');
      throw writingError('quantity-unknown', { formula: text, name: word, allowed });
    }
    // No parameter's name begins with an underscore.
    const key = word === term.text && !word.includes('.') ? word : `_${terms.size}`;
    terms.set(key, term);
    formula += text.slice(formula.length, match.index) + key.padEnd(term.text.length);
    words.lastIndex = formula.length;
  }
  formula += text.slice(formula.length);
  const plain = [...terms.values()].find((term) => term.text === text);
  return { text, formula, terms, plain };
}

/** Every term that it depends on, those inside `predict(…)` too. */
export const termsIn = ({ terms }: Quantity): Term[] =>
  [...terms.values()].flatMap((term) => [term, ...term.inputs.flatMap(termsIn)]);

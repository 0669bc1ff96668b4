// A formula as a student writes it, such as 2x(θ₁x + θ₀ − y), in the engine's spelling.
import { limits } from '../engine/names.js';
import { superscripts } from '../text/numbers.js';
import { taskError } from './question.js';

const functions = 'exp log ln sqrt abs sin cos tan tanh atan sigmoid relu min max sign'.split(' ');

/** The engine's names for ŷ and e, which the givens define. */
export const givenNames = { output: 'y_hat', error: 'y_error' };

const greek: Record<string, string> = { θ: 'theta', β: 'beta', φ: 'phi', λ: 'lambda', δ: 'delta' };

/** One spelling for θ₁, θ1, theta1 and theta_1. */
const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[θβφλδ]/g, (letter) => greek[letter])
    .replace(/_(?=\d)/g, '');

/** A run of letters as known words, the longest first: `wx` is w and x. */
function wordsIn(run: string, known: string[]): string[] | undefined {
  // The words that make up the run from each place on.
  const rests: (string[] | undefined)[] = [];
  rests[run.length] = [];
  for (let at = run.length - 1; at >= 0; at--) {
    const word = known.find((word) => run.startsWith(word, at) && rests[at + word.length]);
    rests[at] = word ? [word, ...rests[at + word.length]!] : undefined;
  }
  return rests[0];
}

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\d_]*|\*\*|\S/giu;

/**
 * `spellings` has each way to write a name that may be used, beside `givenNames`. Products need no sign, any brackets
 * will do, and so will bars for an absolute value. What is still wrong is left for the engine to name.
 */
export function readFormula(typed: string, spellings: [written: string, name: string][]): string {
  if (typed.length > limits.formula) throw taskError('task-unreadable');
  const names = new Map(spellings.map(([written, name]) => [plain(written), name]));
  const known = [...names.keys(), ...functions, 'pi', 'π', 'e'].sort((p, q) => q.length - p.length);
  const allowed = [...new Set(names.values())].filter((name) => name !== givenNames.output);
  const unknown = (name: string) =>
    taskError('task-unknown-name', { name, allowed: allowed.join(', ') });
  const text = typed
    .replace(
      /[⁰¹²³⁴-⁹]+/g,
      (power) => `^${[...power].map((d) => superscripts.indexOf(d)).join('')} `,
    )
    .replace(/\p{No}/gu, (sign) => (sign.normalize('NFKC').includes('⁄') ? `(${sign})` : sign));
  const tokens = (plain(text).replace(/⁄/g, '/').replace(/–/g, '-').match(TOKEN) ?? []).flatMap(
    (token) => {
      if (!/^[\p{L}_]/u.test(token)) return [token];
      const words = wordsIn(token, known) ?? wordsIn(token.toLowerCase(), known);
      if (!words) throw unknown(token);
      return words;
    },
  );
  /** For each open bracket, the sign that closes it and what to write then. */
  const open: [sign: string, written: string][] = [];
  let [formula, hasValue] = ['', false];
  tokens.forEach((token, index) => {
    const isName = names.has(token);
    // The givens write e for the error. It is Euler's number only under a power other than 2.
    const isEulers = /\^|\*\*/.test(tokens[index + 1] ?? '') && tokens[index + 2] !== '2';
    const isError = token === 'e' && !isName && !isEulers;
    const closes = /[)\]}]/.test(token) || (token === '|' && hasValue && open.at(-1)?.[0] === '|');
    const opens = !closes && /[([{|]/.test(token);
    const isFunction = !isName && functions.includes(token);
    const isValue = !isFunction && /^[\p{L}\d._]/u.test(token);
    // Two numbers in a row are a mistake rather than a product.
    const isProduct =
      opens || isFunction || (isValue && !/^[\d.]+ [\d.]/.test(`${tokens[index - 1]} ${token}`));
    if (hasValue && isProduct) formula += '*';
    // The engine has no sign, but any value that is not 0 is made huge and cut down to 1.
    if (opens) open.push([token, tokens[index - 1] === 'sign' ? ')*1e300))' : ')']);
    if (closes) formula += open.pop()?.[1] ?? ')';
    else if (opens) formula += token === '|' ? 'abs(' : '(';
    else if (isFunction && token === 'sign') formula += 'max(-1,min(1,';
    else formula += ` ${isError ? givenNames.error : (names.get(token) ?? token)}`;
    hasValue = closes || isValue;
  });
  return formula;
}

import { formula as text } from '../../text/en/formula.js';
import { addSentence, errorsFrom } from '../../text/error.js';
import { limits } from '../checks.js';

const fail = errorsFrom(text);

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[a-z_]\w*|\*\*|\S/giu;

/** Other ways that people write or paste the same thing. */
const spellings = new Map(
  Object.entries({ '**': '^', '−': '-', '×': '*', '·': '*', '÷': '/', π: 'pi', ln: 'log' }),
);

/**
 * Names the first mistake in a formula, with its place and a hint, which the parser's own errors
 * and tree do not give. Returns the formula in its plain spelling.
 */
export function checked(
  formula: string,
  values: string[],
  functions: string[],
  hasParameters: boolean,
): string {
  if (formula.length > limits.formula)
    throw fail('formula-over-limit', { length: formula.length, limit: limits.formula });
  const tokens = Array.from(formula.matchAll(TOKEN), (match) => ({
    name: spellings.get(match[0]) ?? match[0],
    position: match.index + 1,
  }));
  if (!tokens.length) throw fail('formula-empty');
  type Token = (typeof tokens)[number];
  const mistake = (code: keyof typeof text, token: Token) =>
    fail(code, { formula, ...token, allowed: [...values, ...functions].join(', ') });
  const takesMany = (call: Token) => call.name === 'min' || call.name === 'max';
  const misuse = (call: Token) =>
    mistake(takesMany(call) ? 'formula-two-arguments' : 'formula-one-argument', call);
  const unknown = (token: Token, next?: Token) => {
    const error = mistake('formula-unknown-name', token);
    const mayBeParameter = hasParameters && next?.name !== '(' && !/^x\d*$/.test(token.name);
    return mayBeParameter ? addSentence(error, mistake('formula-new-parameter', token)) : error;
  };

  const open: { bracket: Token; call?: Token; commas: number }[] = [];
  let wantsValue = true;
  tokens.forEach((token, index) => {
    const { name } = token;
    const isValue = /^\.?\d/.test(name) || values.includes(name);
    const isFunction = functions.includes(name);
    const group = open.at(-1);
    if (isValue || isFunction || name === '(' || /^[a-z_]/i.test(name)) {
      if (!wantsValue) throw mistake('formula-missing-operator', token);
      if (isValue) wantsValue = false;
      else if (name === '(') {
        const before = tokens[index - 1];
        open.push({
          bracket: token,
          call: functions.includes(before?.name) ? before : undefined,
          commas: 0,
        });
      } else if (!isFunction) throw unknown(token, tokens[index + 1]);
      else if (tokens[index + 1]?.name !== '(') throw misuse(token);
    } else if (!'+-*/^)'.includes(name) && !(name === ',' && group?.call)) {
      throw mistake('formula-unknown-character', token);
    } else if (wantsValue) {
      if (name !== '-' && name !== '+') throw mistake('formula-missing-value', token);
    } else if (name === ')') {
      if (!group) throw mistake('formula-stray-bracket', token);
      if (group.call && takesMany(group.call) !== group.commas > 0) throw misuse(group.call);
      open.pop();
    } else {
      if (name === ',') group!.commas++;
      wantsValue = true;
    }
  });
  if (wantsValue)
    throw mistake('formula-missing-value', { name: '', position: formula.length + 1 });
  if (open.length) throw mistake('formula-open-bracket', open[0].bracket);
  return tokens.map(({ name }) => name).join(' ');
}

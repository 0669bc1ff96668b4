// Numbers as programs write them. Character codes are written out, as a bundler makes variables of constants.
import type { CodedText } from './coded-text.js';
import { nearestDouble } from './decimal.js';

/** How a plain number is written: a sum of these, or 0 for any other cell. A whole number suits both marks. */
export const SUITS_POINT = 1;
export const SUITS_COMMA = 2;
/** Its mark could also stand between thousands, as in 1,234. */
export const MAY_BE_GROUPED = 4;

/** The power of ten that a cell ends in, as `e-05`, or NaN. */
function exponentIn(codes: Uint8Array, from: number, to: number): number {
  if ((codes[from] | 32) !== 101 /* e */) return NaN;
  const negative = codes[from + 1] === 45;
  let i = from + (negative || codes[from + 1] === 43 /* + */ ? 2 : 1);
  if (i >= to) return NaN;
  let power = 0;
  for (; i < to; i++) {
    const digit = codes[i] - 48;
    if (digit < 0 || digit > 9) return NaN;
    power = power * 10 + digit;
  }
  return negative ? 0 - power : power;
}

/**
 * Reads the cell between `from` and `to` as `Number` would, with either decimal mark, into
 * `values[index]`, and says how it is written.
 */
export function readPlain(
  source: CodedText,
  from: number,
  to: number,
  values: Float64Array,
  index: number,
): number {
  const { codes } = source;
  while (from < to && codes[from] === 32 /* space */) from++;
  const negative = from < to && codes[from] === 45; /* - */
  if (negative) from++;

  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let mark = -1;
  let end = from;
  for (; end < to; end++) {
    const digit = codes[end] - 48;
    if (digit < 0 || digit > 9) {
      if (mark >= 0 || (digit !== -2 /* . */ && digit !== -4) /* , */ || end === to - 1) break;
      mark = end;
    } else if (head < 9e14) {
      // This stays below 2⁵³, and so exact.
      head = head * 10 + digit;
    } else {
      tail = tail * 10 + digit;
      tailDigits++;
    }
  }
  if (end - from === (mark < 0 ? 0 : 1)) return 0;
  const comma = mark >= 0 && codes[mark] === 44;
  const decimals = mark < 0 ? 0 : end - mark - 1;
  let scale = decimals;
  if (end < to) {
    scale -= exponentIn(codes, end, to);
    if (comma || Number.isNaN(scale)) return 0;
  }

  let size = nearestDouble(head, tail, tailDigits, scale);
  if (size < 0) size = Number(source.text.slice(from, to).replace(',', '.'));
  if (size === Infinity) return 0;
  values[index] = negative ? -size : size;
  if (mark < 0) return SUITS_POINT + SUITS_COMMA;
  const grouped =
    decimals === 3 && end === to && mark > from && mark - from <= 3 && codes[from] !== 48;
  return (comma ? SUITS_COMMA : SUITS_POINT) + (grouped ? MAY_BE_GROUPED : 0);
}

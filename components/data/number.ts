/**
 * A cell's value under each of two conventions, NaN where it breaks that one: decimal point and
 * decimal comma for a number, day first and month first for a date. Parsers fill one in place,
 * because they run millions of times.
 */
export class Reading {
  first = NaN;
  second = NaN;
  currency = '';
  unit = '';
}

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF`;
const DECORATED = RegExp(
  String.raw`^([-+(]?) ?(${CURRENCY})? ?([-+(]?)([\d.,](?:[\d.,' ]*[\d.])?)([eE][-+]?\d+)?` +
    String.raw`([-)]?) ?(?:(${CURRENCY})|([%‰]|°?\p{L}{0,4}[²³]?(?:/\p{L}{1,3}[²³]?)?))([-)]?)$`,
  'u',
);

/** Digits with this decimal mark, in groups of three (or India's twos) if grouped at all. */
const convention = (mark: string, group: string): RegExp =>
  RegExp(
    String.raw`^(\d*|[1-9]\d{0,2}([${group}' ])(\d{3}\2)*\d{3}|[1-9]\d?(,\d\d)+,\d{3}(?!,))(${mark}\d*)?$`,
  );
const WITH_POINT = convention('\\.', ',');
const WITH_COMMA = convention(',', '.');

/** Reads a number exactly as `Number` would once its signs and separators were tidied away. */
export function readNumber(cell: string, into: Reading): boolean {
  const { length } = cell;
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  let whole = 0;
  let mark = -1;
  for (let i = start; i < length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= 48 && code <= 57) whole = whole * 10 + (code - 48);
    else if (mark < 0 && (code === 46 || code === 44) && i < length - 1) mark = i;
    else return readDecorated(cell, into);
  }
  if (length === start) return false;
  if (start) whole = -whole;

  const decimals = mark < 0 ? 0 : length - mark - 1;
  const comma = mark >= 0 && cell.charCodeAt(mark) === 44;
  // Up to 15 digits, both operands are exact, so the one division rounds correctly.
  const value =
    length - start <= 15
      ? whole / POWERS_OF_TEN[decimals]
      : Number(comma ? cell.replace(',', '.') : cell);
  const grouped = decimals === 3 && mark > start && mark - start <= 3 && cell[start] !== '0';
  const other = mark < 0 ? value : grouped ? whole : NaN;
  into.first = comma ? other : value;
  into.second = comma ? value : other;
  into.currency = into.unit = '';
  return Number.isFinite(value);
}

/** The slower way, for exponents, grouping, currency, units and accountants' negatives. */
function readDecorated(cell: string, into: Reading): boolean {
  const trimmed = cell.trim();
  if (trimmed !== cell) return readNumber(trimmed, into);
  if (cell.length > 400) return false;
  const tidy = /[^ -~]/.test(cell)
    ? cell
        .replace(/[−–‐‑]/g, '-')
        .replace(/\s/g, ' ')
        .replace(/’/g, "'")
    : cell;
  const match = DECORATED.exec(tidy);
  if (!match) return false;
  const [, outer, before, inner, digits, exponent = '', close, after, unit = '', last] = match;
  const signs = `${outer}${inner}|${close}${last}`;
  const sign = /^\+?\|$/.test(signs) ? '' : /^(-\||\|-|\(\|\))$/.test(signs) ? '-' : '?';
  into.first = WITH_POINT.test(digits)
    ? Number(sign + digits.replace(/[,' ]/g, '') + exponent)
    : NaN;
  into.second = WITH_COMMA.test(digits)
    ? Number(sign + (digits.replace(/[.' ]/g, '').replace(',', '.') || '?') + exponent)
    : NaN;
  // No one groups thousands in front of an exponent.
  if (exponent && /^\d+\.\d+$/.test(digits)) into.second = NaN;
  if (exponent && /^\d+,\d+$/.test(digits)) into.first = NaN;
  into.currency = before ?? after ?? '';
  into.unit = unit;
  return Number.isFinite(into.first) || Number.isFinite(into.second);
}

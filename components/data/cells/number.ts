import { CodedText } from './coded-text.js';
import { MAY_BE_GROUPED, readPlain, SUITS_COMMA, SUITS_POINT } from './plain-number.js';

/**
 * A cell's value under each of two conventions, NaN where it breaks that one: decimal point and
 * decimal comma for a number, day first and month first for a date. Parsers fill one in place,
 * because they run millions of times.
 */
export class CellValue {
  first = NaN;
  second = NaN;
  currency = '';
  unit = '';
  /** Whether a footnote's mark or a statistical flag follows the value. */
  flagged = false;

  /** Says whether the cell has a value under either convention. */
  set(first: number, second: number, currency = '', unit = ''): boolean {
    this.first = first;
    this.second = second;
    this.currency = currency;
    this.unit = unit;
    this.flagged = false;
    return Number.isFinite(first) || Number.isFinite(second);
  }

  /** Takes what `readPlain` found. */
  setPlain(value: number, form: number): boolean {
    const whole = form & MAY_BE_GROUPED ? Math.round(value * 1000) : NaN;
    return this.set(form & SUITS_POINT ? value : whole, form & SUITS_COMMA ? value : whole);
  }
}

/** Says whether a cell holds a value, and puts it in `into`. */
export type Parser = (cell: string, into: CellValue) => boolean;

/** U+0080 is the euro sign of a Windows-1252 file that was taken for Latin-1, as Node 20 does. */
const CURRENCY = String.raw`[A-Z]{0,2}[\p{Sc}\x80]|USD|EUR|GBP|CHF|[SND][EOK]K|PLN|CZK|JPY|CNY|RMB|INR|[AC][UA]D|BRL|ZAR|RUB|TRY|KRW|HUF|MXN|NZD|HKD|(?:[Kk]r|S?Fr|Rs)\.?|Rp|RM|zł|Kč`;
const DECORATED = RegExp(
  String.raw`^([-+(]?) ?(${CURRENCY})? ?([-+(]?)([.,]?\d(?:[\d.,' ]*\d)?\.?)([eE][-+]?\d+)?` +
    String.raw`([-)]?) ?(?:(${CURRENCY})|([%‰]|°?(?:\p{L}{1,8}\.?)?[²³]?(?:/\p{L}{1,3}[²³]?)?))([-)]?)$`,
  'u',
);
/** An accountant's zero. */
const DASH = RegExp(`^(?:(${CURRENCY}) ?-|- ?(${CURRENCY}))$`, 'u');
/** A footnote's mark, or the letters that statistics offices use. None of them scales a value, as k would. */
const FLAG = /(?: ?(?:[*†‡#]+|\([a-fipr]\)|\[[a-z\d]{1,2}\])| (?:b?d?e?p?u?|[cfirszEPR]))$/;

/** A whole part, in groups of three (or India's twos) if grouped at all, and a fraction. */
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:,\d\d)*([,' ])(?:\d{3}\2)*\d{3})(\.\d*)?$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}([.' ])(?:\d{3}\2)*\d{3})(,\d+)?$/;

const coded = new CodedText();
const found = new Float64Array(1);

/** Reads a number exactly as `Number` would once its signs and separators were tidied away. */
export function readNumber(cell: string, into: CellValue): boolean {
  const form = readPlain(coded.fill(cell), 0, cell.length, found, 0);
  if (form) return into.setPlain(found[0], form);
  return !!cell && (readPrice(coded, 0, cell.length, into) || readDecorated(cell, into));
}

/** A spreadsheet's usual way with money, `$1,234.50`. Its cents are exact, so one division rounds correctly. */
export function readPrice(source: CodedText, from: number, to: number, into: CellValue): boolean {
  const point = to - 3;
  if (point < from + 2 || to - from > 19) return false; // Up to 14 digits.
  const { codes } = source;
  const sign = codes[from] === 36 ? '$' : codes[from] > 127 && source.text[from];
  if (sign !== '$' && sign !== '£' && sign !== '€') return false;
  let cents = 0;
  for (let i = from + 1; i < to; i++) {
    const digit = codes[i] - 48;
    // Every fourth character from the point is a comma, and the first is a digit other than 0.
    if (((point - i) & 3) === 0) {
      if (codes[i] !== (i === point ? 46 : 44) || !cents) return false;
    } else if (digit < (cents ? 0 : 1) || digit > 9) return false;
    else cents = cents * 10 + digit;
  }
  return into.set(cents / 100, NaN, sign);
}

/** The slower way, for grouping, currency, units, flags and accountants' habits. */
function readDecorated(cell: string, into: CellValue): boolean {
  // Excel pads the dash that stands for zero to the width of two decimals.
  if (cell === ' -   ') return into.set(0, 0);
  const trimmed = cell.trim();
  if (trimmed !== cell) return readNumber(trimmed, into);
  if (cell.length > 400) return false; // Longer than any double written in full.
  const plain = cell
    .replace(/[^ -~]/g, plainer)
    .replace(/(\D) {2,}| {2,}(?=\D)/g, '$1 ')
    // A dash in place of the cents is no minus sign.
    .replace(/(\d[.,])--?(?!\d)/, (_, whole) => `${whole}00`)
    .replace(/(\d):-$/, '$1')
    .replace(/^(-?)%(\d.*)/, '$1$2%')
    .replace(/(\d) ?[×x·*] ?10\^/, '$1e');
  const unflagged = plain.replace(FLAG, '').replace(/(\d)[EPpr]$/, '$1');
  if (unflagged !== plain) return readAmount(unflagged, into) && (into.flagged = true);
  return readAmount(plain, into);
}

function readAmount(text: string, into: CellValue): boolean {
  const match = DECORATED.exec(text);
  if (!match) {
    const zero = DASH.exec(text);
    return !!zero && into.set(0, 0, zero[1] ?? zero[2]);
  }
  const [, outer, before, inner, digits, exponent = '', close, after, unit = '', last] = match;
  // The dash in 5-year joins two words, and the one in Fr. -.50 stands for no francs.
  if ((unit && close + last === '-') || /(CHF|Fr\.?) ?-\./.test(text)) return false;
  const signs = outer + inner + close + last;
  const sign = signs === '()' ? '-' : signs;

  // No one groups thousands in front of an exponent.
  const point = WITH_POINT.test(digits) && !(exponent && digits.includes(','));
  const comma = WITH_COMMA.test(digits) && !(exponent && digits.includes('.'));
  const value = (plain: string) => Number(sign + plain + exponent);
  return into.set(
    point ? value(digits.replace(/[^\d.]/g, '')) : NaN,
    comma ? value(digits.replace(/[^\d,]/g, '').replace(',', '.')) : NaN,
    before ?? after,
    // "1 hour" and "2 hours" have the same unit.
    unit[3] ? unit.replace(/s$/, '') : unit,
  );
}

/** The ASCII for a typographic dash, space or apostrophe, or a full-width digit; nothing for a direction mark. */
const plainer = (character: string): string =>
  character > '\uff00'
    ? character.normalize('NFKC')
    : character
        .replace(/[−–—‐‑\x96]/, '-')
        .replace(/\p{Cf}/u, '')
        .replace(/\s/, ' ')
        .replace('’', "'");

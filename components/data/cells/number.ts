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
}

/** Says whether a cell holds a value, and puts it in `into`. */
export type Parser = (cell: string, into: CellValue) => boolean;

const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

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

/** Reads a number exactly as `Number` would once its signs and separators were tidied away. */
export function readNumber(cell: string, into: CellValue): boolean {
  const { length } = cell;
  const start = cell.charCodeAt(0) === 45 ? 1 : 0;
  let whole = 0;
  let mark = -1;
  for (let i = start; i < length; i++) {
    const code = cell.charCodeAt(i);
    if (code >= 48 && code <= 57) whole = whole * 10 + (code - 48);
    else if (mark < 0 && (code === 46 || code === 44) && i < length - 1) mark = i;
    else {
      // An e or E may start an exponent.
      const value = (code | 32) === 101 ? Number(cell) : NaN;
      if (Number.isNaN(value)) return readDecorated(cell, into);
      return into.set(value, mark < 0 ? value : NaN);
    }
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
  return comma ? into.set(other, value) : into.set(value, other);
}

/** A spreadsheet's usual way with money. Its cents are exact, so one division rounds correctly. */
const PRICE = /^[$€£][1-9]\d{0,2}(?:,\d{3}){0,3}\.\d\d$/;

function readPrice(cell: string, into: CellValue): boolean {
  let cents = 0;
  for (let i = 1; i < cell.length; i++) {
    const digit = cell.charCodeAt(i) - 48;
    if (digit >= 0) cents = cents * 10 + digit;
  }
  return into.set(cents / 100, NaN, cell[0]);
}

/** The slower way, for grouping, currency, units, flags and accountants' habits. */
function readDecorated(cell: string, into: CellValue): boolean {
  if (PRICE.test(cell)) return readPrice(cell, into);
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

import { superscripts } from './numbers.js';

/** A digit of any script. Unicode lays each set out from zero, in runs of ten with no gap before. */
function digitValue(digit: string): string {
  let place = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - place - 1))) place++;
  return String(place % 10);
}

/** The same number in ASCII, with a power of ten written as `e`. */
const plain = (text: string): string =>
  text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) =>
      `^${power}`.replace(/[⁰¹²³⁴-⁹]/g, (digit) => String(superscripts.indexOf(digit))),
    )
    // A mixed fraction such as 1½ must not become 11/2.
    .replace(/(\p{Nd})(\p{No})/gu, '$1?$2')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[−–]/g, '-')
    .replace(/[。٫]/g, '.')
    .replace(/[’'٬]/g, ' ')
    .replace(/⁄/g, '/')
    .replace(/(^|\/)(\s*[+-]?)\s*10\^/g, '$1$21e')
    .replace(/\s*[×x*·]\s*10\^/gi, 'e')
    .replace(/(^|\/)\s*([+-])\s+/g, '$1$2');

/** Groups of three, or of two above the thousands as in India. */
const grouped = (sign: string): string => `[1-9]\\d{0,2}(?:[${sign}]\\d{2,3})*[${sign}]\\d{3}`;

/** Reads one number under one decimal mark. The other mark, or a space, may group its digits. */
function under(mark: string, text: string): number {
  const other = mark === '.' ? ',' : '.';
  const form = `^([+-]?)(\\d*|${grouped(other)}|${grouped(' ')})(?:[${mark}](\\d*))?(e[+-]?\\d+)?$`;
  const [, sign, whole = '', fraction = '', power = ''] = RegExp(form, 'i').exec(text.trim()) ?? [];
  return whole || fraction ? Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}${power}`) : NaN;
}

/**
 * Every finite number that typed text could mean: none, one, or two where "1,200" may hold a
 * thousand or a decimal comma. The reading under the page's own decimal `mark` comes first.
 */
export function numberReadings(text: string, mark: string): number[] {
  const parts = plain(text).split('/');
  if (parts.length > 2) return [];
  const values = [mark, mark === '.' ? ',' : '.'].map((decimal) => {
    const [top, bottom = 1] = parts.map((part) => under(decimal, part));
    return top / bottom;
  });
  const [own, foreign] = values;
  // Where the page's mark gives a fraction, as in 1.200, nobody on that page means a thousand.
  if (Math.abs(own) < Math.abs(foreign) && parts.length === 1) return [own];
  return [...new Set(values.filter(Number.isFinite))];
}

/**
 * The one number that typed text means, or NaN. Figures group digits from 10,000 up, so "12,345" is
 * read as they write it, while "1,200" could be either.
 */
export function parseNumber(text: string, mark: string): number {
  const [first = NaN, second] = numberReadings(text, mark);
  return second === undefined || Math.abs(first) >= 1e4 ? first : NaN;
}

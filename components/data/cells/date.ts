import { dayInMs } from '../../text/numbers.js';
import type { CellValue } from './number.js';
import type { DateOrder } from '../types.js';

/** Each month in English, then as German, the Romance languages, Dutch and the Nordic ones differ. */
const MONTHS = [
  'january januari jänner janvier enero gennaio janeiro',
  'february februari février febrero febbraio fevereiro',
  'march märz mrz mars marzo março maart mrt marts',
  'april avril abril aprile',
  'mayo maio maggio mei maj',
  'june junio juin giugno junho',
  'july julio juillet luglio julho',
  'augustus augusti août agosto',
  'september septembre septiembre settembre setembro',
  'october oktober octobre octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december dezember décembre diciembre dicembre dezembro desember',
].map((names) => ` ${names}`);

/** Dates that name no year are first placed in this one, which has a 29 February. */
const LEAP_YEAR = '2000';
/** The `unit` of such a date, which keeps it from sharing a column with whole dates. */
export const NO_YEAR = 'no year';

/** Two or three parts, then perhaps a time of day and its offset from UTC. */
const DATE =
  /^(\d{1,4}|\p{L}{3,10})([-/. ]) ?(\d{1,4}|\p{L}{3,10})(?:(?:\2|,|\.? ) ?(\d{1,4}))?(?:(?:T|,? )(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s?(?:([ap])m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?$/iu;

/** A time of day or a duration, in two or three parts; or an hour with AM or PM. */
export const TIME =
  /^\s*(?=\d+:|(?:0?[1-9]|1[0-2])\s?[ap])(\d{1,4})(?::([0-5]\d)(?::([0-5]\d))?([.,]\d+)?)?\s?(?:([ap])\.?m\.?)?\s*$/i;

const quarter = (year: string, number: string) => `${year}-${3 * +number - 2}`;

/** Other ways to write a date, reworded for `DATE`. */
const reword = (cell: string): string =>
  cell
    .trim()
    .replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^(\d{4})[年년] ?(\d\d?)[月월](?: ?(\d\d?)[日일])?/, (_, ...parts) =>
      parts.slice(0, 3).filter(Boolean).join('-'),
    )
    .replace(/^(\d\d?)[月월] ?(\d\d?)[日일]$/, '$2.$1.')
    .replace(/^(\d\d?)\.(\d\d?)\.$/, (all, day, month) =>
      MONTHS[month - 1] ? `${day}-${MONTHS[month - 1].slice(1, 4)}` : all,
    )
    .replace(/^(\d{4})[- ]?[QT]([1-4])$/, (_, year, number) => quarter(year, number))
    .replace(/^Q([1-4])[-/ ](\d{4})$/, (_, number, year) => quarter(year, number))
    .replace(/^(\d{4})(?:M(\d\d)|\. (\d\d?)\.)$/, '$1-$2$3')
    .replace(
      /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(\d)(?:st|nd|rd|th)\b| de(?= )|\.(?=-|$)/gi,
      '$2',
    );

/** Days since 1970-01-01, or NaN where the calendar has no such day. */
function days(year: string, month: number, day: number): number {
  const full = year.length === 2 ? +year + (+year < 50 ? 2000 : 1900) : +year;
  const time = Date.UTC(full, month - 1, day);
  const exists = day >= 1 && (day <= 28 || time < Date.UTC(full, month, 1));
  return full >= 1000 && month >= 1 && month <= 12 && exists ? time / dayInMs : NaN;
}

export function monthNamed(name: string): number {
  const starts = MONTHS.map((names) => names.includes(` ${name.toLowerCase()}`));
  // "jui" starts two months.
  return starts.indexOf(true) === starts.lastIndexOf(true) ? starts.indexOf(true) + 1 : 0;
}

/**
 * Reads a date as days since 1970-01-01, whatever the computer's time zone. Forms in which two digits
 * could be a day or a year, `31-01-24` and `Jan-23`, are only read under an `order`.
 */
export function readDate(cell: string, into: CellValue, order?: DateOrder): boolean {
  // No date is so long, and prose is spared the patterns.
  const match = cell.length < 60 && (DATE.exec(cell) ?? DATE.exec(reword(cell)));
  if (!match) return false;
  const [, a, mark, b, c, hours, minutes, seconds = 0, half, side, zoneHours, zoneMinutes = 0] =
    match;

  let first = NaN;
  let second: number | undefined;
  let unit = '';
  const yearless = (month: string, day: string) => {
    unit = NO_YEAR;
    return days(LEAP_YEAR, monthNamed(month), +day);
  };
  if (a > ':') {
    if (c) first = days(c, monthNamed(a), +b);
    else if (b.length === 1 || (b.length === 2 && order === 'mdy')) first = yearless(a, b);
    else if (b.length === 4 || order) first = days(b, monthNamed(a), 1);
  } else if (a.length === 4 || (order === 'ymd' && a.length === 2 && (c ? !c[2] : b > ':'))) {
    // 2024.5 and 2024 10 are not months.
    if (b > ':') first = days(a, monthNamed(b), +(c ?? 1));
    else if (c ? mark !== ' ' || a[2] : /[-/]/.test(mark)) first = days(a, +b, +(c ?? 1));
  } else if (b > ':') {
    first = c ? days(c, monthNamed(b), +a) : yearless(b, a);
  } else if (!c) {
    if (/[-/]/.test(mark) && b.length === 4) first = days(b, +a, 1);
  } else if (mark !== ' ' && (c.length === 4 || mark !== '-' || order)) {
    first = days(c, +b, +a);
    second = days(c, +a, +b);
  }

  let time = 0;
  if (hours) {
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const offset = side ? +`${side}1` * (+zoneHours * 60 + +zoneMinutes) : 0;
    time = +hours > 24 ? NaN : ((hour * 60 + +minutes - offset) * 60 + +seconds) / 86_400;
  }
  return into.set(first + time, (second ?? first) + time, '', unit);
}

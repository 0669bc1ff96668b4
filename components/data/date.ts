import { dayInMs } from '../text/numbers.js';
import type { Reading } from './number.js';

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

/** Two or three parts, then perhaps a time of day and its offset from UTC. */
const DATE =
  /^(\d{1,4}|[a-z]{3,9})([-/. ]) ?(\d{1,4}|[a-z]{3,9})(?:(?:\2|,|\.? ) ?(\d{1,4}))?(?:(?:T|,? )(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?(?:([ap])m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?)?$/i;

/** Days since 1970-01-01, or NaN where the calendar has no such day. */
function days(year: string, month: number, day: number): number {
  const full = year.length === 2 ? +year + (+year < 50 ? 2000 : 1900) : +year;
  const time = Date.UTC(full, month - 1, day);
  const exists = day >= 1 && (day <= 28 || time < Date.UTC(full, month, 1));
  return full >= 1000 && month >= 1 && month <= 12 && exists ? time / dayInMs : NaN;
}

const monthNamed = (name: string): number =>
  1 + MONTHS.findIndex((month) => month.startsWith(name.toLowerCase()));

/** Reads a date as days since 1970-01-01, whatever the computer's time zone. */
export function readDate(cell: string, into: Reading): boolean {
  const match =
    DATE.exec(cell) ?? DATE.exec(cell.trim().replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3'));
  if (!match) return false;
  const [, a, mark, b, c, hours, minutes, seconds = 0, half, side, zoneHours, zoneMinutes = 0] =
    match;

  let first = NaN;
  let second: number | undefined;
  if (a > ':') {
    if (c) first = days(c, monthNamed(a), +b);
    else if (b.length === 4) first = days(b, monthNamed(a), 1);
  } else if (a.length === 4) {
    // 2024.5 and 2024 10 are not months.
    if (c || /[-/]/.test(mark)) first = days(a, b > ':' ? monthNamed(b) : +b, +(c ?? 1));
  } else if (b > ':') {
    if (c) first = days(c, monthNamed(b), +a);
  } else if (!c) {
    if (mark === '/' && b.length === 4) first = days(b, +a, 1);
  } else if (mark !== ' ' && (c.length === 4 || mark !== '-')) {
    // 24-01-31 is left out: its year could be at either end.
    first = days(c, +b, +a);
    second = days(c, +a, +b);
  }

  let time = 0;
  if (hours) {
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const offset = side ? +`${side}1` * (+zoneHours * 60 + +zoneMinutes) : 0;
    time = +hours > 24 ? NaN : ((hour * 60 + +minutes - offset) * 60 + +seconds) / 86_400;
  }
  return into.set(first + time, (second ?? first) + time);
}

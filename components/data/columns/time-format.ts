import { TIME } from '../cells/date.js';
import { excerpt } from '../errors.js';
import type { Format, ColumnTop } from './format.js';
import { note } from '../notes.js';

const SECONDS = { h: 3600, min: 60, s: 1 };

/**
 * Values that only make sense in order, as they pass midnight or New Year once: says from which index
 * on a `period` is to be added (or taken away, if the newest comes first).
 */
export function findWrap(
  values: Float64Array,
  period: number,
): [from: number, turn: number] | void {
  const known = values.filter(Number.isFinite);
  for (const turn of [1, -1]) {
    const step = (i: number) => turn * (known[i] - known[i - 1]);
    const at = known.findIndex((_, i) => step(i) < 0);
    // A series takes short steps, and does not come round to where it began.
    const isShort = (_: number, i: number) => {
      const forward = step(i) + (i === at ? period : 0);
      return !i || (forward >= 0 && forward <= period / 3);
    };
    const sorted = turn < 0 && known.length === 2;
    if (at < 0 || sorted || turn * (known.at(-1)! - known[0]) >= 0 || !known.every(isShort))
      continue;
    let seen = 0;
    return [values.findIndex((value) => Number.isFinite(value) && seen++ === at), turn];
  }
}

/** Where values pass the end of a `period` once, makes the later ones count on from it, and says so. */
export function countOn(values: Float64Array, period: number): boolean {
  const [from, turn] = (values.length > 2 && findWrap(values, period)) || [];
  if (!turn) return false;
  const later = turn > 0 ? values.subarray(from) : values.subarray(0, from);
  later.forEach((value, i) => (later[i] = value + period));
  return true;
}

/** What the first of two parts counts, where the column's name or its other cells show it. */
function leadingUnit(title: string, times: RegExpExecArray[]): 'h' | 'min' | undefined {
  if (/h:m+\b(?!:)|\b(h|hrs?|hours?)\b/i.test(title) || times.some((time) => time[5])) return 'h';
  const hours = times.filter((time) => time[3]).map((time) => +time[1]);
  // Race times gain a third part as they pass the hour.
  const passHour = hours.length && hours.every((hour) => hour === 1 || hour === 2);
  const hasFraction = times.some((time) => !time[3] && time[4]);
  if (/m:s|\b(min|minutes?|s|sec)\b/i.test(title) || passHour || hasFraction) return 'min';
}

/** Reads times as numbers of the largest unit of which the column holds three. */
export function timeFormat({ title, cells, notes }: ColumnTop): Format {
  const times = cells.flatMap((cell) => {
    const time = TIME.exec(cell);
    return time ? [time] : [];
  });
  const leading = leadingUnit(title, times);
  const secondsIn = ([, a, b = '0', c, fraction = '', half]: RegExpExecArray) => {
    const first = half ? (+a % 12) + (/p/i.test(half) ? 12 : 0) : +a;
    const parts = first * 60 + +b;
    const last = +`0${fraction.replace(',', '.')}`;
    return c ? parts * 60 + +c + last : (parts + last) * (leading === 'min' ? 1 : 60);
  };
  // Where nothing tells hours from minutes, 0:30 is a half of either.
  const known = leading || times[0][3];
  const longest = Math.max(...times.map(secondsIn));
  // The largest unit in which the axis runs to a few.
  const unit = !known || longest >= 3 * SECONDS.h ? 'h' : longest >= 3 * SECONDS.min ? 'min' : 's';
  const example = times.find(secondsIn) ?? times[0];
  const shown = {
    column: title,
    cell: excerpt(example[0]),
    value: +(secondsIn(example) / SECONDS[unit]).toPrecision(6),
  };
  notes.push(known ? note('times', { ...shown, unit }) : note('times-either', shown));

  return {
    kind: 'time',
    unit: known ? unit : undefined,
    parse(cell, into) {
      const time = TIME.exec(cell);
      if (!time) return false;
      const value = secondsIn(time) / SECONDS[unit];
      return into.set(value, value, '', leading || time[3] ? '' : 'two parts');
    },
    finish(values) {
      const isClock = unit === 'h' && !values.some((value) => value > 24);
      if (isClock && countOn(values, 24)) notes.push(note('past-midnight', { column: title }));
    },
  };
}

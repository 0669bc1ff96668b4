// Periods that are words or pairs of years, and so are read only where a whole column is of them.
import { monthNamed } from '../cells/date.js';
import { excerpt } from '../errors.js';
import { note } from '../notes.js';
import type { ColumnTop, Format } from './format.js';
import { countOn } from './time-format.js';

/** The number of a month that has no day or year, or NaN. */
function monthIn(cell: string): number {
  const name = /^\s*(\p{L}{3,10})\.?\s*$/u.exec(cell)?.[1];
  return (name && monthNamed(name)) || NaN;
}

/** The first year of a school or fiscal year, `2019-20` or `2019/2020`, or NaN. */
function firstYearIn(cell: string): number {
  const [, first, second] = /^\s*(\d{4}) ?[-–/] ?(\d\d|\d{4})\s*$/.exec(cell) ?? [];
  return `${+first + 1}`.endsWith(second) ? +first : NaN;
}

/** What reads these cells as periods, if they are some. A few may be words, such as "Total". */
export function periodReader(cells: string[]): ((cell: string) => number) | undefined {
  return [monthIn, firstYearIn].find((read) => {
    const others = cells.filter((cell) => !read(cell));
    // Alone, 2010-11 is a month and May is a name; and among other dates, 2010-11 is a month too.
    const distinct = new Set(cells.map(read).filter(Boolean)).size;
    return distinct > 1 && 3 * others.length < cells.length && !/\d/.test(others.join());
  });
}

export function periodFormat({ title: column, cells, notes }: ColumnTop): Format | undefined {
  const read = periodReader(cells);
  if (!read) return;
  const example = cells.find(read)!;
  notes.push(note('periods', { column, cell: excerpt(example), value: `${read(example)}` }));
  return {
    kind: 'time',
    parse(cell, into) {
      const value = read(cell);
      return into.set(value, value);
    },
    finish(values) {
      if (read === monthIn && countOn(values, 12)) notes.push(note('past-december', { column }));
    },
  };
}

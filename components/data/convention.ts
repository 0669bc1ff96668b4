import { isValue } from './cell.js';
import { onlyWay, parserOf, type Column, type Way } from './column.js';
import { fail } from './errors.js';
import { Reading } from './number.js';
import type { Table } from './table.js';
import type { ReadOptions } from './types.js';

/** Each option's values, in the order of a `Reading`'s. */
const OPTIONS = { decimal: ['.', ','], dateOrder: ['dmy', 'mdy'] };

export function checkOptions(options: ReadOptions): void {
  for (const name of ['decimal', 'dateOrder'] as const) {
    const value = options[name];
    if (value && !OPTIONS[name].includes(value))
      throw fail('bad-read-option', { name, value, allowed: `“${OPTIONS[name].join('” / “')}”` });
  }
}

/** Settles a column whose own cells leave it open: by the option, the other columns, or custom. */
export function conventionFor(
  column: Column,
  partner: Column,
  { sample, kinds, separator }: Table,
  options: ReadOptions,
): Way | undefined {
  const isDate = column.kind === 'date';
  const name = isDate ? 'dateOrder' : 'decimal';
  if (options[name]) return options[name] === OPTIONS[name][0] ? 'first' : 'second';

  const parse = parserOf(column.kind);
  const reading = new Reading();
  const ways = new Set<Way | undefined>(parserOf(partner.kind) === parse ? [partner.way] : []);
  for (const row of sample)
    row.forEach((cell, i) => {
      if (isValue(kinds[i] ?? 'text') && parse(cell, reading)) ways.add(onlyWay(reading));
    });
  ways.delete(undefined);

  const { cell } = column.doubt!;
  // Programs write 1.234 between commas or spaces, and mean a fraction by it, whatever is beside it.
  if (!isDate && /^[, ]/.test(separator) && cell.includes('.') && !ways.has('second'))
    return 'first';
  if (ways.size) return ways.size === 1 ? [...ways][0] : undefined;
  // Dates with points put the day first; amounts after $ or £ have a decimal point.
  return (isDate ? /^\s*\d+\./ : /^[\s(-]*[$£][\d -]+,/).test(cell) ? 'first' : undefined;
}

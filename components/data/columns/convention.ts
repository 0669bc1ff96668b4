// The decimal mark, and the order of day and month, where a column's own cells leave them open.
import { isValue } from '../cells/cell.js';
import { onlyConvention, type Column, type AmbiguousCell, type Convention } from './column.js';
import { readDate } from '../cells/date.js';
import { excerpt, fail } from '../errors.js';
import { asking, choice, dateChoice, isoDay, note } from '../notes.js';
import { readNumber, CellValue, type Parser } from '../cells/number.js';
import type { Table } from '../layout/table.js';
import type { Choice, Note, ReadOptions } from '../types.js';

/** The conventions that the table's first rows insist on. */
export function conventionsIn({ sample, kinds }: Table, parse: Parser): Set<Convention> {
  const parsed = new CellValue();
  const ways = new Set<Convention>();
  for (const row of sample)
    row.forEach((cell, i) => {
      const way = isValue(kinds[i] ?? 'text') && parse(cell, parsed) && onlyConvention(parsed);
      if (way) ways.add(way);
    });
  return ways;
}

/** The two readings of a cell, in a reader's words. */
function choicesFor({ first, second }: AmbiguousCell, isDate: boolean): Choice[] {
  if (isDate)
    return [
      dateChoice('day-first', { dateOrder: 'dmy' }, first),
      dateChoice('month-first', { dateOrder: 'mdy' }, second),
    ];
  // Written with either mark, the fraction would be as unclear as the cell.
  const either = (value: number, other: number, decimal: '.' | ',') =>
    Math.abs(value) > Math.abs(other)
      ? choice('as-thousands', { decimal }, { value: `${value}` })
      : choice('as-fraction', { decimal }, { value: `${Math.round(value)}` });
  return [either(first, second, '.'), either(second, first, ',')];
}

/** Programs write 1.234 between commas or spaces, and mean a fraction by it, whatever is beside it. */
function isProgramsFraction({ doubt, values, currency }: Column, { separator }: Table): boolean {
  if (!/^[, ]/.test(separator) || !doubt!.cell.includes('.')) return false;
  // They write no euro signs, and no 1.200 where they write 850.
  const isLargeWhole = (value: number) => Math.abs(value) >= 100 && Number.isInteger(value);
  return (
    /^[$£]?$/.test(currency ?? '') && !(/0\D*$/.test(doubt!.cell) && values.some(isLargeWhole))
  );
}

/** Settles a column by its own cells, the option, the other columns, or custom; or else asks. */
export function conventionFor(
  column: Column,
  all: Column[],
  table: Table,
  options: ReadOptions,
  notes: Note[],
): Convention | undefined {
  const { doubt, format, title } = column;
  if (column.way || !doubt) return column.way;
  const isDate = format!.kind === 'date';
  const given = ['.', ',', 'dmy', 'mdy'].indexOf((isDate ? options.dateOrder : options.decimal)!);
  if (given >= 0) return given % 2 ? 'second' : 'first';

  const parse: Parser = isDate ? (cell, into) => readDate(cell, into, 'dmy') : readNumber;
  const ways = conventionsIn(table, parse);
  for (const other of all)
    if (other.way && other.format?.kind === format!.kind) ways.add(other.way);
  if (!isDate && !ways.has('second') && isProgramsFraction(column, table)) return 'first';

  const choices = choicesFor(doubt, isDate);
  const show = (value: number) => (isDate ? isoDay(value) : value);
  const where = { column: title, cell: excerpt(doubt.cell), line: doubt.line };
  // Dates with points put the day first; amounts after $ or £ have a decimal point.
  if (!ways.size && (isDate ? /^\s*\d+\./ : /^[\s(-]*[$£][\d (-]+,/).test(doubt.cell))
    return 'first';
  if (ways.size === 1) {
    const [way] = ways;
    const instead = choices[way === 'first' ? 1 : 0];
    notes.push(note('like-other-columns', { ...where, value: show(doubt[way!]) }, [instead]));
    return way;
  }
  const values = { first: show(doubt.first), second: show(doubt.second) };
  const error = fail(isDate ? 'ambiguous-date' : 'ambiguous-number', { ...where, ...values });
  throw asking(error, 'which-reading', choices);
}

import {
  holdsValue,
  isBlank,
  isComment,
  isDatum,
  isFilled,
  isValue,
  isWord,
  isYear,
  kindOf,
} from './cell.js';
import { titlesOf } from './choose.js';
import { Column } from './column.js';
import { conventionFor } from './convention.js';
import { excerpt, fail } from './errors.js';
import { SPACES, type Row } from './split.js';
import type { Table } from './table.js';
import { findTotals, isSummary, type Suspect } from './totals.js';
import type { Dataset, ReadOptions } from './types.js';

const MAX_POINTS = 2_000_000;
const LISTED_ROWS = 100;

/** Whether a row with too few or too many cells may have some in the wrong columns. */
function isShifted(row: Row, { width, names, kinds, separator, headers }: Table): boolean {
  if (!separator || row.length === width) return false;
  if (row.length > width) {
    if (holdsValue(row[names.length])) return true;
  } else if (separator[0] !== SPACES && (separator !== ',' || headers.length)) return false;
  return names.some((_, i) =>
    isValue(kinds[i])
      ? i >= row.length || isWord(kindOf(row[i]))
      : kinds[i] !== 'missing' && holdsValue(row[i]),
  );
}

/** Turns the rows below the header into points, and accounts for each row that gives none. */
export function bodyReader(table: Table, xAt: number, yAt: number) {
  const { names, kinds, sample, width, comments } = table;
  const columns = titlesOf(table);
  const cellsOf = (i: number) => sample.map((row) => row[i]);
  const [x, y] = [xAt, yAt].map((i) => new Column(columns[i], kinds[i], cellsOf(i)));

  // The columns around x and y, without the notes or the other table beyond an empty one.
  const isUsed = (i: number) => i in names && (names[i] || kinds[i] !== 'missing');
  let from = Math.min(xAt, yAt);
  let to = Math.max(xAt, yAt) + 1;
  while (isUsed(from - 1)) from--;
  while (isUsed(to)) to++;
  // The first of them, if it is neither x nor y, may say that a row is a total.
  const labelled = from !== xAt && from !== yAt;

  let count = 0;
  let skipped = 0;
  const skippedRows: number[] = [];
  const suspects: Suspect[] = [];
  const last: Suspect = { index: 0, line: 0 };
  /** Whether titles divide the table into sections, from its first row on. */
  let sections = false;
  /** Whether an empty line follows every row, and so marks no end. */
  let spaced = false;
  let nextTable: number | undefined;

  // What came since the last point. It is a note if no point follows, and something more if one does.
  let gap = false;
  let heading: number | undefined;
  let fault: Error | undefined;
  let unsure: number[] = [];

  const skip = (line: number) => skipped++ < LISTED_ROWS && skippedRows.push(line);
  const note = (line: number) => count && !sections && unsure.push(line);
  const uneven = (row: Row, line: number) => fail('uneven-row', { line, count: row.length, width });

  /** Another table's header of years looks like a point. */
  const isYearHeader = (row: Row) =>
    isYear(row[xAt]) && isYear(row[yAt]) && (row[from] === names[from] || isYear(names[xAt]));

  /** Takes a row that gives no point: a gap, a note, a heading, a missing value or a fault. */
  function passOver(row: Row, line: number, hasX: boolean, hasY: boolean): unknown {
    const cells = row.slice(from, to);
    const neither = !hasX && !hasY;
    if (neither && isBlank(cells)) return (gap = true);
    if (heading || (comments && isComment(row))) return;

    // An odd cell has neither a value nor a mark for a missing one.
    const oddX = !hasX && kindOf(row[xAt]) !== 'missing';
    const oddY = !hasY && kindOf(row[yAt]) !== 'missing';
    const odd = oddX || oddY;
    const short = row.length < width;
    // A title or a remark: words in the first cell, and nothing else.
    const alone =
      neither &&
      (odd || gap || short) &&
      !cells.slice(1).some(isFilled) &&
      /\p{L}/u.test(cells[0]) &&
      isWord(kindOf(cells[0]));
    // "Source: …" is a note wherever it stands.
    if ((odd || short || gap) && /^\D+:(\s|$)/.test(cells[0])) return note(line);
    if ((alone || odd) && !cells.some(isDatum) && /\p{L}/u.test(cells.join())) {
      sections ||= alone && !count;
      const opens = alone ? !sections && !spaced : neither || !spaced;
      if (gap && count && opens && !isSummary(cells[0])) return (heading = line);
      if (alone) return note(line);
      // More of the header, or the header again.
      if (neither && (!count || row[xAt]?.trim() === names[xAt])) return;
    }

    // One word stands for a missing value. A cell with digits in it was meant to hold one.
    const isFaulty = (at: number, { kind }: Column) =>
      kind === 'flag' || /\p{N}/u.test(row[at]) || (oddX && oddY && row[xAt] !== row[yAt]);
    const at = oddX && isFaulty(xAt, x) ? xAt : oddY && isFaulty(yAt, y) ? yAt : -1;
    if (row.length > 1 && isShifted(row, table)) fault ??= uneven(row, line);
    else if (at >= 0) {
      fault ??= fail('unreadable-cell', { cell: excerpt(row[at]), line, column: columns[at] });
      // A note right below the table starts with a word; this row does not.
      if (!gap && !neither && !/^\s*\p{L}/u.test(cells[0])) throw fault;
    }
    return gap && (odd || short) ? unsure.push(line) : skip(line);
  }

  /** Takes the next row, and says whether the table has ended. */
  function add(row: Row, line: number): boolean | void {
    const hasX = x.read(row[xAt]);
    const hasY = y.read(row[yAt]);
    if (!hasX || !hasY) return void passOver(row, line, hasX, hasY);
    if (labelled && comments && isComment(row)) return void skip(line);
    if (gap && count && isYearHeader(row)) heading ??= line;
    if (heading) return !!(nextTable = heading);
    if (fault) throw fault;
    if (isShifted(row, table)) throw uneven(row, line);
    if (count === MAX_POINTS)
      throw fail('file-too-many-points', { limit: MAX_POINTS.toLocaleString('en') });

    x.keep(count, row[xAt], line);
    y.keep(count, row[yAt], line);
    last.index = count++;
    last.line = line;
    if (labelled && isSummary((last.label = row[from] || row[from + 1])))
      suspects.push({ ...last });
    if (unsure.length) {
      unsure.forEach(skip);
      unsure = [];
    }
    spaced = gap && (spaced || count < 3);
    gap = false;
  }

  function finish(options: ReadOptions): Dataset {
    if (!count) throw fault ?? fail('no-pairs', { x: x.title, y: y.title });
    x.settle(() => conventionFor(x, y, table, options));
    y.settle(() => conventionFor(y, x, table, options));
    const totals = findTotals(x.values, y.values, suspects, last);
    const points = ({ values }: Column) => {
      totals.forEach(({ index }, i) =>
        values.copyWithin(index - i, index + 1, totals[i + 1]?.index ?? count),
      );
      return values.slice(0, count - totals.length);
    };
    return {
      x: points(x),
      y: points(y),
      xLabel: names[xAt],
      yLabel: names[yAt],
      columns,
      xColumn: xAt + 1,
      yColumn: yAt + 1,
      xIsDate: x.kind === 'date',
      yIsDate: y.kind === 'date',
      skipped: skipped + totals.length,
      skippedRows: [...skippedRows, ...totals.map(({ line }) => line)]
        .sort((a, b) => a - b)
        .slice(0, LISTED_ROWS),
      nextTable,
    };
  }

  return { add, finish };
}

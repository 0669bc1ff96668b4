import { holdsValue, isAbsent, isDatum, isValue, isWord, isYear, kindOf } from '../cells/cell.js';
import { isBlank, isComment, isFilled, type Row } from '../cells/row.js';
import type { Column } from '../columns/column.js';
import { excerpt, fail, noPoints } from '../errors.js';
import { RowLog, type RowStatus } from './row-log.js';
import type { Batch } from '../rows/batch.js';
import { SPACES } from '../rows/split.js';
import { LABELLED, markOf, UNLABELLED, WORDED } from './summaries.js';
import type { Table } from '../layout/table.js';

const GROUP = /^(group|gruppe|groupe|grupo|class|trial|run|series|set|part)$/i;

/** Whether a row with too few or too many cells may have the wrong ones in the columns up to `last`. */
function isShifted(
  row: Row,
  { width, names, kinds, separator, headers }: Table,
  last: number,
): boolean {
  if (!separator || row.length === width) return false;
  const hasValues = (i: number) => i in names && isValue(kinds[i]);
  if (row.length < width) {
    if (separator[0] !== SPACES && (separator !== ',' || headers.length)) return false;
    return names.some((_, i) =>
      hasValues(i)
        ? i >= row.length || isWord(kindOf(row[i]))
        : kinds[i] !== 'missing' && holdsValue(row[i]),
    );
  }
  for (let i = 0; i <= Math.max(names.length, last); i++) {
    const kind = kindOf(row[i]);
    // Beyond the columns that are read, a word is in its place or a remark, and what follows is no concern.
    if (i > last && isWord(kind)) break;
    const spilled = isWord(kind) && kinds[i - 1] === 'text';
    if (hasValues(i) ? spilled : isValue(kind) && (kinds[i] !== 'missing' || i === names.length))
      return true;
  }
  return false;
}

/** Sorts the rows below the header into points and rows that give none, and finds where the table ends. */
export function bodyParser(table: Table, columns: Column[], kept: number[]) {
  const { names, kinds, width, comments } = table;
  const log = new RowLog(columns);
  const read = columns.map(({ at }) => at);
  const lastRead = Math.max(...read);

  // The columns around those that are read, without the notes or the other table beyond an empty one.
  const isUsed = (i: number) => i in names && (names[i] || kinds[i] !== 'missing');
  let from = Math.min(...read);
  let to = lastRead + 1;
  while (isUsed(from - 1)) from--;
  while (isUsed(to)) to++;
  // A summary's label is in the first of them, in the first that holds text, or else beside them.
  const firstAt = read.includes(from) ? -1 : from;
  const textAt = kinds.findIndex(
    (kind, i) => kind === 'text' && i >= from && i < to && !read.includes(i),
  );
  let lastLabel = '';

  /** Whether titles divide the table into sections, from its first row on. */
  let sections = false;
  /** Whether an empty line follows every row, and so marks no end. */
  let spaced = false;

  // What came since the last point. It is a note if no point follows, and something more if one does.
  let gap = false;
  let title: number | undefined;
  let heading: number | undefined;
  let fault: Error | undefined;

  const uneven = (row: Row, line: number) => fail('uneven-row', { line, count: row.length, width });

  /** Another table's header of years looks like a point. */
  const isYearHeader = (row: Row) =>
    read.every((at) => isYear(row[at])) && (row[from] === names[from] || isYear(names[read[0]]));

  function markFor(row: Batch): number {
    const isNumbered =
      firstAt < 0 ||
      (firstAt !== textAt && (row.startsWithDigit(firstAt) || /^\s*[-\d]/.test(row.cell(firstAt))));
    const first = isNumbered ? '' : row.cell(firstAt);
    const label = first || row.cell(textAt < 0 ? to : textAt);
    const apart =
      (label !== lastLabel && (!!label || textAt >= 0)) ||
      !(isNumbered || first) ||
      (gap && !spaced && log.points > 1);
    lastLabel = label;
    return apart ? markOf(label, LABELLED) : UNLABELLED;
  }

  /** Takes a row that gives no point: a gap, a note, a heading, a missing value or a fault. */
  function passOver(batch: Batch): unknown {
    const row = batch.cells();
    const { line } = batch;
    const cells = row.slice(from, to);
    const none = !columns.some(({ hasValue, standIn }) => hasValue || standIn);
    if (none && isBlank(cells)) return (gap = true);
    const leave = (status: RowStatus, mark = UNLABELLED) => log.addOther(line, status, mark);
    // A comment with a value in it may be a row that was not meant as one.
    if (comments && isComment(row))
      return none || leave(/^\s*\W+\s/.test(row[0]) ? 'remark' : 'comment');
    if (heading) return leave('remark');

    const odd = columns.filter((column) => column.isOdd(row[column.at]));
    const oddCells = odd.map(({ at }) => row[at]);
    const absent = oddCells.length ? oddCells.every(isAbsent) : isAbsent(cells[0]);
    const apart = odd.length > 0 || row.length < width;
    const started = log.points > 0;
    const remark = () => leave(started && !sections ? 'text or remark' : 'remark');
    // A title or a remark: words in the first cell, and nothing else.
    const lone =
      !cells.slice(1).some(isFilled) && /\p{L}/u.test(cells[0]) && isWord(kindOf(cells[0]));
    // Between spaces a title falls into cells, and only their number or its first word tells it from a header.
    const cut = gap && started && table.separator[0] === SPACES;
    const isCutTitle =
      cut &&
      (GROUP.test(cells[0])
        ? row.length === 2
        : none && row.length !== width && !row.some(isDatum));
    const alone = isCutTitle || (none && (apart || gap) && lone);
    // "Source: …" is a note wherever it stands.
    if ((apart || gap) && /^\D+:(\s+\S|$)/.test(cells[0]) && (none || !cells[0].endsWith(':')))
      return remark();
    const isWords = odd.length > 0 && !cells.some(isDatum) && /\p{L}/u.test(cells.join());
    if (!absent && (alone || isWords)) {
      sections ||= alone && !started;
      if (alone) {
        if (gap && !fault) title ??= line;
        return remark();
      }
      const isHeaderAgain = none && row[read[0]]?.trim() === names[read[0]];
      const opens = gap && started && (none || !spaced) && markOf(cells[0], 0) === 0;
      if (opens && !kept.includes(title ?? line)) {
        heading = title ?? line;
        return leave('remark');
      }
      if (isHeaderAgain) return;
      if (opens || (none && !started && (row.length < width || new Set(oddCells).size > 1)))
        return leave('remark');
    }

    const differ = odd.length === columns.length && new Set(oddCells).size > 1;
    const faulty = absent
      ? undefined
      : odd.find((column) => differ || column.isFaulty(row[column.at]));
    if (row.length > 1 && isShifted(row, table, lastRead)) fault ??= uneven(row, line);
    else if (faulty) {
      const again = fault && faulty.format?.kind === 'date';
      fault ??= fail('unreadable-cell', {
        cell: excerpt(row[faulty.at]),
        line,
        column: faulty.title,
      });
      // Right below the table, one such row may be a note or a summary, if it and its odd cell start with a word.
      const isNumeric = (at: number) => !/^\s*\p{L}/u.test(row[at]);
      if (
        !gap &&
        !none &&
        !markOf(cells[0], 0) &&
        (isNumeric(from) || isNumeric(faulty.at) || again)
      )
        throw fault;
    }
    const standIn = columns.find((column) => column.standIn)?.standIn;
    if (standIn) log.standIns.add(standIn);
    const worded = odd.some(({ at }) => at === from) && !absent;
    const mark = worded ? markOf(cells[0], WORDED) : markFor(batch) || +!isFilled(cells[0]);
    if (standIn) return leave('stand-in');
    if (gap && apart && !absent) return leave('missing or remark', mark);
    return leave(faulty ? 'text' : 'missing', mark);
  }

  /** Takes the next row, and says whether the table has ended. */
  function add(row: Batch): boolean | void {
    const { line } = row;
    let complete = true;
    for (let i = 0; i < columns.length; i++)
      if (!columns[i].read(row, log.length)) complete = false;
    if (!complete) return void passOver(row);
    const mayBeComment = firstAt >= 0 && comments && !row.startsWithDigit(0);
    if (mayBeComment && isComment([row.cell(0)]) && !kept.includes(line))
      return log.addComment(line);
    const shifted = row.length !== width && isShifted(row.cells(), table, lastRead);
    if (gap && log.points) {
      // Under a title, rows that fit the table are its next group, and others are another table.
      const start = title ?? line;
      const isOther = isYearHeader(row.cells()) || (title && (fault || shifted));
      if (isOther && !kept.includes(start)) heading ??= start;
    }
    if (heading) return !!(log.nextTable = heading);
    if (fault) throw fault;
    if (shifted) throw uneven(row.cells(), line);

    if (title) log.groups.push({ line: title, points: log.points });
    log.addPoint(
      row,
      firstAt < 0 && textAt < 0 && !gap && row.length <= to ? UNLABELLED : markFor(row),
    );
    spaced = gap && (spaced || log.points < 3); // Gaps among the first rows mean double spacing.
    gap = false;
    title = undefined;
  }

  let above = table.start;

  /** Takes some rows, and says whether the table has ended. */
  function addAll(batch: Batch): boolean {
    log.expect(batch);
    while (above && batch.next()) above--;
    while (batch.next()) if (add(batch)) return true;
    return false;
  }

  function finish(): RowLog {
    if (!log.points) throw fault ?? noPoints(columns);
    // One named row under the only title is a result, such as a slope, rather than a group.
    const [group, another] = log.groups;
    const isLone = group?.points === log.points - 1 && !another && !sections && textAt >= 0;
    if (isLone && !kept.includes(group.line)) log.nextTable = group.line;
    return log;
  }

  return { addAll, finish };
}

import {
  columnKind,
  commonest,
  holdsValue,
  isAbsent,
  isDatum,
  isValue,
  isWord,
  kindOf,
} from '../cells/cell.js';
import type { CellKind } from '../cells/cell.js';
import { isBlank, isComment, isFilled, type Row } from '../cells/row.js';
import { findHeader, type Header } from './header.js';
import { SPACES } from '../rows/split.js';
import type { ReadOptions } from '../types.js';

/** Where the table lies among a file's first rows, and what its columns hold. */
export interface Layout extends Header {
  /** One name a column; empty where the header gives none. */
  names: string[];
  kinds: CellKind[];
  /** How many cells a row should have. */
  width: number;
  /** Whether a row that starts like a comment is one, and not a rank or a colour. */
  comments: boolean;
  /** The table's first rows with values. */
  sample: Row[];
}

/**
 * The indexes of the table's rows with values. Headings cut a file into runs of such rows, and the
 * table is the first run with a header and two rows, or else the longest.
 */
function findRows(rows: Row[], comments: boolean): number[] {
  const kinds = rows.map((row) => (comments && isComment(row) ? [] : row.map(kindOf)));
  const counts = kinds.map((row) => row.filter(isValue).length);
  const having = (least: number) => counts.filter((count) => count >= least).length;
  // One value in a row is usually a setting or a date in the preamble.
  const needed = having(2) * 5 > having(1) ? 2 : 1;
  let run = { at: [] as number[], headed: false };
  const runs = [run];
  let heading: CellKind[] = [];
  let gap = false;
  kinds.forEach((row, i) => {
    if (counts[i] >= needed) {
      if (run.at.push(i) === 1)
        run.headed =
          !rows[i].some(isDatum) || row.every((kind, j) => !isValue(kind) || isWord(heading[j]));
      gap = false;
    } else if (isBlank(rows[i])) gap = true;
    else if (!counts[i] && row.filter(isWord).length > 1 && !rows[i].some(isAbsent)) {
      const above = kinds[run.at.at(-1)!] ?? [];
      if (gap || (!run.headed && above.some((kind, j) => isValue(kind) && isWord(row[j]))))
        runs.push((run = { at: [], headed: false }));
      heading = row;
    }
  });
  const longest = Math.max(...runs.map(({ at }) => at.length));
  return runs.find(({ at, headed }) => at.length >= (headed ? Math.min(2, longest) : longest))!.at;
}

export const countsRows = (cells: string[]): boolean =>
  /^\s*[01]\.?\s*$/.test(cells[0]) && cells.every((cell, i) => +cell === +cells[0] + i);

/** Whether a comma inside a number could have made two of a row's cells. */
const mayBeCut = (row: Row): boolean =>
  /^[^\d\n]?\d+\n(\d+|\d{3}\.\d+)[^\d\n]*$/m.test(row.join('\n'));

const kindsOf = (rows: Row[], length: number): CellKind[] =>
  Array.from({ length }, (_, i) => columnKind(rows.map((row) => row[i])));

/** How many cells the rows should have. On a tie, the row above them decides, or else the first. */
function widthOf(sample: Row[], above: Row = [], spaced: boolean): number {
  const lengths = sample.map(({ length }) => length);
  if (spaced) {
    // Words after the last value are remarks, unless every row has some.
    const toLastValue = commonest(sample.map((row) => row.map(holdsValue).lastIndexOf(true) + 1));
    if (lengths.includes(toLastValue!)) return toLastValue!;
  }
  const likeAbove = (length: number) => +(length === above.length);
  return commonest(lengths.sort((a, b) => likeAbove(b) - likeAbove(a))) ?? 0;
}

/** `quoted` says that rows start with a number in quotes, as R writes row names. */
export function findLayout(
  rows: Row[],
  separator: string,
  quoted: boolean,
  options: ReadOptions,
): Layout {
  const withValues = rows.filter((row) => row.some(holdsValue));
  const plain = withValues.filter((row) => !isComment(row)).length;
  const comments = plain > 1 || withValues.length <= 2 * plain;
  const at = findRows(rows, comments);
  const first = at[0];
  let sample = at.map((i) => rows[i]);
  // The first row may yet turn out to be the header.
  const below = sample.slice(+(sample.length > 1));
  const spaced = separator[0] === SPACES;
  let width = widthOf(sample, rows[first - 1], spaced);
  const typical = (rows: Row[]) =>
    rows.filter(({ length }) => length === width || (spaced && length > width));
  const kinds = kindsOf(typical(below).length ? typical(below) : typical(sample), width);
  const widest = spaced ? Math.max(width, ...sample.map(({ length }) => length)) : undefined;

  const cut = separator === ',' && !quoted && typical(sample).every(mayBeCut);
  const rowNames =
    !cut &&
    kinds[width - 1] !== 'missing' &&
    (quoted || kinds[0] === 'text' || countsRows(sample.map(([cell]) => cell)));
  // In a file with no values, the first row at least names the columns for a preview.
  const top = rows.findIndex((row) => row.some(isFilled));
  const header: Header = at.length
    ? findHeader(rows, first, sample.slice(1), { kinds, widest, rowNames }, options)
    : { headers: [rows[top] ?? []], start: top + 1 };
  const headed = header.headers.length > 0;

  let { start } = header;
  // Without a header, rows with a missing or faulty value may come before the first full one.
  const isMark = (cell: string) => isFilled(cell) && kindOf(cell) === 'missing';
  const isData = (row?: Row) =>
    row &&
    !isComment(row) &&
    !isBlank(row) &&
    (row.some(isAbsent) || (row.length === width && (row.some(isDatum) || row.some(isMark))));
  while (!headed && isData(rows[start - 1])) start--;
  if (start > first) sample = sample.slice(1);

  const given = header.headers[0] ?? [];
  // A row that is longer than the header is checked for a comma inside a number.
  if (headed && cut) width = given.length;
  let count = Math.max(width, given.length);
  const all = kindsOf(sample, count);
  while (count && !given[count - 1] && all[count - 1] === 'missing') count--;
  const names = all.slice(0, count).map((_, i) => given[i] ?? '');
  return { ...header, start, names, kinds: all, width, comments, sample };
}

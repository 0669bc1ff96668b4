import { commonest, holdsValue } from '../cells/cell.js';
import { isComment, isFilled, type Row } from '../cells/row.js';
import type { Pause } from '../pace.js';
import { GAPS, LINE_END, SPACES, splitter } from './split.js';

/** On a tie the earlier wins. */
const SEPARATORS = ['\t', ';', '|', ',', GAPS, SPACES];
const LINES_JUDGED = 100; // Enough to outvote titles, and quick to split with every separator.

/** Titles and notes aside, a separator divides every line. */
const NEARLY_ALL = 0.7;

/**
 * Commas and spaces also occur inside values, so they can make a fine table out of the pieces. They are
 * ruled out by a tab, semicolon or bar that divides nearly every line, unless the header lacks it.
 */
function isOutranked(text: string, separator: string): boolean {
  const lines = text.split('\n').filter((line) => isFilled(line) && !isComment([line]));
  const data = lines.filter((line) => /\d/.test(line));
  const cellsOf = (line = '', mark = separator) => splitter(mark)(line)[0]?.slice(0, 30) ?? [];
  const mostly = (test: (line: string) => boolean) =>
    data.filter(test).length > NEARLY_ALL * data.length;
  const isPiece = (cell: string) => /\d,|,\S/.test(cell) && !holdsValue(cell);
  if (separator === SPACES && mostly((line) => cellsOf(line).some(isPiece))) return true;
  const above = lines[lines.indexOf(data[0]) - 1];
  const hasHeader = above && cellsOf(above).length === cellsOf(data[0]).length;
  return ['\t', ';', '|'].some((mark) => {
    const divides = (cells: Row) => cells.filter(isFilled).length > 1 && cells.some(holdsValue);
    if (hasHeader && !above.includes(mark)) return false;
    return mostly((line) => line.includes(mark) && divides(cellsOf(line, mark)));
  });
}

/** The right separator gives rows of one width, with two values in each and few digits left over. */
function score(text: string, separator: string): number {
  if ((separator === ',' || separator === SPACES) && isOutranked(text, separator)) return -1;
  const rows = splitter(separator)(text)
    .filter((row) => row.length > 1 && !/^#+$|^# /.test(row[0]))
    .map((row) => ({ width: row.length, values: row.slice(0, 30).filter(holdsValue) }));
  const usual = commonest(rows.filter(({ values }) => values.length).map(({ width }) => width));
  // A row of words counts a little, as a header; least between spaces, where any title splits.
  const wordy = separator[0] === SPACES ? 0.01 : 1;
  let total = 0;
  for (const { width, values } of rows)
    if (width === (usual ?? width))
      // Two values in a row outweigh any number of digits that a wrong cut would keep.
      total += wordy + 20 * Math.min(values.length, 2) + values.join('').replace(/\D/g, '').length;
  // Cut at wide gaps only, a row with a narrow one has two values in one cell.
  const isMerged = (cell: string) => /\d\W? +-?\d+\.\d/.test(cell) && !holdsValue(cell);
  return separator === GAPS &&
    splitter(GAPS)(text).some((row) => holdsValue(row[0]) && row.some(isMerged))
    ? total / 2
    : total;
}

/** The separator that Excel's `sep=` line names, or else the one that makes the best table. */
export async function findSeparator(text: string, pause: Pause): Promise<string> {
  const named = /^"?sep=([\t ,;:|~])/i.exec(text);
  if (named) return named[1];
  const lines = text.slice(0, 1 << 16).split(LINE_END); // Far more lines than are judged.
  // A preamble of comments or prose does not use up the lines that are judged.
  let left = LINES_JUDGED;
  const top = lines.filter((line) => left > 0 && (!/^[^#].*\d/.test(line) || left--)).join('\n');
  const scores = [];
  for (const separator of SEPARATORS) {
    await pause();
    scores.push(score(top, separator));
  }
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

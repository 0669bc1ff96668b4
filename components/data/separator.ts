import { commonest, holdsValue } from './cell.js';
import { GAPS, LINE_END, SPACES, splitter } from './split.js';

/** On a tie the earlier wins. */
const SEPARATORS = ['\t', ';', '|', ',', GAPS, SPACES];
const LINES_JUDGED = 100;

/** The right separator gives rows of one width, with two values in each and few digits left over. */
function score(text: string, separator: string): number {
  const rows = splitter(separator)(text)
    .filter((row) => row.length > 1 && !/^#+$|^# /.test(row[0]))
    .map((row) => ({ width: row.length, values: row.slice(0, 30).filter(holdsValue) }));
  const usual = commonest(rows.filter(({ values }) => values.length).map(({ width }) => width));
  // A row of words counts a little, as a header; least between spaces, where any title splits.
  const wordy = separator[0] === SPACES ? 0.01 : 1;
  let total = 0;
  for (const { width, values } of rows)
    if (width === (usual ?? width))
      total += wordy + 20 * Math.min(values.length, 2) + values.join('').replace(/\D/g, '').length;
  return total;
}

/** The separator that Excel's `sep=` line names, or else the one that makes the best table. */
export function findSeparator(text: string): string {
  const named = /^"?sep=([\t ,;:|~])/i.exec(text);
  if (named) return named[1];
  const lines = text.slice(0, 1 << 16).split(LINE_END);
  // A preamble of comments or prose does not use up the lines that are judged.
  let left = LINES_JUDGED;
  const top = lines.filter((line) => left > 0 && (!/^[^#].*\d/.test(line) || left--)).join('\n');
  const scores = SEPARATORS.map((separator) => score(top, separator));
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

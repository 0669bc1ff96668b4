import { commonest, holdsValue, isComment } from './cell.js';
import { GAPS, SPACES, splitText, type Row } from './split.js';

/** On a tie the earlier wins. */
const SEPARATORS = ['\t', ';', '|', ',', GAPS, SPACES];
const LINES_JUDGED = 100;

/** The right separator gives rows of one width, with two values in each and few digits left over. */
function score(text: string, separator: string): number {
  const rows: [width: number, points: number][] = [];
  for (const row of firstRows(text, separator)) {
    if (row.length < 2) continue;
    const values = row.slice(0, 30).filter(holdsValue);
    const digits = values.join('').replace(/\D/g, '').length;
    const weight = isComment(row) ? 0.01 : 1;
    rows.push([row.length, weight * (1 + 20 * Math.min(values.length, 2) + digits)]);
  }
  const width = commonest(rows.filter(([, points]) => points > 1).map(([width]) => width));
  return rows.reduce(
    (sum, [length, points]) => sum + (length === (width ?? length) ? points : 0),
    0,
  );
}

function firstRows(text: string, separator: string): Row[] {
  try {
    return splitText(text, separator).next().value?.rows ?? [];
  } catch {
    return [];
  }
}

/** The separator that Excel's `sep=` line names, or else the one that makes the best table. */
export function findSeparator(text: string): string {
  const named = /^"?sep=([^\w\r\n"\\\]^])/i.exec(text);
  if (named) return named[1];
  const lines = text.slice(0, 1 << 17).split(/\r\n?|\n/);
  let judged = 0;
  const end = lines.findIndex((line) => /^[^#].*\d/.test(line) && ++judged > LINES_JUDGED);
  const top = lines
    .slice(Math.max(end - 3 * LINES_JUDGED, 0), end < 0 ? undefined : end)
    .join('\n');
  const scores = SEPARATORS.map((separator) => score(top, separator));
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

import {
  COMMENT,
  holdsValue,
  isBlank,
  isComment,
  isDatum,
  isFilled,
  isValue,
  isWord,
  isYear,
  kindOf,
  type Kind,
} from './cell.js';
import type { Row } from './split.js';

const UNIT = /^([([].*|[-%°$€£].?|[kcmµn]?[mgslVAN]|K|h|min|lb|ft|in|USD|EUR|units?)?(\/\w+)?²?$/;

const isUnits = (row: Row): boolean => row.every((cell) => UNIT.test(cell.trim()));

/** Whether a row that holds only values names its columns all the same: 1960, 1961, … */
function isNumbered(row: Row, below: Row[], kinds: Kind[]): boolean {
  const at = row.flatMap((cell, i) => (kinds[i] !== 'text' && holdsValue(cell) ? [i] : []));
  if (at.length < 2 || !below.length) return false;
  const steps = at.slice(1).map((column, i) => +row[column] - +row[at[i]]);
  const even = steps.every((step) => step === steps[0]);
  // As pandas writes unnamed columns: an empty corner, then 0, 1, …
  if (even && /^,0,1(,|$)/.test(row.join()) && below[0][0] === '0') return true;
  // Dose, 10, 20, 30, above measurements.
  const fractional = (other: Row) => at.some((i) => /[.,]/.test(other[i]));
  if (even && steps[1] && kinds[0] === 'text' && !fractional(row) && below.every(fractional))
    return true;
  const most = below.length / (even && at.length > 2 ? 1 : 2);
  return (
    steps.every((step) => step * steps[0] > 0) &&
    at.every((i) => isYear(row[i]) && below.filter((other) => isYear(other[i])).length < most)
  );
}

/** A row's cells as names, without the mark of a comment unless that is a name itself. */
function namesIn(row: Row, width: number): string[] {
  const names = row.map((cell) => cell.trim().replace(/\s+/g, ' '));
  if (!isComment(row) || /^(# of|% )/.test(names[0])) return names;
  const first = names[0].replace(COMMENT, '');
  return first ? [first, ...names.slice(1)] : names.slice(+(names.length > width));
}

/** How many columns of values these cells name; 0 for a title, a note or a row of data. */
function namedColumns(names: string[], kinds: Kind[]): number {
  const words = names.filter((name, i) => {
    const kind = kindOf(name);
    const differs = kind !== 'number' && kind !== kinds[i] && isValue(kind);
    // Na is sodium.
    return isValue(kinds[i] ?? 'text') && (isWord(kind) || differs || name === 'Na');
  });
  // "about 5" beside a number is a faulty cell.
  const faulty = names.some(isDatum) && words.some((word) => /\d/.test(word) && !holdsValue(word));
  return faulty || !names.slice(1).some(isFilled) ? 0 : new Set(words).size;
}

export interface Header {
  /** Its rows, the main one first. A column can be chosen by a name in any of them. */
  headers: string[][];
  /** The index of the row after it. */
  start: number;
}

/** What a header has to fit. */
export interface Shape {
  kinds: Kind[];
  /** Whether a header has exactly one cell a column, as nothing else tells it from prose. */
  exact: boolean;
  /** Whether the first column could be row names, above which R writes no cell. */
  rowNames: boolean;
}

/** Looks for a header in or above `rows[first]`, the first row with values; `below` are the others. */
export function findHeader(
  rows: Row[],
  first: number,
  below: Row[],
  { kinds, exact, rowNames }: Shape,
): Header | undefined {
  const width = kinds.length;
  const candidates = rows.slice(0, first + 1).flatMap((row, index) => {
    const names = namesIn(row, width);
    if (rowNames && names.length === width - 1 && names.length > 1) names.unshift('');
    const comment = isComment(row);
    const prose =
      (exact || comment) && (names.length !== width || (comment && / \d/.test(names.join())));
    const count = prose ? 0 : namedColumns(names, kinds);
    const hasValues = row.some(holdsValue);
    // Among rows that name as many columns, plain words win, and then a name for every column.
    const rank =
      count * (isUnits(names) ? 0.4 : comment || hasValues ? 0.7 : 1) +
      names.filter(isFilled).length / 1e4;
    return count ? [{ index, names, count, rank, hasValues }] : [];
  });

  // A header has up to three rows with no gap, and is the nearest thing of its kind to the data.
  const last = candidates.filter(({ hasValues }) => !hasValues).pop()?.index ?? 0;
  const block = candidates
    .filter(({ index }) => index >= last - 2 && !rows.slice(index, last).some(isBlank))
    .sort((a, b) => b.rank - a.rank || b.index - a.index);
  const headers = block.filter(({ hasValues }, i) => !i || !hasValues).map(({ names }) => names);
  const [main] = block;

  const named = main?.index === first - 1 && main.count >= kinds.filter(isValue).length;
  if (!named && isNumbered(rows[first], below, kinds))
    return { headers: [namesIn(rows[first], width), ...headers], start: first + 1 };
  if (!main) return;
  const start = Math.max(main.index, last) + 1;
  return { headers, start: start < first && isUnits(rows[start]) ? start + 1 : start };
}

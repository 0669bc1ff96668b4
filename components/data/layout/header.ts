import { holdsValue, isAbsent, isDatum, isValue, isWord, isYear, kindOf } from '../cells/cell.js';
import type { CellKind } from '../cells/cell.js';
import { COMMENT, isBlank, isComment, isFilled, type Row } from '../cells/row.js';
import { readNumber, CellValue } from '../cells/number.js';
import type { ReadOptions } from '../types.js';

const UNIT = /^([([].*|[-%°$€£].?|[kcmµn]?[mgslVAN]|K|h|min|lb|ft|in|USD|EUR|units?)?(\/\w+)?²?$/;

const isUnits = (row: Row): boolean => row.every((cell) => UNIT.test(cell.trim()));

/** Years are names where every value below them is this many times larger or smaller. */
const APART = 10;

/** What a row that holds only values is taken for, and whether that is a guess or anyone's guess. */
export type NumberRow = 'names' | 'data' | 'likely names' | 'likely data' | 'either';

/** Whether a row that holds only values names its columns all the same: 1960, 1961, … */
function judgeNumbers(row: Row, below: Row[], kinds: CellKind[]): NumberRow {
  const at = row.flatMap((cell, i) => (kinds[i] !== 'text' && holdsValue(cell) ? [i] : []));
  if (at.length < 2 || !below.length) return 'data';
  const steps = at.slice(1).map((column, i) => parseFloat(row[column]) - parseFloat(row[at[i]]));
  const even = steps.every((step) => step === steps[0]);
  // As pandas writes unnamed columns: an empty corner, then 0, 1, …
  if (even && /^,0,1(,|$)/.test(row.join()) && below[0][0] === '0') return 'names';
  // Dose, 10, 20, 30, above measurements.
  const fractional = (other: Row) => at.some((i) => /[.,]/.test(other[i]));
  if (even && steps[1] && kinds[0] === 'text' && !fractional(row) && below.every(fractional))
    return 'likely names';
  if (!steps.every((step) => step * steps[0] > 0) || !at.every((i) => isYear(row[i])))
    return 'data';

  const years = (i: number) => below.filter((other) => isYear(other[i])).length;
  if (even && steps[1]) return at.every((i) => years(i) < below.length) ? 'names' : 'data';
  if (at.some((i) => 2 * years(i) >= below.length)) return 'data';
  const parsed = new CellValue();
  const isNear = (cell = '') =>
    readNumber(cell, parsed) &&
    [parsed.first, parsed.second].some((value) => value > 2000 / APART && value < 2000 * APART);
  if (!below.some((other) => at.some((i) => isNear(other[i])))) return 'likely names';
  return kinds[0] === 'text' ? 'either' : 'likely data';
}

/** A row's cells as names, without the mark of a comment unless that is a name itself. */
function namesIn(row: Row, width: number): string[] {
  const names = row.map((cell) => cell.trim().replace(/\s+/g, ' '));
  if (!isComment(row) || /^(# of|% )/.test(names[0])) return names;
  const first = names[0].replace(COMMENT, '');
  return first ? [first, ...names.slice(1)] : names.slice(+(names.length > width));
}

/** The cells that could name a column of values; none in a title, a note or a row of data. */
function namesOfValues(names: string[], kinds: CellKind[]): string[] {
  const words = names.filter((name, i) => {
    const kind = kindOf(name);
    const differs = kind !== 'number' && kind !== kinds[i] && isValue(kind);
    // Na is sodium.
    return isValue(kinds[i] ?? 'text') && (isWord(kind) || differs || name === 'Na');
  });
  const data = names.filter((name, i) => isDatum(name) && kindOf(name) === kinds[i]).length;
  // Beside a number, "about 5" is a faulty cell, and a lone word a missing one.
  const faulty = data && words.some((word) => /\d/.test(word) && !holdsValue(word));
  const lacking = words.every(isAbsent) || (data === 1 && words.length === 1);
  return faulty || lacking || !names.slice(1).some(isFilled) ? [] : words;
}

/** Tells columns of the same name apart by the header's other rows: `A,A,B,B` above `x,y,x,y`. */
function qualify(main: Candidate, others: Candidate[]): string[] {
  return others.reduce((names, { index, names: extra }) => {
    const above = index < main.index;
    let group = '';
    return names.map((name, i) => {
      // A merged cell is saved as its text and then empty cells.
      group = extra[i] || (above && name ? group : '');
      if (!name || !group || names.indexOf(name) === names.lastIndexOf(name)) return name;
      return above ? `${group} ${name}` : `${name} ${group}`;
    });
  }, main.names);
}

interface Candidate {
  index: number;
  names: string[];
  words: string[];
  rank: number;
  hasValues: boolean;
}

export interface Header {
  /** Its rows, the main one first. A column can be chosen by a name in any of them. */
  headers: string[][];
  /** The index of the row after it. */
  start: number;
  /** What the first row with values was taken for, and its index. */
  numberRow?: { is: NumberRow; index: number };
}

/** What a header has to fit. */
export interface Shape {
  kinds: CellKind[];
  /** Between spaces, the most cells that a header can have: only their number tells it from prose. */
  widest?: number;
  /** Whether the first column could be row names, above which R writes no cell. */
  rowNames: boolean;
}

/** Looks for a header in or above `rows[first]`, the first row with values; `below` are the others. */
export function findHeader(
  rows: Row[],
  first: number,
  below: Row[],
  { kinds, widest, rowNames }: Shape,
  { firstRow }: ReadOptions,
): Header {
  const width = kinds.length;
  // Remarks after the last column of values need no name.
  const narrowest = Math.max(kinds.map(isValue).lastIndexOf(true) + 1, 2);
  const candidates: Candidate[] = [];
  rows.slice(0, first + 1).forEach((row, index) => {
    const names = namesIn(row, width);
    if (rowNames && names.length === width - 1 && names.length > 1) names.unshift('');
    const comment = isComment(row);
    const fits = names.length >= (widest ? narrowest : width) && names.length <= (widest ?? width);
    if ((widest || comment) && (!fits || (comment && / \d/.test(names.join())))) return;
    const words = namesOfValues(names, kinds);
    const units = isUnits(names);
    // Right under a header, one word in every column says that there was no result.
    const above = candidates.at(-1);
    const same = words.length > 1 && new Set(words).size === 1 && !units;
    if (!words.length || (same && above?.index === index - 1 && !isComment(rows[index - 1])))
      return;
    const hasValues = row.some(holdsValue);
    // Among rows that name as many columns, plain words win, and then a name for every column.
    const rank =
      // A row of units is seldom the names; a comment or a row with values, less often.
      words.length * (units ? 0.4 : comment || hasValues ? 0.7 : 1) +
      names.filter((name, i) => name && (kinds[i] ?? 'missing') !== 'missing').length / 1e4;
    candidates.push({ index, names, words, rank, hasValues });
  });

  // A header has up to three rows with no gap, and is the nearest thing of its kind to the data.
  const last = candidates.filter(({ hasValues }) => !hasValues).pop()?.index ?? 0;
  const block = candidates
    .filter(({ index }) => index >= last - 2 && !rows.slice(index, last).some(isBlank))
    .sort((a, b) => b.rank - a.rank || b.index - a.index)
    .filter(({ hasValues }, i) => !i || !hasValues);
  const headers = block.map(({ names }) => names);
  const [main, ...others] = block;

  const named =
    main?.index === first ||
    (main?.index === first - 1 && new Set(main.words).size >= kinds.filter(isValue).length);
  const is = firstRow ?? (named ? 'data' : judgeNumbers(rows[first], below, kinds));
  const numberRow = { is, index: first };
  if (is.endsWith('names') && !(firstRow && named)) {
    const names = namesIn(rows[first], width);
    return { headers: [names, ...headers], start: first + 1, numberRow };
  }
  if (!main) return { headers, start: first, numberRow };
  const start = Math.max(main.index, last) + 1;
  others.sort((a, b) => Math.abs(a.index - main.index) - Math.abs(b.index - main.index));
  return {
    headers: [qualify(main, others), ...headers],
    start: start < first && isUnits(rows[start]) ? start + 1 : start,
    numberRow,
  };
}

import {
  columnKind,
  commonest,
  holdsValue,
  isBlank,
  isComment,
  isFilled,
  isValue,
  isWord,
  kindOf,
  type Kind,
} from './cell.js';
import { headerScore, isNumberedHeader, isUnits, namesIn } from './header.js';
import { SPACES, type Row } from './split.js';

/** Where the table lies among a file's first rows, and what its columns hold. */
export interface Layout {
  /** The index of the first row below the header. */
  start: number;
  /** One name a column; empty where the header gives none. */
  names: string[];
  /** The header's rows, among which `names` is the main one; none in a file without a header. */
  headers: string[][];
  kinds: Kind[];
  /** How many cells a row should have. */
  width: number;
  /** Whether a row that starts like a comment is one, and not a rank or a colour. */
  comments: boolean;
  /** Some of the table's rows. */
  sample: Row[];
}

/** Rows of values with no heading between them, by index. The first table that is no mere preamble. */
function firstTable(rows: Row[], comments: boolean): number[] {
  const kinds = rows.map((row) =>
    comments && isComment(row) ? [] : row.map((cell) => kindOf(cell)),
  );
  const values = kinds.map((row) => row.filter(isValue).length);
  const most = (least: number) => values.filter((count) => count >= least).length;
  const needed = most(2) * 5 > most(1) ? 2 : 1;
  const tables: number[][] = [[]];
  kinds.forEach((row, i) => {
    const table = tables[tables.length - 1];
    const above = kinds[table[table.length - 1]] ?? [];
    const names = row.filter((kind, column) => isWord(kind) && isValue(above[column] ?? kind));
    if (values[i] >= needed) table.push(i);
    else if (!values[i] && names.length >= needed && row.filter(isWord).length > 1) tables.push([]);
  });
  const longest = Math.max(...tables.map(({ length }) => length));
  const enough = Math.min(longest, 5, Math.max(2, longest / 4));
  return tables.find(({ length }) => length >= enough) ?? [];
}

export const countsRows = (cells: string[]): boolean =>
  +cells[0] <= 1 &&
  cells.every((cell, i) => /^\s*\d+\.?\s*$/.test(cell) && +cell === +cells[0] + i);

/** Whether a comma inside a number could have made two of a row's cells. */
const mayBeCut = (row: Row): boolean => /(^|\n)\D?\d+\n(\d+|\d{3}\.\d+)(\n|$)/.test(row.join('\n'));

/** `quoted` says that rows start with a quoted cell, as R writes row names. */
export function findLayout(rows: Row[], separator: string, quoted: boolean): Layout {
  const withValues = rows.filter((row) => row.slice(0, 9).some(holdsValue));
  const plain = withValues.filter((row) => !isComment(row));
  const comments = plain.length > 1 || withValues.length - plain.length <= plain.length;
  const table = firstTable(rows, comments);
  const first = table[0] ?? rows.length;
  let sample = table.map((i) => rows[i]);
  let width = commonest(sample.map(({ length }) => length).reverse()) ?? 0;
  // The first row may yet turn out to be the header.
  const below = sample.slice(+(sample.length > 1));
  const typical = below.filter(({ length }) => length === width);
  const kinds = Array.from({ length: width }, (_, i) => columnKind(typical.map((row) => row[i])));

  const cut = separator === ',' && !quoted && sample.every(mayBeCut);
  const rowNames =
    !cut && (quoted || kinds[0] === 'text' || countsRows(sample.map(([cell]) => cell)));
  const candidates = rows.slice(0, first + 1).flatMap((row, index) => {
    if (isBlank(row) || index < first - 1000) return [];
    let names = namesIn(row, width, separator);
    // R leaves out the header's cell above the row names.
    if (rowNames && names.length === width - 1 && width > 2 && kinds[width - 1] !== 'missing')
      names = ['', ...names];
    const exact = separator[0] === SPACES || isComment(row);
    const score = exact && names.length !== width ? 0 : headerScore(names, kinds);
    return score ? [{ index, names, score }] : [];
  });

  // The header is the block of such rows nearest the data; in it, the row that names most columns.
  const last = candidates.filter(({ index }) => !rows[index].some(holdsValue)).pop();
  const block = candidates.filter(({ index }) => index >= (last?.index ?? 0) - 2);
  const rank = ({ index, names, score }: (typeof block)[0]) =>
    (score * (isUnits(names) ? 0.4 : 1)) /
    (isComment(rows[index]) ? 1.5 : 1) /
    (rows.slice(index, last?.index).some(isBlank) ? 9 : 1);
  let header = block.sort((a, b) => rank(b) - rank(a) || b.index - a.index)[0];
  let start = header ? Math.max(header.index, last?.index ?? 0) + 1 : first;

  const named = header?.index === first - 1 && header.score >= kinds.filter(isValue).length;
  if (!named && table.length && isNumberedHeader(rows[first], sample.slice(1), kinds)) {
    header = { index: first, names: namesIn(rows[first], width, separator), score: 0 };
    start = first + 1;
  }
  // Without a header, rows that lack values may come before the first full one.
  const isData = (row?: Row) =>
    row?.length === width && !row.some((cell, i) => isWord(kindOf(cell)) && isValue(kinds[i]));
  while (!header && isData(rows[start - 1])) start--;
  if (start > first) sample = sample.slice(1);

  const given =
    header?.names ?? (table.length ? [] : (rows.find((row) => row.some(isFilled)) ?? []));
  if (header && (cut || given.length > width)) width = given.length;
  let count = Math.max(width, given.length);
  const all = Array.from({ length: count }, (_, i) => columnKind(sample.map((row) => row[i])));
  while (count && !given[count - 1] && all[count - 1] === 'missing') count--;
  return {
    start,
    names: Array.from({ length: count }, (_, i) => given[i] ?? ''),
    headers: header ? [header.names, ...block.map(({ names }) => names)] : [],
    kinds: all,
    width,
    comments,
    sample,
  };
}

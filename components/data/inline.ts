import { settingsText } from '../text/en/settings.js';
import { errorsFrom } from '../text/error.js';

type Cell = number | string;

/**
 * Rows as text (`"1,1.5 2,3.5"` or JSON) or as a list, with y last; rows as objects; or columns,
 * where `x` may be a list of them.
 */
export type InlineData =
  | string
  | readonly (readonly Cell[] | object)[]
  | {
      x: ArrayLike<Cell> | readonly ArrayLike<Cell>[];
      y: ArrayLike<Cell>;
      xLabels?: readonly string[];
      yLabel?: string;
    };

/** Points with any number of features. */
export interface Columns {
  readonly features: readonly Float64Array[];
  readonly y: Float64Array;
}

/** Inline data: its `points` where it is plain which they are, and its `rows` where columns can be chosen. */
export interface InlineTable {
  points?: Columns & { xLabels?: string[]; yLabel?: string };
  rows?: readonly object[];
  /** One run of numbers with commas is read in pairs, but may be meant as this one point. */
  asOneRow?: Columns;
}

const error = errorsFrom(settingsText);

/** A value as an error message quotes it. */
export function quote(value: unknown): string {
  let text = typeof value === 'object' ? '{…}' : String(value);
  try {
    if (typeof value === 'object') text = JSON.stringify(value) ?? text;
  } catch {
    // It holds a BigInt or itself.
  }
  return text.length > 60 ? `${text.slice(0, 60)}…` : text; // About a line.
}

const unreadable = (value: unknown) => error('bad-data', { value: quote(value) });

/** A number or its plain text. Unlike `Number`, it does not take `null` or `""` for 0. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() ? Number(value.replace('−', '-')) : NaN;
}

/** A row such as `{ length: 12, weight: 3 }` is no list. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  if (!value || typeof value !== 'object') return false;
  const { length } = value as ArrayLike<unknown>;
  return (
    Array.isArray(value) ||
    (Number.isInteger(length) &&
      ((length > 0 && length - 1 in value) || (!length && Symbol.iterator in value)))
  );
}

function column(cells: ArrayLike<unknown>): Float64Array {
  // A copy and a check of its own are several times quicker, which shows in a million points.
  const isTyped = ArrayBuffer.isView(cells) && typeof cells[0] === 'number';
  const values = isTyped ? new Float64Array(cells as ArrayLike<number>) : numbersIn(cells);
  const bad = firstNotFinite(values);
  if (bad >= 0) throw unreadable(cells[bad]);
  return values;
}

function numbersIn(cells: ArrayLike<unknown>): Float64Array {
  const values = new Float64Array(cells.length);
  for (let i = 0; i < values.length; i++) values[i] = toNumber(cells[i]);
  return values;
}

function firstNotFinite(values: Float64Array): number {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return i;
  return -1;
}

/** Rows end at spaces, or where no comma is used at line ends. */
export function rowsIn(text: string): string[][] {
  const all = text.includes(',')
    ? (text.match(/[^\s,;]+(\s*,\s*[^\s,;]+)*/g) ?? []).map((row) => row.split(/\s*,\s*/))
    : text.split(/[;\n]/).map((row) => row.match(/\S+/g) ?? []);
  return all.filter((row) => row.length);
}

/** One run of numbers is in pairs. */
function paired(rows: string[][]): string[][] {
  if (rows.length > 1 && rows.some((row) => row.length > 1)) return rows;
  const cells = rows.flat();
  return cells.flatMap((_, i) => (i % 2 ? [] : [cells.slice(i, i + 2)]));
}

function parsed(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return paired(rowsIn(text));
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable(text);
  }
}

function fromLists(rows: unknown[]): InlineTable {
  const width = Math.max((rows[0] as unknown[] | undefined)?.length ?? 0, 2);
  // "1,1,5 2,3" has a decimal comma, and reading on would shift every value.
  const odd = rows.findIndex((row) => !isList(row) || row.length !== width);
  if (odd >= 0) throw unreadable(Array.isArray(rows[odd]) ? String(rows[odd]) : rows[odd]);
  const columns = Array.from({ length: width }, (_, j) =>
    column(rows.map((row) => (row as unknown[])[j])),
  );
  const points = { y: columns.pop()!, features: columns };
  return width > 2 ? { points, rows: rows.map((row) => Array.from(row as unknown[])) } : { points };
}

function fromObjects(given: unknown[]): InlineTable {
  const odd = given.findIndex((row) => !row || typeof row !== 'object' || isList(row));
  if (odd >= 0) throw unreadable(given[odd]);
  const rows = given as Record<string, unknown>[];
  const keys = Object.keys(rows[0]);
  const copy = () => ({ rows: rows.map((row) => ({ ...row })) });
  if (!('x' in rows[0] && 'y' in rows[0])) return copy();
  const [x, y] = ['x', 'y'].map((key) =>
    column(rows.map((row) => (row[key] === undefined ? row : row[key]))),
  );
  return { points: { features: [x], y }, ...(keys.length > 2 && copy()) };
}

/** Numbers with only commas between them. */
const oneRun = /^\s*[^\s,;[{]+(\s*,\s*[^\s,;]+)+\s*$/;
/** A longer run has more numbers than any point. */
const mostPairs = 32;

/** Copies the `data` attribute or property. */
export function readInline(data: unknown, limit: number): InlineTable {
  const source = typeof data === 'string' ? parsed(data) : data;
  const checkSize = (list: ArrayLike<unknown>) => {
    if (list.length > limit) throw error('oversized-data', { limit: limit.toLocaleString('en') });
  };
  if (Array.isArray(source)) {
    checkSize(source);
    if (
      typeof data === 'string' &&
      source.length > 1 &&
      source.length <= mostPairs &&
      oneRun.test(data)
    ) {
      const row = fromLists([source.flat()]);
      return source.at(-1).length < 2 ? row : { ...fromLists(source), asOneRow: row.points };
    }
    return !source.length || isList(source[0]) ? fromLists(source) : fromObjects(source);
  }
  const { x, y, xLabels, yLabel } = Object(source) as Record<string, unknown>;
  if (!isList(x) || !isList(y)) throw unreadable(data);
  const features = (isList(x[0]) ? Array.from(x) : [x]).map((cells) => {
    if (!isList(cells)) throw unreadable(cells);
    if (cells.length !== y.length) throw error('uneven-data', { x: cells.length, y: y.length });
    checkSize(cells);
    return column(cells);
  });
  const labels = {
    ...(isList(xLabels) && { xLabels: features.map((_, j) => String(xLabels[j] ?? '')) }),
    ...(typeof yLabel === 'string' && { yLabel }),
  };
  return { points: { features, y: column(y), ...labels } };
}

/** Rows as the file parser takes them, under their keys or their positions. */
export function cellsOf(rows: readonly object[]): string[][] {
  const keys = new Set<string>();
  for (const row of rows) for (const key in row) keys.add(key);
  const written = (cell: unknown) => String((cell instanceof Date ? cell.toJSON() : cell) ?? '');
  const names = [...keys];
  const body = rows.map((row) => names.map((key) => written(Reflect.get(row, key))));
  return isList(rows[0]) ? body : [names, ...body];
}

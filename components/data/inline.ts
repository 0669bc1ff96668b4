import { settingsText } from '../text/en/settings.js';
import { errorsFrom } from '../text/error.js';
import type { Points } from './types.js';

type Cell = number | string;

/** Pairs as text (`"1,1.5 2,3.5"` or JSON), a list of points, or two columns. */
export type InlineData =
  | string
  | readonly (readonly Cell[] | { x: Cell; y: Cell })[]
  | { x: ArrayLike<Cell>; y: ArrayLike<Cell> };

const error = errorsFrom(settingsText);

/** A value as an error message quotes it. */
export function quote(value: unknown): string {
  const text = typeof value === 'object' ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text; // About a line.
}

const unreadable = (value: unknown) => error('bad-data', { value: quote(value) });

/** A number or its plain text. Unlike `Number`, it does not take `null` or `""` for 0. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() ? Number(value.replace('−', '-')) : NaN;
}

function column(cells: ArrayLike<unknown>): Float64Array {
  const values = new Float64Array(cells.length);
  for (let i = 0; i < values.length; i++) {
    values[i] = toNumber(cells[i]);
    if (!Number.isFinite(values[i])) throw unreadable(cells[i]);
  }
  return values;
}

function pairsIn(text: string): unknown {
  if (/^\s*[[{]/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      throw unreadable(text);
    }
  }
  const groups = text.match(/[^\s,;]+(\s*,\s*[^\s,;]+)*/g) ?? [];
  const pairs: string[][] = [];
  for (const group of groups) {
    const cells = group.split(',');
    const open = pairs.at(-1)?.length === 1;
    // "1,1,5" is a decimal comma, not a point and a half: pairing it up would shift every value.
    if (cells.length > 1 && (open || cells.length % 2)) throw unreadable(group);
    if (open) pairs.at(-1)!.push(group);
    else for (let i = 0; i < cells.length; i += 2) pairs.push(cells.slice(i, i + 2));
  }
  return pairs;
}

function columnsOf(rows: unknown[]): Record<'x' | 'y', unknown[]> {
  const pairs = rows.map((row): unknown[] => {
    const { x, y } = Object(row) as Record<string, unknown>;
    const pair = Array.isArray(row) ? row : [x, y];
    if (pair.length !== 2 || pair.includes(undefined))
      throw unreadable(Array.isArray(row) ? row.join() : row);
    return pair;
  });
  return { x: pairs.map((pair) => pair[0]), y: pairs.map((pair) => pair[1]) };
}

/** Copies the `data` attribute or property into two columns. */
export function readInline(data: unknown, limit: number): Points {
  const source = typeof data === 'string' ? pairsIn(data) : data;
  const checkSize = (list: ArrayLike<unknown>) => {
    if (list.length > limit) throw error('oversized-data', { limit: limit.toLocaleString('en') });
  };
  if (Array.isArray(source)) checkSize(source);
  const { x, y } = (Array.isArray(source) ? columnsOf(source) : Object(source)) as Record<
    string,
    ArrayLike<unknown> | undefined
  >;
  if (typeof x !== 'object' || typeof y !== 'object' || !(x?.length >= 0 && y?.length >= 0)) {
    throw unreadable(data);
  }
  if (x.length !== y.length) throw error('uneven-data', { x: x.length, y: y.length });
  checkSize(x);
  return { x: column(x), y: column(y) };
}

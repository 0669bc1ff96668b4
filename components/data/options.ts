import { excerpt, fail, MAX_FEATURES } from './errors.js';
import type { ColumnKey, ReadOptions } from './types.js';

const ALLOWED = {
  decimal: ['.', ','],
  dateOrder: ['dmy', 'mdy', 'ymd', 'my'],
  firstRow: ['names', 'data'],
};

/** The items of a list, or of text. A comma inside `-99,9` is a decimal mark. */
export const itemsOf = (list: string | readonly unknown[] = []): string[] =>
  (Array.isArray(list) ? list.map(String) : String(list).split(/,?\s+|;|,(?=-)/)).filter(Boolean);

export const keptLines = ({ keepRows }: ReadOptions): number[] =>
  (String(keepRows ?? '').match(/[^\s,]+/g) ?? []).map(Number);

export const isGiven = (key?: ColumnKey): key is ColumnKey => !!String(key ?? '').trim();

/** The columns that `x` asks for. Where it names none, one is left to be found. */
export function featuresIn(x?: ColumnKey | readonly ColumnKey[]): (ColumnKey | undefined)[] {
  const keys = [x].flat().filter(isGiven);
  if (keys.length > MAX_FEATURES)
    throw fail('too-many-columns', { count: keys.length, limit: MAX_FEATURES });
  return keys.length ? keys : [undefined];
}

export function checkOptions(options: ReadOptions): void {
  const refuse = (name: keyof ReadOptions, allowed: string) => {
    throw fail('bad-read-option', { name, value: excerpt(String(options[name])), allowed });
  };
  for (const name of ['decimal', 'dateOrder', 'firstRow'] as const) {
    const value = options[name];
    if (value && !ALLOWED[name].includes(value)) refuse(name, `“${ALLOWED[name].join('” / “')}”`);
  }
  if (options.year && !/^[1-9]\d{3}$/.test(`${options.year}`)) refuse('year', '1000 … 9999');
  if (!keptLines(options).every(Number.isInteger)) refuse('keepRows', '1, 2, 3, …');
}

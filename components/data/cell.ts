import { readDate } from './date.js';
import { readNumber, Reading } from './number.js';
import type { Row } from './split.js';

/** What a cell holds. A number with a unit is a kind of its own, such as `number kg`. */
export type Kind = 'missing' | 'text' | 'flag' | 'date' | `number${string}`;

const MISSING =
  /^([^\p{L}\p{N}]*|-?inf|<?n[./]?[ad]\.?>?|nan|nat|null|none|nil|missing|\\N|#(n\/?[av]|[\p{L}/]+0?[!?]))$/iu;
const YES = /^(y(es)?|t(rue)?|ja|wahr|oui|vrai|s[íi]|1)$/i;
const NO = /^(no?|f(alse)?|nein|falsch|non|faux|0)$/i;

export function readFlag(cell: string, into: Reading): boolean {
  const word = cell.trim();
  const value = YES.test(word) ? 1 : NO.test(word) ? 0 : NaN;
  return into.set(value, value);
}

const scratch = new Reading();

export function kindOf(cell = ''): Kind {
  if (readNumber(cell, scratch)) return `number${scratch.unit}`;
  if (MISSING.test(cell.trim())) return 'missing';
  return readDate(cell, scratch) ? 'date' : readFlag(cell, scratch) ? 'flag' : 'text';
}

export const isValue = (kind: Kind): boolean => kind === 'date' || kind.startsWith('number');
export const isWord = (kind?: Kind): boolean => kind === 'text' || kind === 'flag';
export const holdsValue = (cell?: string): boolean => isValue(kindOf(cell));

export const isYear = (cell = ''): boolean => /^\s*(1[7-9]|20)\d\d\s*$/.test(cell);
/** Whether a cell holds a value that could not be a column's name. */
export const isDatum = (cell: string): boolean => holdsValue(cell) && !isYear(cell);

export const isFilled = (cell = ''): boolean => /\S/.test(cell);
/** Empty, or only a line drawn with dashes. */
export const isBlank = (row: Row): boolean =>
  row.every((cell) => /^\s*([-=_:+]{3}.*)?$/.test(cell));

export const COMMENT = /^\s*(#+|\/\/|%+)\s*/;
export const isComment = ([first = '']: Row): boolean =>
  COMMENT.test(first) && !/^#\w[\w/]*[!?]$|^#N\/?[AV]$/i.test(first);

/** The most frequent item; the earliest on a tie. */
export function commonest<T>(items: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** What a column of these cells holds. Words that are not all yes or no are text. */
export function columnKind(cells: (string | undefined)[]): Kind {
  const kinds = cells.map(kindOf).filter((kind) => kind !== 'missing');
  const kind = commonest(kinds) ?? 'missing';
  const share = kinds.filter((other) => other === kind).length / kinds.length;
  return share < (kind === 'flag' ? 0.9 : 0.5) ? 'text' : kind;
}

import { readDate, TIME } from './date.js';
import { readNumber, CellValue } from './number.js';

/** What a cell holds. A number with a unit is a kind of its own, such as `number kg`. */
export type CellKind = 'missing' | 'text' | 'yes-no' | 'date' | 'time' | `number${string}`;

const MISSING =
  /^([^\p{L}\p{N}✓✔✗✘]*|-?inf|<?n[./]?[ad]\.?>?|nan|nat|null|none|nil|missing|\\N|#(n\/?[av]|[\p{L}/]+0?[!?]))$/iu;
const YES = /^(y(es)?|t(rue)?|ja|wahr|oui|vrai|s[íi]|[✓✔]|1)$/i;
const NO = /^(no?|f(alse)?|nein|falsch|non|faux|[✗✘]|0)$/i;

/** Words that people put where there is no result. */
const ABSENT =
  /^\s*(abs(ent|\.)?|dn[fs]|ds?q|sick|ill|away|excused|withdrawn|unknown|fehlt|krank|ausente|缺考)\s*$/i;

export const isAbsent = (cell = ''): boolean => ABSENT.test(cell);

export function readYesNo(cell: string, into: CellValue): boolean {
  const word = cell.trim();
  const value = YES.test(word) ? 1 : NO.test(word) ? 0 : NaN;
  return into.set(value, value);
}

const scratch = new CellValue();

const isDate = (cell: string): boolean =>
  /\d/.test(cell) && (readDate(cell, scratch, 'dmy') || readDate(cell, scratch, 'ymd'));

export function kindOf(cell = ''): CellKind {
  if (readNumber(cell, scratch)) {
    const { unit } = scratch;
    // Jan and PM are no units.
    if (unit && TIME.test(cell)) return 'time';
    return unit && isDate(cell) ? 'date' : `number${unit}`;
  }
  if (MISSING.test(cell.trim())) return 'missing';
  if (TIME.test(cell)) return 'time';
  return isDate(cell) ? 'date' : readYesNo(cell, scratch) ? 'yes-no' : 'text';
}

export const isNumber = (kind: CellKind): boolean => kind.startsWith('number');
export const isValue = (kind: CellKind): boolean =>
  kind === 'date' || kind === 'time' || isNumber(kind);
export const isWord = (kind?: CellKind): boolean => kind === 'text' || kind === 'yes-no';
export const holdsValue = (cell?: string): boolean => isValue(kindOf(cell));

export const isYear = (cell = ''): boolean =>
  /^\s*(1[7-9]|20)\d\d( ?\*| [epr]| ?\([epr]\))?\s*$/.test(cell);
/** Whether a cell holds a value that could not be a column's name. */
export const isDatum = (cell: string): boolean => holdsValue(cell) && !isYear(cell);

export const simplify = (name: string): string =>
  name.trim().replace(/\s+/g, ' ').normalize().toLowerCase();

/** The most frequent item; the earliest on a tie. */
export function commonest<T>(items: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** What a column of these cells holds. Words that are not all yes or no are text. */
export function columnKind(cells: (string | undefined)[]): CellKind {
  const kinds = cells.map(kindOf).filter((kind) => kind !== 'missing');
  const kind = commonest(kinds) ?? 'missing';
  const share = kinds.filter((other) => other === kind).length / kinds.length;
  // Words such as "no" also stand among other text, so they must be nearly all of it.
  return share < (kind === 'yes-no' ? 0.9 : 0.5) ? 'text' : kind;
}

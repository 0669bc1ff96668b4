import { COMMENT, isComment, isFilled, isValue, isWord, kindOf, type Kind } from './cell.js';
import { SPACES, type Row } from './split.js';

const UNIT =
  /^([([].*[)\]]|[%°$€£].{0,2}|[kcmµn]?[mgslVAWNJ]|Hz|K|h|min|lbs?|ft|in|ppm|USD|EUR)(\/\w+)?[²³]?$/;

const isYear = (cell = ''): boolean => /^\s*(1[7-9]|20)\d\d(\.0)?\s*$/.test(cell);

/** Whether a row that holds only values names its columns all the same: 1960, 1961, … */
export function isNumberedHeader(row: Row, below: Row[], kinds: Kind[]): boolean {
  const at = row.flatMap((cell, i) =>
    kinds[i]?.startsWith('number') && isFilled(cell) ? [i] : [],
  );
  if (at.length < 2 || !below.length) return false;
  const steps = at.slice(1).map((column, i) => +row[column] - +row[at[i]]);
  const even = steps.every((step) => step && step === steps[0]);
  // As pandas writes unnamed columns: an empty corner, then 0, 1, …
  if (even && row[0] === '' && row[1] === '0' && below.every(([first]) => first)) return true;
  const ordered = steps.every((step) => step * steps[0] > 0);
  const yearsIn = (i: number) => below.filter((other) => isYear(other[i])).length / below.length;
  const most = even && at.length > 2 ? 1 : 0.5;
  return ordered && at.every((i) => isYear(row[i]) && yearsIn(i) < most);
}

/** A row's cells as names, without the mark of a comment unless that is a name itself. */
export function namesIn(row: Row, width: number, separator: string): string[] {
  const names = row.map((cell) => cell.trim().replace(/\s+/g, ' '));
  if (!isComment(row) || /^(# of|% )/.test(names[0])) return names;
  const first = names[0].replace(COMMENT, '');
  if (first) return [first, ...names.slice(1)];
  return separator[0] === SPACES || names.length > width
    ? names.slice(+(names.length > width))
    : names;
}

/** How well these names head columns of these kinds; 0 for a title, a note or a row of data. */
export function headerScore(names: string[], kinds: Kind[]): number {
  const words = new Set<string>();
  let score = 0;
  names.forEach((name, i) => {
    const kind = kindOf(name);
    const overValues = isValue(kinds[i] ?? 'missing');
    if (!isWord(kind) && (kind === 'missing' || kind === 'number' || kind === kinds[i])) return;
    if (!words.has(name)) score += overValues ? 1 : 0.001;
    words.add(name);
  });
  return score < 1 || !names.slice(1).some(isFilled) ? 0 : score;
}

export const isUnits = (names: string[]): boolean =>
  names.every((name) => !name || /^(-|units?)$/i.test(name) || UNIT.test(name));

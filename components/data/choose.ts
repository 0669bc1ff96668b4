import { holdsValue, isValue } from './cell.js';
import { excerpt, fail } from './errors.js';
import { countsRows, type Layout } from './layout.js';
import type { ReadOptions } from './types.js';

const INDEX_NAME = /^(|row ?names?|index|id|#|unnamed: 0)$/i;

const simplify = (name: string): string =>
  name.trim().replace(/\s+/g, ' ').normalize().toLowerCase();

/** A column's name, or its position where it has none. Either one picks it. */
export const titlesOf = ({ names }: Layout): string[] =>
  names.map((name, i) => name || String(i + 1));

const listOf = (layout: Layout): string =>
  excerpt(
    titlesOf(layout)
      .map((title) => excerpt(title))
      .join(', '),
    2000,
  );

function find(layout: Layout, wanted: string | number): number {
  const column = simplify(String(wanted));
  for (const row of layout.headers) {
    const names = row.slice(0, layout.names.length);
    const [first, second] = names.flatMap((name, i) => (simplify(name) === column ? [i + 1] : []));
    // Case still tells n from N.
    const exact = names.indexOf(String(wanted).trim());
    if (exact >= 0 && exact === names.lastIndexOf(names[exact])) return exact;
    // Of two tables side by side, the first is meant; within one table, no one can say.
    if (second && names.slice(first, second).every(Boolean))
      throw fail('repeated-column', { column: wanted, first, second });
    if (first) return first - 1;
  }
  if (+column - 1 in layout.names) return +column - 1;
  throw fail('unknown-column', { column: wanted, columns: listOf(layout) });
}

/** The columns that can be plotted, in the order in which they are used by default. */
function usable({ names, kinds, sample, headers }: Layout): number[] {
  const columns = names.map((_, i) => i);
  // With no names to show what was read, garbled numbers are refused and not passed over.
  const garbled = (i: number) => !headers.length && /^[\d.]+[ ,;][\d.,; ]+$/.test(sample[0][i]);
  const values = columns.filter((i) => isValue(kinds[i]) || garbled(i));
  const all = [...values, ...columns.filter((i) => kinds[i] === 'flag')];
  const cells = sample.map((row) => row[all[0]]).filter(holdsValue);
  // Rows may have been dropped since they were numbered.
  const namedIndex =
    headers.length &&
    INDEX_NAME.test(names[all[0]]) &&
    cells.every((cell) => Number.isInteger(+cell.normalize('NFKC')));
  const numbering = namedIndex || (cells.length > 1 && countsRows(cells.slice(0, 20)));
  return all.slice(all.length > 2 && numbering ? 1 : 0);
}

/** The indexes of the x and y columns. */
export function chooseColumns(layout: Layout, options: ReadOptions): [x: number, y: number] {
  const chosen = [options.x, options.y].map((wanted) =>
    String(wanted ?? '').trim() ? find(layout, wanted!) : undefined,
  );
  const spare = usable(layout).filter((column) => !chosen.includes(column));
  const [x = spare.shift(), y = spare.shift()] = chosen;
  if (x === undefined || y === undefined)
    throw fail('too-few-columns', { columns: listOf(layout) });
  return [x, y];
}

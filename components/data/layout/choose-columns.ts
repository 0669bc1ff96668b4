import { addSentence } from '../../text/error.js';
import { holdsValue, isValue, simplify } from '../cells/cell.js';
import { isFilled } from '../cells/row.js';
import { periodReader } from '../columns/period-format.js';
import { excerpt, fail } from '../errors.js';
import { countsRows, type Layout } from './layout.js';
import { isGiven } from '../options.js';
import { labelsIn } from '../labels.js';
import { note } from '../notes.js';
import type { ColumnKey, Note, ReadOptions } from '../types.js';

const INDEX_NAME = /^(|row ?names?|index|(.*[ _])?id|学号|序号|#|unnamed: 0)$/i;

/** A column's name, or its position where it has none. Either one picks it. */
export const titlesOf = ({ names }: Layout): string[] =>
  names.map((name, i) => name || String(i + 1));

function listOf(layout: Layout): string {
  const titles = titlesOf(layout).map((title) => `“${excerpt(title)}”`);
  return excerpt(titles.join(', '), 2000);
}

function find(layout: Layout, key: ColumnKey): number {
  const wanted = typeof key === 'object' ? key.position : key;
  const column = simplify(String(wanted));
  for (const row of wanted === key ? layout.headers : []) {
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
  const isPart = (name: string) =>
    name.includes(',') && name.split(',').map(simplify).includes(column);
  const whole = layout.names.find(isPart);
  const error = fail('unknown-column', { column: wanted, columns: listOf(layout) });
  throw whole ? addSentence(error, note('comma-in-name', { name: excerpt(whole) })) : error;
}

const holdsPeriods = ({ sample }: Layout, i: number) =>
  periodReader(sample.map((row) => row[i]).filter(isFilled));

/** The positions, from 1, of the columns that hold only words, and so cannot be an x. */
export const textColumns = (layout: Layout): number[] =>
  layout.kinds.flatMap((kind, i) =>
    kind === 'text' && !layout.sample.some((row) => holdsValue(row[i])) && !holdsPeriods(layout, i)
      ? [i + 1]
      : [],
  );

/** The columns that can be plotted, in the order in which they are used by default. */
function usable(layout: Layout): number[] {
  const { names, kinds, sample, headers } = layout;
  const columns = names.map((_, i) => i);
  // With no names to show what was read, garbled numbers are refused and not passed over.
  const garbled = (i: number) => !headers.length && /^[\d.]+[ ,;][\d.,; ]+$/.test(sample[0][i]);
  // A date and its time of day are one axis: the date, unless it is the same throughout.
  const paired = columns.find((i) => kinds[i] === 'date' && kinds[i + 1] === 'time') ?? NaN;
  const spare = paired + +sample.some((row) => row[paired] !== sample[0][paired]);
  const values = columns.filter((i) => (isValue(kinds[i]) || garbled(i)) && i !== spare);
  const all = [...values, ...columns.filter((i) => kinds[i] === 'yes-no')];
  // Beside a single column of values, months or school years are its x.
  if (all.length < 2)
    all.unshift(...columns.filter((i) => kinds[i] === 'text' && holdsPeriods(layout, i)));
  const cells = sample.map((row) => row[all[0]]).filter(holdsValue);
  // Rows may have been dropped since they were numbered.
  const namedIndex =
    headers.length &&
    INDEX_NAME.test(names[all[0]]) &&
    cells.every((cell) => Number.isInteger(+cell.normalize('NFKC')));
  // A score of rows that count up is no accident.
  const numbering = namedIndex || (cells.length > 1 && countsRows(cells.slice(0, 20)));
  return all.slice(all.length > 2 && numbering ? 1 : 0);
}

/** The column that a logistic model takes for y, where the `usual` one holds no probabilities. */
function labelColumn({ names, sample }: Layout, taken: unknown[], usual?: number) {
  const labels = (i: number) => labelsIn(sample.map((row) => row[i]));
  const isShare = (label: string) => /^(0([.,]\d+)?|1([.,]0+)?)$/.test(label);
  if (usual !== undefined && (labels(usual).length <= 2 || labels(usual).every(isShare)))
    return usual;
  const lastWith = (count: number) =>
    names.map((_, i) => !taken.includes(i) && labels(i).length === count).lastIndexOf(true);
  // The top of a sorted file shows only one label.
  return [lastWith(2), usual ?? lastWith(1)].find((column) => column >= 0);
}

/** The indexes of the `wanted` columns, with y last. Those that are not given are filled in. */
export function chooseColumns(
  layout: Layout,
  wanted: (ColumnKey | undefined)[],
  { binary }: ReadOptions,
  notes: Note[],
): number[] {
  const given = wanted.map((key) => (isGiven(key) ? find(layout, key) : undefined));
  given.forEach((column, i) => {
    if (column === undefined || given.indexOf(column) === i) return;
    const code = i < given.length - 1 ? 'column-twice' : 'column-as-both';
    throw fail(code, { column: titlesOf(layout)[column] });
  });
  const spare = usable(layout).filter((column) => !given.includes(column));
  const chosen = given.map((column) => column ?? spare.shift());
  if (binary && given.at(-1) === undefined) {
    const usual = chosen.pop();
    chosen.push(labelColumn(layout, chosen, usual));
  }
  // A column that looks like values, but is not understood, may be the one that was meant.
  const { kinds, sample } = layout;
  const before = Math.max(
    ...chosen.map((column, i) => (given[i] === undefined ? (column ?? kinds.length) : 0)),
  );
  for (let i = 0; i < before; i++) {
    const odd = sample.map((row) => row[i]).filter((cell) => /^\W*\d|\d{4}/.test(cell));
    if (kinds[i] === 'text' && !chosen.includes(i) && 2 * odd.length > sample.length)
      notes.push(note('passed-over', { column: titlesOf(layout)[i], cell: excerpt(odd[0]) }));
  }
  if (!chosen.every((column) => column !== undefined)) {
    const error = fail(wanted.length > 2 ? 'no-y-column' : 'too-few-columns', {
      columns: listOf(layout),
    });
    const why = notes.find(({ code }) => code === 'passed-over');
    throw why ? addSentence(error, why) : error;
  }
  return chosen;
}

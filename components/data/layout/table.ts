import { holdsValue, isWord, kindOf } from '../cells/cell.js';
import { isBlank, type Row } from '../cells/row.js';
import { findLayout, type Layout } from './layout.js';
import type { Content } from '../rows/load.js';
import { findSeparator } from '../rows/separator.js';
import type { Pause } from '../pace.js';
import type { Batch } from '../rows/batch.js';
import { sliceRows, splitText } from '../rows/split.js';
import type { ReadOptions } from '../types.js';

/** A source whose top has been looked at, ready to be read through. */
export interface Table extends Layout {
  /** Empty for rows that came already split. */
  separator: string;
  /** The file's first rows, from which the layout was found. */
  top: Row[];
  /** The line on which each of them starts. */
  lines: number[];
  batches: () => Generator<Batch>;
}

/** The layout is judged from about this many cells, in rows that hold a digit. */
const SAMPLE_CELLS = 2000;
const FEWEST_ROWS = 10; // So that a wide table still shows what its columns hold.
const MOST_ROWS = 5000; // Ends the search in a file of prose.

function topOf(batches: Generator<Batch>): Pick<Table, 'top' | 'lines'> {
  const top: Row[] = [];
  const lines: number[] = [];
  let cells = 0;
  let counted = 0;
  for (const batch of batches)
    while (batch.next()) {
      const row = batch.cells();
      top.push(row);
      lines.push(batch.line);
      if (row[0]?.[0] !== '#' && row.length > 1 && /\d/.test(row.join(''))) {
        cells += row.length;
        counted++;
      }
      if ((cells > SAMPLE_CELLS && counted > FEWEST_ROWS) || top.length > MOST_ROWS)
        return { top, lines };
    }
  return { top, lines };
}

export async function openTable(
  content: Content,
  options: ReadOptions,
  pause: Pause,
): Promise<Table> {
  const isText = !Array.isArray(content);
  const separator = isText ? await findSeparator(content.head, pause) : '';
  const batches = () => (isText ? splitText(content, separator) : sliceRows(content));
  await pause();
  const { top, lines } = topOf(batches());
  await pause();
  // Textbooks print x in one row and y in the next.
  const filled = top.filter((row) => !isBlank(row));
  const runsAcross = ([name, ...cells]: Row) =>
    isWord(kindOf(name)) && cells.filter(holdsValue).length > 2;
  if (filled.length === 2 && filled.every(runsAcross)) {
    const [upper, lower] = filled;
    return openTable(
      upper.map((cell, i) => [cell, lower[i]]),
      options,
      pause,
    );
  }
  // R quotes its row numbers, which shows within the first few lines.
  const quoted = isText && /[\r\n]"\d+"[^"]\s*[^"\s]/.test(content.head.slice(0, 4096));
  return { ...findLayout(top, separator, quoted, options), separator, top, lines, batches };
}

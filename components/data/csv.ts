import { pacer } from './pace.js';

/** A spreadsheet runs a cell that starts like a formula; an apostrophe keeps it text. */
const label = (text: string): string =>
  `"${text.replace(/^\s*[=+\-@]/, "'$&").replace(/"/g, '""')}"`;

/** Rows written between two looks at the clock: about a millisecond's worth. */
const rowsAtOnce = 2000;

/**
 * Labelled columns of numbers or dates as a CSV file, written in slices so that the page stays live.
 * The BOM makes Excel read it as UTF-8.
 */
export async function writeCsv(
  labels: string[],
  count: number,
  row: (index: number) => unknown[],
): Promise<Blob> {
  const pause = pacer();
  const parts = [new Blob([`\ufeff${labels.map(label).join()}\r\n`])];
  for (let first = 0; first < count; first += rowsAtOnce) {
    const length = Math.min(rowsAtOnce, count - first);
    const lines = Array.from({ length }, (_, offset) => `${row(first + offset).join()}\r\n`);
    parts.push(new Blob([lines.join('')]));
    await pause();
  }
  return new Blob(parts, { type: 'text/csv' });
}

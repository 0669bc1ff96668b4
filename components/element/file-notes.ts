import type { Dataset } from '../data/types.js';
import { fileNotesText } from '../text/en/file-notes.js';
import type { Locale } from '../text/locale.js';

const rowsListed = 12;

/** What was in a file but is not among its points. */
export function fileNotes(dataset: Dataset, locale: Locale): string {
  const say = locale.words(fileNotesText);
  const { skipped: count, skippedRows, nextTable } = dataset;
  const rows = skippedRows.slice(0, rowsListed).join(', ') + (count > rowsListed ? ', …' : '');
  return [
    count ? say(count > 1 ? 'skipped-rows' : 'skipped-row', { count, rows }) : '',
    nextTable ? say('next-table', { line: String(nextTable) }) : '',
  ]
    .join(' ')
    .trim();
}

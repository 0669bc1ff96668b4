import { Body } from './body.js';
import { isBlank, isComment } from './cell.js';
import { chooseColumns, titlesOf } from './choose.js';
import { checkOptions } from './convention.js';
import { fail } from './errors.js';
import { pacer } from './pace.js';
import { load } from './source.js';
import { openTable } from './table.js';
import type { Dataset, Preview, ReadOptions, Source } from './types.js';

const PREVIEW_BYTES = 1 << 20;
const PREVIEW_ROWS = 5;

/** Reads two columns of a table as points. Long files are read in slices, between other tasks. */
export async function readPoints(source: Source, options: ReadOptions = {}): Promise<Dataset> {
  checkOptions(options);
  const pause = pacer(options.signal, options.onProgress);
  const table = await openTable(await load(source), pause);
  if (!table.sample.length) throw fail('no-rows');
  await pause();
  const body = new Body(table, ...chooseColumns(table, options));
  let start = table.start;
  for (const { rows, lines, done } of table.batches()) {
    for (let i = start; i < rows.length && !body.nextTable; i++) body.add(rows[i], lines[i]);
    if (body.nextTable) break;
    start = Math.max(start - rows.length, 0);
    await pause(done);
  }
  const dataset = body.finish(options);
  options.onProgress?.(1);
  return dataset;
}

/** The column names and first rows of a table, from the top of the file alone. */
export async function previewTable(source: Source): Promise<Preview> {
  const table = await openTable(await load(source, PREVIEW_BYTES), pacer());
  const columns = titlesOf(table);
  const rows = table.top
    .slice(table.start)
    .filter((row) => !isBlank(row) && !(table.comments && isComment(row)))
    .slice(0, PREVIEW_ROWS)
    .map((row) => columns.map((_, i) => row[i]?.trim() ?? ''));
  return { columns, rows };
}

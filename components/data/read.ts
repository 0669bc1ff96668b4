import { bodyReader } from './body.js';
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
  const content = await load(source);
  await pause();
  const table = await openTable(content, pause);
  if (!table.sample.length) throw fail('no-rows');
  await pause();
  const { add, finish } = bodyReader(table, ...chooseColumns(table, options));
  let above = table.start;
  for (const { rows, lines, done } of table.batches()) {
    if (rows.some((row, i) => above-- <= 0 && add(row, lines[i]))) break;
    await pause(done);
  }
  const dataset = finish(options);
  await pause(1);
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

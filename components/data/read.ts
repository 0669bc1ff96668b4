import { addSentence, DescentError } from '../text/error.js';
import { bodyParser } from './body/body.js';
import { columnKind, kindOf, type CellKind } from './cells/cell.js';
import { isBlank, isComment, isFilled } from './cells/row.js';
import { chooseColumns, textColumns, titlesOf } from './layout/choose-columns.js';
import { Column } from './columns/column.js';
import { conventionFor, conventionsIn } from './columns/convention.js';
import { excerpt, fail, noPoints } from './errors.js';
import { formatOf } from './columns/choose-format.js';
import { recode } from './labels.js';
import { asking, choice, note } from './notes.js';
import { readNumber } from './cells/number.js';
import { checkOptions, featuresIn, keptLines } from './options.js';
import { pacer } from './pace.js';
import { assumptionOf, encodingChoices, load, type Content } from './rows/load.js';
import { declaredStandIns } from './body/stand-ins.js';
import { openTable, type Table } from './layout/table.js';
import type { ColumnKey, Dataset, Note, Preview, ReadOptions, Source } from './types.js';

type Wanted = (ColumnKey | undefined)[];
type AnyColumns = ColumnKey | readonly ColumnKey[];

const PREVIEW_BYTES = 1 << 20; // Past any preamble, and still read at once.
const PREVIEW_ROWS = 5; // Enough to tell the columns apart by.

/** Tells what a first row of years was taken for, or asks. */
function checkFirstRow({ numberRow, top, lines }: Table, notes: Note[]): void {
  if (!numberRow || numberRow.is === 'names' || numberRow.is === 'data') return;
  const { is, index } = numberRow;
  const where = { line: lines[index], cell: excerpt(top[index].join(', ')) };
  const names = choice('as-names', { firstRow: 'names' });
  const data = choice('as-data', { firstRow: 'data' });
  if (is === 'either')
    throw asking(fail('ambiguous-header', where), 'which-reading', [names, data]);
  notes.push(
    is === 'likely names'
      ? note('row-of-names', where, [data])
      : note('row-of-data', where, [names]),
  );
}

/** The chosen columns, with y last, each with the format that its top shows. */
function openColumns(table: Table, wanted: Wanted, options: ReadOptions, notes: Note[]): Column[] {
  const { sample, top, lines } = table;
  const standIns = declaredStandIns(table, options);
  const chosen = chooseColumns(table, wanted, options, notes);
  return chosen.map((at, i) => {
    const title = titlesOf(table)[at];
    const format = (kind: CellKind, cells: string[]) =>
      formatOf(
        kind,
        {
          title,
          cells,
          lineOf: (cell) => lines[top.findIndex((row) => row[at] === cell)] ?? lines.at(-1)! + 1,
          hasDecimalCommas: () => conventionsIn(table, readNumber).has('second'),
          options,
          notes,
        },
        !!options.binary && i === chosen.length - 1,
      );
    const column = new Column(at, title, standIns, (kind, cell) => format(kind, [cell]));
    const cells = sample
      .map((row) => row[at])
      .filter((cell) => kindOf(cell) !== 'missing' && !standIns.includes(cell.trim()));
    if (cells.length) column.format = format(columnKind(cells), cells);
    return column;
  });
}

/** A column's name, with the unit that its times were turned into in place of the form that they had. */
function labelOf(name: string, { format }: Column): string {
  if (!format?.unit) return name;
  return `${name.replace(/ ?[([]?\b([hms]{1,2}(:[ms]{1,2})+|h|min|s)[)\]]?$/i, '')} (${format.unit})`.trim();
}

async function readTable(
  content: Content,
  wanted: Wanted,
  options: ReadOptions,
): Promise<Dataset<Float64Array[]>> {
  const pause = pacer(options.signal, options.onProgress);
  await pause();
  const table = await openTable(content, options, pause);
  if (!table.sample.length) throw fail('no-rows');
  await pause();
  const notes: Note[] = [];
  checkFirstRow(table, notes);
  const columns = openColumns(table, wanted, options, notes);
  await pause();
  const kept = keptLines(options);
  const { addAll, finish } = bodyParser(table, columns, kept);
  for (const batch of table.batches()) {
    if (addAll(batch)) break;
    await pause(batch.done);
  }

  const log = finish();
  columns.forEach((column, i) => {
    const { format, suffixed, title, values } = column;
    column.settle(conventionFor(column, columns, table, options, notes));
    format?.finish?.(log.values[i]);
    if (!suffixed || format?.kind !== 'number') return;
    const { cell, index } = suffixed;
    notes.push(note('suffixes', { column: title, cell: excerpt(cell), value: values[index] }));
  });
  await log.review(options, kept, () => pause(1));
  const account = log.account(kept, notes, (line) => {
    const row = table.top[table.lines.indexOf(line)];
    return row ? ` (${excerpt(row.filter(isFilled).join(', '))})` : '';
  });
  const xValues = await log.pointValues(() => pause(1));
  const yValues = xValues.pop()!;
  if (!yValues.length) throw noPoints(columns);
  const features = columns.slice(0, -1);
  const y = columns.at(-1)!;
  const xLabels = features.map((x) => labelOf(table.names[x.at], x));
  const xColumns = features.map(({ at }) => at + 1);
  const xAreDates = features.map(({ format }) => format?.kind === 'date');
  const recoded = options.binary && recode(yValues, y.format?.labels, options.positiveLabel);
  if (recoded) notes.push(recoded);
  await pause(1);
  return {
    x: xValues,
    y: yValues,
    xLabel: xLabels[0],
    yLabel: labelOf(table.names[y.at], y),
    columns: titlesOf(table),
    xColumn: xColumns[0],
    yColumn: y.at + 1,
    xIsDate: xAreDates[0],
    yIsDate: y.format?.kind === 'date' && !recoded,
    xLabels,
    xColumns,
    xAreDates,
    ...account,
    notes,
  };
}

/**
 * Reads columns of a table as points. Where `x` is a list, even of one, the result's `x` is a list of
 * columns. Long files are read in slices, between other tasks.
 */
export function readPoints(source: Source, options?: ReadOptions): Promise<Dataset>;
export function readPoints(
  source: Source,
  options: ReadOptions<readonly ColumnKey[]> & { x: readonly ColumnKey[] },
): Promise<Dataset<Float64Array[]>>;
export function readPoints(
  source: Source,
  options?: ReadOptions<AnyColumns>,
): Promise<Dataset<Float64Array | Float64Array[]>>;
export async function readPoints(
  source: Source,
  { x, ...options }: ReadOptions<AnyColumns> = {},
): Promise<Dataset<Float64Array | Float64Array[]>> {
  checkOptions(options);
  const wanted = [...featuresIn(x), options.y];
  const content = await load(source, options.encoding);
  const dataset = await readTable(content, wanted, options).catch((error: unknown) => {
    // The wrong encoding may be why a name is not found, or a cell not understood.
    const assumed = assumptionOf(content);
    throw assumed && error instanceof DescentError ? addSentence(error, assumed) : error;
  });
  const assumed = assumptionOf(content);
  if (assumed) dataset.notes.unshift(assumed);
  options.onProgress?.(1);
  return Array.isArray(x) ? dataset : { ...dataset, x: dataset.x[0] };
}

/** The column names and first rows of a table, from the top of the file alone. */
export async function previewTable(
  source: Source,
  options: ReadOptions<AnyColumns> = {},
): Promise<Preview> {
  const content = await load(source, options.encoding, PREVIEW_BYTES);
  const table = await openTable(content, { firstRow: options.firstRow }, pacer());
  const columns = titlesOf(table);
  const rows = table.top
    .slice(table.start)
    .filter((row) => !isBlank(row) && !(table.comments && isComment(row)))
    .slice(0, PREVIEW_ROWS)
    .map((row) => columns.map((_, i) => row[i]?.trim() ?? ''));
  const ofText = textColumns(table);
  return {
    columns,
    rows,
    ...(ofText.length > 0 && { textColumns: ofText }),
    ...((assumptionOf(content) || options.encoding) && { encodings: encodingChoices() }),
  };
}

import { addSentence } from '../../text/error.js';
import type { Column } from '../columns/column.js';
import { mostPoints, tooManyPoints } from '../errors.js';
import { choice, listLines, note } from '../notes.js';
import type { Pause } from '../pace.js';
import type { Batch } from '../rows/batch.js';
import { outlyingNines } from './stand-ins.js';
import { findSummaries, isNamedTotal } from './summaries.js';
import type { Choice, Dataset, Note, ReadOptions, SkipReason } from '../types.js';

/** Past this many rows that give no point, more are only counted, so that they take no memory. */
const MOST_OTHERS = 100_000;
const SPARE_ROOM = 1.25; // The rest of a file may have shorter rows than its top.
const LISTED_ROWS = 100; // Enough to find a pattern by; the rest are counted.
/** Up to this many summaries can be put back one by one. */
const SEPARATE_CHOICES = 4;

const REASONS = ['missing', 'stand-in', 'summary', 'text', 'comment'] as const;
/** A remark is not a row of the table. The last two are remarks only if no point follows. */
const STATUSES = ['point', ...REASONS, 'remark', 'text or remark', 'missing or remark'] as const;
export type RowStatus = (typeof STATUSES)[number];

const PRICES = /price|cost|preis|prix|precio|pris|价格|\p{Sc}/iu;

type Account = Pick<Dataset, 'skipped' | 'skippedRows' | 'skippedReasons' | 'nextTable'>;

function enlarged<List extends Float64Array | Uint32Array | Uint8Array>(
  list: List,
  length: number,
): List {
  const larger = new (list.constructor as new (length: number) => List)(length);
  larger.set(list);
  return larger;
}

/** Every row of a table's body, with its line and what became of it. */
export class RowLog {
  /** How many rows are logged, and how many of them are points. */
  length = 0;
  points = 0;
  nextTable?: number;
  /** The stand-ins for a missing value that were met. */
  readonly standIns = new Set<string>();
  /** The titles that came after an empty row, with the number of points above each. */
  readonly groups: { line: number; points: number }[] = [];
  /** The lines of the rows that have all of a point's values, but were left out. */
  readonly #restorable = { summary: [] as number[], comment: [] as number[] };
  #unlisted = 0;
  #lines = new Uint32Array();
  #statuses = new Uint8Array();
  #marks = new Uint8Array();

  readonly #most: number;

  constructor(private readonly columns: Column[]) {
    this.#most = mostPoints(columns.length);
  }

  /** Makes room for a batch. Spare room costs nothing until it is written to, but every copy does. */
  expect({ count, done }: Batch): void {
    const needed = this.length + count;
    if (needed <= this.#lines.length) return;
    const likely = Math.min(Math.ceil((SPARE_ROOM * needed) / done), this.#most + MOST_OTHERS);
    const length = Math.max(needed, likely);
    this.#lines = enlarged(this.#lines, length);
    this.#statuses = enlarged(this.#statuses, length);
    this.#marks = enlarged(this.#marks, length);
    for (const column of this.columns) column.values = enlarged(column.values, length);
  }

  addPoint(row: Batch, mark: number): void {
    const { columns } = this;
    if (this.points++ === this.#most) throw tooManyPoints(columns.length);
    for (let i = 0; i < columns.length; i++) columns[i].keep(this.length, row);
    this.#add(row.line, 0, mark);
  }

  /** Such a row's values are kept too, since a total includes them, and may be one. */
  addOther(line: number, status: RowStatus, mark: number): void {
    if (this.length - this.points >= MOST_OTHERS)
      return void (this.#unlisted += +(status !== 'remark'));
    for (const column of this.columns) {
      column.hasValue &&= mark > 0 || status === 'missing' || status === 'stand-in';
      column.store(this.length);
    }
    this.#add(line, STATUSES.indexOf(status), mark);
  }

  addComment(line: number): void {
    this.#restorable.comment.push(line);
    this.addOther(line, 'comment', 0);
  }

  #add(line: number, status: number, mark: number): void {
    const index = this.length++;
    this.#lines[index] = line;
    this.#statuses[index] = status;
    this.#marks[index] = mark;
  }

  /** Each column's value in every row, or NaN. */
  get values(): Float64Array[] {
    return this.columns.map(({ values }) => values.subarray(0, this.length));
  }

  #set(index: number, status: RowStatus): void {
    this.#statuses[index] = STATUSES.indexOf(status);
  }

  /** Leaves out the rows that only the whole table shows to be no points: summaries and outlying nines. */
  async review({ missing }: ReadOptions, kept: number[], pause: Pause): Promise<void> {
    while (this.#lines[this.length - 1] >= (this.nextTable ?? Infinity)) this.length--;
    const { values } = this;
    const marks = this.#marks.subarray(0, this.length);
    const leaveOutSummaries = async () => {
      const measured = values.filter((_, i) => this.columns[i].format?.kind !== 'label');
      for (const index of await findSummaries(measured, marks, pause)) {
        if (!this.#statuses[index] && kept.includes(this.#lines[index])) continue;
        if (!this.#statuses[index]) this.#restorable.summary.push(this.#lines[index]);
        this.#set(index, 'summary');
        for (const column of values) column[index] = NaN;
      }
      await pause();
    };
    await leaveOutSummaries();
    if (missing !== undefined) return;

    const { size } = this.standIns;
    for (const [i, { format, currency, title }] of this.columns.entries()) {
      if (format?.kind !== 'number') continue;
      for (const nines of outlyingNines(values[i], !!currency || PRICES.test(title))) {
        this.standIns.add(`${nines}`);
        values[i].forEach((value, index) => {
          if (value !== nines) return;
          if (!this.#statuses[index]) this.#set(index, 'stand-in');
          values[i][index] = NaN;
        });
      }
      await pause();
    }
    // A mean may have been worked out with the stand-ins or without them.
    if (this.standIns.size > size) await leaveOutSummaries();
  }

  /** Each column's values in the rows that are points. */
  async pointValues(pause: Pause): Promise<Float64Array[]> {
    const ends = [...this.#others(), this.length];
    const columns = [];
    for (const values of this.values) {
      const points = new Float64Array(this.length + 1 - ends.length);
      ends.forEach((end, skipped) => {
        const start = skipped && ends[skipped - 1] + 1;
        if (start < end) points.set(values.subarray(start, end), start - skipped);
      });
      columns.push(points);
      await pause();
    }
    return columns;
  }

  /** The indexes of the rows that are no points. */
  #others(): number[] {
    const statuses = this.#statuses;
    const others = [];
    for (let i = 0, length = this.length; i < length; i++) if (statuses[i]) others.push(i);
    return others;
  }

  /** Counts the rows that are no points by their reason, and adds a note for each reason. */
  account(kept: number[], notes: Note[], quote: (line: number) => string): Account {
    const statuses = this.#statuses.subarray(0, this.length);
    const lastPoint = statuses.lastIndexOf(0);
    const rows: { line: number; reason: string }[] = [];
    for (const i of this.#others()) {
      const reason = STATUSES[statuses[i]].split(' or ').at(i < lastPoint ? 0 : -1)!;
      rows.push({ line: this.#lines[i], reason });
    }
    const linesOf = (reason: string) =>
      rows.filter((row) => row.reason === reason).map(({ line }) => line);
    const keep = (...lines: number[]) => ({ keepRows: [...kept, ...lines] });
    const putBack = (lines: number[]) =>
      lines.length > SEPARATE_CHOICES
        ? [choice('keep-rows', { keepRows: kept.concat(lines) })]
        : lines
            .sort((a, b) => a - b)
            .map((line) => choice('keep-row', keep(line), { line, row: quote(line) }));
    const choices: Partial<Record<SkipReason, Choice[]>> = {
      'stand-in': [choice('keep-stand-ins', { missing: '' })],
      summary: putBack(this.#restorable.summary),
      comment: putBack(this.#restorable.comment),
    };

    for (const reason of REASONS) {
      const lines = linesOf(reason);
      const count = lines.length + (reason === 'missing' ? this.#unlisted : 0);
      if (!count) continue;
      const values = { count: count.toLocaleString('en'), rows: listLines(lines) };
      const why = note(`because-${reason}`, { values: [...this.standIns].join(', ') });
      const left = note(count > 1 ? 'skipped-rows' : 'skipped-row', values, choices[reason]);
      notes.push(addSentence(left, why));
    }
    const remarks = linesOf('remark');
    if (remarks.length)
      notes.push(note(remarks[1] ? 'remarks' : 'remark', { rows: listLines(remarks) }));
    const { nextTable } = this;
    if (nextTable)
      notes.push(note('next-table', { line: nextTable }, [choice('read-on', keep(nextTable))]));
    const total = [0, lastPoint].find((i) => !statuses[i] && isNamedTotal(this.#marks[i]));
    if (total !== undefined && !kept.includes(this.#lines[total]))
      notes.push(note('named-total', { line: this.#lines[total] }));

    const skipped = rows.filter(({ reason }) => reason !== 'remark');
    const listed = skipped.slice(0, LISTED_ROWS);
    return {
      skipped: skipped.length + this.#unlisted,
      skippedRows: listed.map(({ line }) => line),
      skippedReasons: listed.map(({ reason }) => reason as SkipReason),
      nextTable,
    };
  }
}

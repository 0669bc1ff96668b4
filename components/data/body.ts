import { holdsValue, isBlank, isComment, isFilled, isValue, isWord, kindOf } from './cell.js';
import { titlesOf } from './choose.js';
import { Column } from './column.js';
import { conventionFor } from './convention.js';
import { excerpt, fail } from './errors.js';
import { SPACES, type Row } from './split.js';
import type { Table } from './table.js';
import { findTotals, summaryLabel, type Suspect } from './totals.js';
import type { Dataset, ReadOptions } from './types.js';

const MAX_POINTS = 2_000_000;
const LISTED_ROWS = 100;

/** Turns the rows below the header into points, and accounts for each row that gives none. */
export class Body {
  /** The line on which another table starts. Nothing is read from there on. */
  nextTable?: number;
  private readonly x: Column;
  private readonly y: Column;
  /** The columns of the table that holds x and y, without notes or another table beside it. */
  private readonly from: number;
  private readonly to: number;
  private count = 0;
  private lastLine = 0;
  private skipped = 0;
  private readonly skippedRows: number[] = [];
  private readonly suspects: Suspect[] = [];
  private readonly labelled: boolean;
  /** What came since the last point. It is a note if no point follows, and else something more. */
  private gap = false;
  private heading?: number;
  private fault?: () => Error;

  constructor(
    private readonly table: Table,
    private readonly xAt: number,
    private readonly yAt: number,
  ) {
    const { names, kinds, sample } = table;
    const titles = titlesOf(table);
    [this.x, this.y] = [xAt, yAt].map(
      (i) =>
        new Column(
          titles[i],
          kinds[i],
          sample.map((row) => row[i]),
        ),
    );
    const isUsed = (i: number) => i in names && (names[i] || kinds[i] !== 'missing');
    for (this.from = Math.min(xAt, yAt); isUsed(this.from - 1);) this.from--;
    for (this.to = Math.max(xAt, yAt) + 1; isUsed(this.to);) this.to++;
    this.labelled = this.from !== xAt && this.from !== yAt;
  }

  add(row: Row, line: number): void {
    const { x, y, xAt, yAt, table } = this;
    const hasX = x.read(row[xAt]);
    const hasY = y.read(row[yAt]);
    if (!hasX || !hasY) return this.passOver(row, line, hasX, hasY);
    if (this.labelled && table.comments && isComment(row)) return this.skip(line);
    if (this.heading) return void (this.nextTable = this.heading);
    if (this.fault) throw this.fault();
    if (row.length !== table.width && this.isShifted(row)) throw this.uneven(row, line);

    const index = this.count++;
    if (index === MAX_POINTS)
      throw fail('file-too-many-points', { limit: MAX_POINTS.toLocaleString('en') });
    x.keep(index, row[xAt], line);
    y.keep(index, row[yAt], line);
    const label = this.labelled && summaryLabel(row, this.from);
    if (label) this.suspects.push({ index, line, label });
    this.lastLine = line;
    this.gap = false;
  }

  finish(options: ReadOptions): Dataset {
    const { x, y, xAt, yAt, table, count } = this;
    if (!count) throw this.fault?.() ?? fail('no-pairs', { x: x.title, y: y.title });
    x.settle(() => conventionFor(x, y, table, options));
    y.settle(() => conventionFor(y, x, table, options));
    const totals = findTotals(x.values, y.values, count, this.suspects, this.lastLine);
    const left = new Set(totals.map(({ index }) => index));
    const points = ({ values }: Column) =>
      left.size ? values.subarray(0, count).filter((_, i) => !left.has(i)) : values.slice(0, count);
    return {
      x: points(x),
      y: points(y),
      xLabel: table.names[xAt],
      yLabel: table.names[yAt],
      columns: titlesOf(table),
      xColumn: xAt + 1,
      yColumn: yAt + 1,
      xIsDate: x.kind === 'date',
      skipped: this.skipped + totals.length,
      skippedRows: [...this.skippedRows, ...totals.map(({ line }) => line)]
        .sort((a, b) => a - b)
        .slice(0, LISTED_ROWS),
      ...(this.nextTable && { nextTable: this.nextTable }),
    };
  }

  private skip(line: number): void {
    if (this.skipped++ < LISTED_ROWS) this.skippedRows.push(line);
  }

  private passOver(row: Row, line: number, hasX: boolean, hasY: boolean): void {
    const { table, xAt, yAt } = this;
    const cells = row.slice(this.from, this.to);
    if (!hasX && !hasY && isBlank(cells)) return void (this.gap = true);
    if (this.heading || (table.comments && isComment(row))) return;

    const isOdd = (has: boolean, at: number) => !has && kindOf(row[at]) !== 'missing';
    const oddX = isOdd(hasX, xAt);
    const oddY = isOdd(hasY, yAt);
    const alone = !hasX && !hasY && !cells.slice(1).some(isFilled) && !holdsValue(cells[0]);
    if (alone && (oddX || oddY || row.length < table.width || this.gap)) return;
    if ((oddX || oddY) && /^\D+:(\s|$)/.test(cells[0])) return;

    if (!hasX && !hasY && (oddX || oddY) && !cells.some(holdsValue)) {
      if (this.gap && this.count) return void (this.heading = line);
      if (row[xAt]?.trim() === table.names[xAt] || !this.count) return;
    }
    // A word stands for a missing value; a cell with digits in it was meant to hold one.
    const isFaulty = (odd: boolean, at: number, { kind }: Column) =>
      odd && (kind === 'flag' || /\p{N}/u.test(row[at]) || (oddX && oddY && row[xAt] !== row[yAt]));
    const [column, at] = isFaulty(oddX, xAt, this.x) ? [this.x, xAt] : [this.y, yAt];
    if (row.length > 1 && row.length !== table.width && this.isShifted(row))
      this.fault ??= () => this.uneven(row, line);
    else if (isFaulty(at === xAt ? oddX : oddY, at, column))
      this.fault ??= () =>
        fail('unreadable-cell', { cell: excerpt(row[at]), line, column: column.title });
    if (!((oddX || oddY) && this.gap)) this.skip(line);
  }

  /** Whether a row with too few or too many cells may have some in the wrong columns. */
  private isShifted(row: Row): boolean {
    const { width, names, kinds, separator, headers } = this.table;
    if (!separator) return false;
    if (row.length < width)
      return (
        row.length < names.length &&
        (separator[0] === SPACES || (separator === ',' && !headers.length))
      );
    return (
      holdsValue(row[names.length]) ||
      names.some((_, i) => {
        const kind = kindOf(row[i]);
        return isValue(kinds[i]) ? isWord(kind) : isValue(kind);
      })
    );
  }

  private uneven(row: Row, line: number): Error {
    return fail('uneven-row', { line, count: row.length, width: this.table.width });
  }
}

import { isWord, kindOf, type CellKind } from '../cells/cell.js';
import { excerpt, fail } from '../errors.js';
import type { Format } from './format.js';
import { readNumber, CellValue } from '../cells/number.js';

/** Which of a `CellValue`'s two values a column takes. */
export type Convention = 'first' | 'second';

/** What all of a column's cells must agree on. */
type Aspect = 'way' | 'unit' | 'currency';

interface CellAt {
  cell: string;
  line: number;
}

export type AmbiguousCell = CellAt & Record<Convention, number>;

export const onlyConvention = ({ first, second }: CellValue): Convention | undefined =>
  Number.isNaN(second) ? 'first' : Number.isNaN(first) ? 'second' : undefined;

/** A copy with more room. Spare room costs nothing until it is written to, but every copy does. */
export function enlarged<List extends Float64Array | Uint32Array | Uint8Array>(list: List): List {
  const larger = new (list.constructor as new (length: number) => List)(4 * list.length);
  larger.set(list);
  return larger;
}

/**
 * Collects one column's values under one convention. Which one may show only in the last row, so
 * until a cell settles it, the second reading of every doubtful cell is kept as well.
 */
export class Column {
  values = new Float64Array(1024);
  /** Not known until a cell is met, in a column that starts far down. */
  format?: Format;
  way?: Convention;
  /** The first cell that could be read in two ways. */
  doubt?: AmbiguousCell;
  /** The first cell with letters or a mark after its value. */
  suffixed?: { cell: string; index: number };
  /** Whether the cell last read holds a value. */
  hasValue = false;
  /** The stand-in that the cell last read holds instead. */
  standIn?: string;
  readonly #parsed = new CellValue();
  readonly #doubtful: number[] = [];
  readonly #seconds: number[] = [];
  readonly #witnesses: { [Key in Aspect]?: CellAt & { is: string } } = {};
  /** Each stand-in by its text, and by its value, so that -999 also finds -999.0. */
  readonly #standIns = new Map<string | number, string>();

  constructor(
    /** Its index in a row. */
    readonly at: number,
    readonly title: string,
    standIns: string[],
    private readonly formatFrom: (kind: CellKind, cell: string) => Format,
  ) {
    for (const text of standIns) {
      const parsed = new CellValue();
      if (readNumber(text, parsed))
        this.#standIns.set(parsed[onlyConvention(parsed) ?? 'first'], text);
      this.#standIns.set(text, text);
    }
  }

  get currency(): string | undefined {
    return this.#witnesses.currency?.is;
  }

  /** Whether the row has a value here, which `keep` then stores. */
  read(cell = ''): boolean {
    if (!this.format) {
      const kind = kindOf(cell);
      if (kind !== 'text' && kind !== 'missing') this.format = this.formatFrom(kind, cell);
    }
    const parsed = this.#parsed;
    const isValid = !!this.format?.parse(cell, parsed);
    const standIns = this.#standIns;
    if (!standIns.size) return (this.hasValue = isValid);
    const byValue = isValid && this.format!.kind === 'number';
    this.standIn =
      standIns.get(cell.trim()) ??
      (byValue ? standIns.get(parsed[onlyConvention(parsed) ?? 'first']) : undefined);
    return (this.hasValue = isValid && !this.standIn);
  }

  /** Whether the cell last read has neither a value nor a mark for a missing one. */
  isOdd(cell?: string): boolean {
    return !this.hasValue && !this.standIn && kindOf(cell) !== 'missing';
  }

  /** One word stands for a missing value. A cell with digits in it was meant to hold one, as was a third label. */
  isFaulty(cell: string): boolean {
    return /\p{N}/u.test(cell) || (this.format?.kind === 'label' && isWord(kindOf(cell)));
  }

  /** Stores a point's value, which must be written as the column's others are. */
  keep(index: number, cell: string, line: number): void {
    const parsed = this.#parsed;
    const { first, second, unit, currency, flagged } = parsed;
    // 50% beside 0.5, or 2k beside 900, are on different scales. Zero is the same on all.
    if (unit !== this.#witnesses.unit?.is && (first || second))
      this.#agree('unit', unit, cell, line);
    // 85 p beside £1.20 is in pence.
    if (currency || (flagged && /[\d ][pc]\s*$/.test(cell)))
      this.#agree('currency', currency, cell, line);
    if (!this.suffixed && (flagged || (unit && /^\p{L}/u.test(unit))))
      this.suffixed = { cell, index };
    if (first !== second) {
      const way = onlyConvention(parsed);
      if (!way) this.doubt ??= { cell, line, first, second };
      else if (way !== this.way) this.#agree('way', (this.way = way), cell, line);
    }
    this.store(index);
  }

  /** Stores what was last read, or NaN, with no say in the column's convention. */
  store(index: number): void {
    if (index === this.values.length) this.values = enlarged(this.values);
    const parsed = this.#parsed;
    const { first, second } = parsed;
    let value = first;
    if (!this.hasValue) value = NaN;
    else if (first !== second) {
      const way = onlyConvention(parsed) ?? this.way;
      if (way === 'second') value = second;
      else if (!way) {
        this.#doubtful.push(index);
        this.#seconds.push(second);
      }
    }
    this.values[index] = value;
  }

  /** Gives doubtful cells their values. */
  settle(way?: Convention): void {
    if (way === 'second') this.#doubtful.forEach((at, i) => (this.values[at] = this.#seconds[i]));
  }

  #agree(aspect: Aspect, is: string, cell: string, line: number): void {
    const other = (this.#witnesses[aspect] ??= { is, cell, line });
    if (other.is !== is)
      throw fail('mixed-column', {
        column: this.title,
        cell: excerpt(cell),
        line,
        other: excerpt(other.cell),
        otherLine: other.line,
      });
  }
}

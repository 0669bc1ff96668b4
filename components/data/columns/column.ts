import { isWord, kindOf, type CellKind } from '../cells/cell.js';
import { excerpt, fail } from '../errors.js';
import type { Format } from './format.js';
import { readNumber, CellValue } from '../cells/number.js';
import { SUITS_COMMA, SUITS_POINT } from '../cells/plain-number.js';
import type { Batch } from '../rows/batch.js';

/** Which of a `CellValue`'s two values a column takes. */
export type Convention = 'first' | 'second';

const SUITS = { first: SUITS_POINT, second: SUITS_COMMA };

/** What all of a column's cells must agree on. */
type Aspect = 'way' | 'unit' | 'currency';

interface CellAt {
  cell: string;
  line: number;
}

export type AmbiguousCell = CellAt & Record<Convention, number>;

export const onlyConvention = ({ first, second }: CellValue): Convention | undefined =>
  Number.isNaN(second) ? 'first' : Number.isNaN(first) ? 'second' : undefined;

/**
 * Collects one column's values under one convention. Which one may show only in the last row, so
 * until a cell settles it, the second reading of every doubtful cell is kept as well. Every field is
 * set from the start, so that all columns have one shape for the compiler.
 */
export class Column {
  /** The row log makes room here. */
  values = new Float64Array();
  /** Not known until a cell is met, in a column that starts far down. */
  format?: Format = undefined;
  way?: Convention = undefined;
  currency?: string = undefined;
  /** The first cell that could be read in two ways. */
  doubt?: AmbiguousCell = undefined;
  /** The first cell with letters or a mark after its value. */
  suffixed?: { cell: string; index: number } = undefined;
  /** Whether the cell last read holds a value. */
  hasValue = false;
  /** The stand-in that the cell last read holds instead. */
  standIn?: string = undefined;
  /** Whether the cells are numbers, whose text need not be copied. */
  #inPlace = false;
  /** What a plain number must suit for it to tell nothing new about the column. At first none does. */
  #routine = -1;
  /** Whether the cell last read told nothing new, and so is in `values` already. */
  #isStored = false;
  #unit?: string;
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

  /** Whether the row has a value here, which `keep` or `store` then leaves at `index`. */
  read(row: Batch, index: number): boolean {
    const { at, values } = this;
    const form = this.#inPlace && at < row.length ? row.readPlain(at, values, index) : 0;
    const routine = this.#routine;
    this.#isStored = (form & routine) === routine;
    return (this.hasValue = this.#isStored || this.#parse(row, form, index));
  }

  #parse(row: Batch, form: number, index: number): boolean {
    const { at } = this;
    const parsed = this.#parsed;
    if (form) return parsed.setPlain(this.values[index], form);
    if (this.#inPlace && at < row.length && row.readPrice(at, parsed)) {
      this.#isStored = this.#routine === SUITS_POINT && parsed.currency === this.currency;
      this.values[index] = parsed.first;
      return true;
    }
    const cell = row.cell(at);
    if (!this.format) {
      const kind = kindOf(cell);
      if (kind !== 'text' && kind !== 'missing') this.format = this.formatFrom(kind, cell);
    }
    const isValid = !!this.format?.parse(cell, parsed);
    const standIns = this.#standIns;
    this.#inPlace = this.format?.parse === readNumber && !standIns.size;
    if (!standIns.size) return isValid;
    const byValue = isValid && this.format!.kind === 'number';
    this.standIn =
      standIns.get(cell.trim()) ??
      (byValue ? standIns.get(parsed[onlyConvention(parsed) ?? 'first']) : undefined);
    return isValid && !this.standIn;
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
  keep(index: number, row: Batch): void {
    if (!this.#isStored) this.#learnFrom(index, row);
  }

  #learnFrom(index: number, row: Batch): void {
    const parsed = this.#parsed;
    const { first, second, unit, currency, flagged } = parsed;
    // 50% beside 0.5, or 2k beside 900, are on different scales. Zero is the same on all.
    if (unit !== this.#unit && (first || second)) this.#agree('unit', (this.#unit = unit), row);
    // 85 p beside £1.20 is in pence.
    const isMoney = currency !== '' || (flagged && /[\d ][pc]\s*$/.test(row.cell(this.at)));
    if (isMoney && currency !== this.currency)
      this.#agree('currency', (this.currency = currency), row);
    if ((flagged || unit !== '') && !this.suffixed && (flagged || /^\p{L}/u.test(unit)))
      this.suffixed = { cell: row.cell(this.at), index };
    if (first !== second) {
      const way = onlyConvention(parsed);
      if (!way) this.doubt ??= { cell: row.cell(this.at), line: row.line, first, second };
      else if (way !== this.way) this.#agree('way', (this.way = way), row);
    }
    if (this.#unit === '') this.#routine = this.way ? SUITS[this.way] : SUITS_POINT + SUITS_COMMA;
    this.store(index);
  }

  /** Stores what was last read, or NaN, with no say in the column's convention. */
  store(index: number): void {
    if (this.#isStored && this.hasValue) return;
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

  #agree(aspect: Aspect, is: string, row: Batch): void {
    const [cell, line] = [row.cell(this.at), row.line];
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

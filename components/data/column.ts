import { dayInMs } from '../text/numbers.js';
import { commonest, isValue, isWord, kindOf, readFlag, type Kind } from './cell.js';
import { readDate } from './date.js';
import { excerpt, fail } from './errors.js';
import { readNumber, Reading } from './number.js';

/** Which of a `Reading`'s two values a column takes. */
export type Way = 'first' | 'second';

/** What all of a column's cells must agree on. */
type Aspect = 'way' | 'unit' | 'currency';

interface Witness {
  cell: string;
  line: number;
}

export const parserOf = (kind: Kind) =>
  kind === 'date' ? readDate : kind === 'flag' ? readFlag : readNumber;

export const onlyWay = ({ first, second }: Reading): Way | undefined =>
  Number.isNaN(second) ? 'first' : Number.isNaN(first) ? 'second' : undefined;

/**
 * Collects one column's values under one convention. Which one may show only in the last row, so
 * until a cell settles it, the second reading of every doubtful cell is kept as well.
 */
export class Column {
  values = new Float64Array(1024);
  way?: Way;
  /** The first cell that could be read in two ways. */
  doubt?: Witness & Record<Way, number>;
  readonly #reading = new Reading();
  #parse = readNumber;
  readonly #doubtful: number[] = [];
  readonly #seconds: number[] = [];
  readonly #witnesses: { [Key in Aspect]?: Witness & { is: string } } = {};

  constructor(
    readonly title: string,
    public kind: Kind,
    sample: string[],
  ) {
    if (kind === 'text') {
      // Words may outnumber the values, as in a column with many an "absent".
      const kinds = sample.map(kindOf);
      const cell = excerpt(sample.find((_, i) => isWord(kinds[i])) ?? '');
      const found = commonest(kinds.filter(isValue));
      if (!found) throw fail('text-column', { column: title, cell });
      this.kind = found;
    }
    // 20240131 is a number unless its column says otherwise.
    const isCompactDate = (cell = '') => !cell || readDate(cell, this.#reading);
    if (kind === 'number' && /dat(e|um)|ymmdd/i.test(title) && sample.every(isCompactDate))
      this.kind = 'date';
    this.#parse = parserOf(this.kind);
  }

  /** Whether the cell holds a value, which `keep` then stores. */
  read(cell = ''): boolean {
    if (this.kind === 'missing') {
      const kind = kindOf(cell);
      if (kind !== 'text') this.#parse = parserOf((this.kind = kind));
    }
    return this.#parse(cell, this.#reading);
  }

  keep(index: number, cell: string, line: number): void {
    const reading = this.#reading;
    const { first, second, unit, currency } = reading;
    // 50% beside 0.5, or 2k beside 900, are on different scales. Zero is the same on all.
    if (unit !== this.#witnesses.unit?.is && (first || second))
      this.#agree('unit', unit, cell, line);
    if (currency) this.#agree('currency', currency, cell, line);
    if (first !== second) {
      const way = onlyWay(reading);
      if (way) {
        if (way !== this.way) this.#agree('way', way, cell, line);
        this.way = way;
      } else if (!this.way) {
        this.doubt ??= { cell, line, first, second };
        this.#doubtful.push(index);
        this.#seconds.push(second);
      }
    }
    if (index === this.values.length) {
      // Spare room costs nothing until it is written to, but every copy does.
      const larger = new Float64Array(4 * index);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[index] = this.way === 'second' ? second : first;
  }

  /** Gives doubtful cells their values. `fallback` decides where no cell of the column did. */
  settle(fallback: () => Way | undefined): void {
    const { doubt, title: column } = this;
    if (!doubt) return;
    const way = this.way ?? fallback();
    if (way === 'second') this.#doubtful.forEach((at, i) => (this.values[at] = this.#seconds[i]));
    if (way) return;
    const isDate = this.kind === 'date';
    const show = (value: number) =>
      isDate ? new Date(value * dayInMs).toJSON().slice(0, 10) : value;
    throw fail(isDate ? 'ambiguous-date' : 'ambiguous-number', {
      column,
      cell: excerpt(doubt.cell),
      line: doubt.line,
      first: show(doubt.first),
      second: show(doubt.second),
    });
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

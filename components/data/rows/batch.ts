import { CodedText } from '../cells/coded-text.js';
import { readPrice, type CellValue } from '../cells/number.js';
import { readPlain } from '../cells/plain-number.js';
import type { Row } from '../cells/row.js';

/** Where the cells of some rows lie in a text. */
export interface Places {
  /** The start and the end of each cell. */
  bounds: Int32Array;
  /** The index in `bounds` at which each row starts, and at which the last ends. */
  starts: Int32Array;
  count: number;
  /** Whether a quotation mark within the bounds is written twice. */
  escaped: boolean;
}

/**
 * Some consecutive rows, looked at one at a time. Their cells stay in the text until they are asked
 * for, since making a string of each would take longer than all the rest of reading.
 */
export class Batch {
  readonly count: number;
  /** The line on which the current row starts. */
  line = 0;
  /** How many cells it has. */
  length = 0;
  #index = 0;
  #start = 0;
  readonly #bounds: Int32Array;
  readonly #starts: Int32Array;
  readonly #escaped: boolean;

  constructor(
    private readonly source: CodedText,
    places: Places,
    /** The line of each row, or of the first where each takes one. */
    private readonly lines: number[] | number,
    /** The fraction of the source that ends with these rows. */
    readonly done: number,
  ) {
    this.count = places.count;
    this.#bounds = places.bounds;
    this.#starts = places.starts;
    this.#escaped = places.escaped;
  }

  static of(rows: Row[], lines: number[] | number, done: number): Batch {
    const count = rows.length;
    const starts = new Int32Array(count + 1);
    rows.forEach(({ length }, i) => (starts[i + 1] = starts[i] + 2 * length));
    const bounds = new Int32Array(starts[count]);
    const cells: string[] = [];
    let end = 0;
    for (const row of rows)
      for (const cell of row) {
        const at = 2 * cells.push(cell);
        bounds[at - 2] = end;
        bounds[at - 1] = end += cell.length;
      }
    const places = { bounds, starts, count, escaped: false };
    return new Batch(new CodedText().fill(cells.join('')), places, lines, done);
  }

  /** Moves to the next row, and says whether there is one. */
  next(): boolean {
    const { lines } = this;
    const index = this.#index;
    if (index === this.count) return false;
    const start = (this.#start = this.#starts[index]);
    this.length = (this.#starts[(this.#index = index + 1)] - start) >> 1;
    this.line = typeof lines === 'number' ? lines + index : lines[index];
    return true;
  }

  /** Empty past the row's end. */
  cell(at: number): string {
    if (at >= this.length) return '';
    const i = this.#start + 2 * at;
    const cell = this.source.text.slice(this.#bounds[i], this.#bounds[i + 1]);
    return this.#escaped ? cell.replaceAll('""', '"') : cell;
  }

  cells(): Row {
    const cells = [];
    for (let at = 0; at < this.length; at++) cells.push(this.cell(at));
    return cells;
  }

  /** `readPlain` of a cell that the row has. */
  readPlain(at: number, values: Float64Array, index: number): number {
    const i = this.#start + 2 * at;
    const bounds = this.#bounds;
    return readPlain(this.source, bounds[i], bounds[i + 1], values, index);
  }

  /** `readPrice` of a cell that the row has. */
  readPrice(at: number, into: CellValue): boolean {
    const i = this.#start + 2 * at;
    return readPrice(this.source, this.#bounds[i], this.#bounds[i + 1], into);
  }

  startsWithDigit(at: number): boolean {
    const i = this.#start + 2 * at;
    if (at >= this.length || this.#bounds[i] === this.#bounds[i + 1]) return false;
    const code = this.source.codes[this.#bounds[i]];
    return code >= 48 && code <= 57;
  }
}

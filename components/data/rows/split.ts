import { dsvFormat } from 'd3-dsv';
import { commonest } from '../cells/cell.js';
import { CodedText } from '../cells/coded-text.js';
import type { Row } from '../cells/row.js';
import { fail } from '../errors.js';
import { Batch } from './batch.js';
import { cellLocator } from './locate.js';
import type { FileText } from './text.js';

/** Separators that stand for any run of blanks, and for a run of two or more. */
export const SPACES = ' ';
export const GAPS = '  ';

const BATCH_CHARACTERS = 1 << 15; // About a millisecond's work.
const BATCH_ROWS = 500; // The same, for rows that come split.
const LONGEST_ROW = 1 << 21; // Past this, a quote was left open or the file is no table.
export const LINE_END = /\r\n?|\n/g;
/** Put after a piece of text: it comes back as a row of its own unless a quoted cell is still open. */
const END = '\x03';

export function splitter(separator: string): (text: string) => Row[] {
  if (separator[0] === SPACES) {
    const cell = separator === GAPS ? /[^ \t]+(?: [^ \t]+)*/g : /"[^"]*"(?!\S)|[^ \t]+/g;
    return (text) => {
      const lines = text.split(LINE_END);
      const rows: Row[] = lines.map((line) => line.match(cell) ?? []);
      fillBlanks(rows, lines, cell);
      return text.includes('"') ? rows.map((row) => row.map(unquote)) : rows;
    };
  }
  const { parseRows } = dsvFormat(separator);
  // People type spaces around a quoted cell, which would make its quotes ordinary characters.
  const padded = RegExp(`(^|[${separator}]) *("(?:[^"]|"")*") *(?=[${separator}]|$)`, 'gm');
  const split = (text: string) =>
    parseRows(/" | "/.test(text) ? text.replace(padded, '$1$2') : text);
  // Between bars, spaces only line the cells up.
  return separator === '|'
    ? (text) => split(text).map((row) => row.map((cell) => cell.trim()))
    : split;
}

/** In a table that is lined up with spaces, puts a short row's cells under those of a full one. */
function fillBlanks(rows: Row[], lines: string[], cell: RegExp): void {
  const isData = (line: string) => /\d/.test(line) && !/^\s*#|\t/.test(line);
  // Remarks after the last number are no column.
  const widths = rows.map((row, i) => {
    let width = isData(lines[i]) ? row.length : 0;
    while (width && !/\d/.test(row[width - 1])) width--;
    return width;
  });
  const width = commonest(widths.filter(Boolean).reverse());
  const full = lines.find((line, i) => widths[i] === width && /\d {2,}[-\d]/.test(line));
  if (!full) return;
  const spans = (line: string) =>
    Array.from(line.matchAll(cell), ({ index, 0: text }) => [index, index + text.length]);
  const columns = spans(full).slice(0, width);
  rows.forEach((row, i) => {
    if (row.length >= columns.length || !widths[i]) return;
    const places = spans(lines[i]).map(([from, to]) =>
      columns.findIndex(([left, right]) => left === from || right === to),
    );
    if (places.every((place, j) => place > (places[j - 1] ?? -1)))
      rows[i] = columns.map((_, place) => row[places.indexOf(place)] ?? '');
  });
}

const unquote = (cell: string): string => cell.replace(/^"(.*)"$/, '$1');

/** How many line breaks a row's quoted cells hold. */
function breaksIn(row: Row, separator: string, line: number): number {
  let total = 0;
  for (const cell of row) {
    const breaks = cell.match(LINE_END)?.length ?? 0;
    // Two stray quotation marks make one cell of all the rows between them.
    const parts = breaks ? cell.replace(LINE_END, separator).split(separator) : [];
    if (parts.filter((part) => /^[-\d., ]+$/.test(part)).length >= 2 * (breaks || 1))
      throw fail('open-quote', { line });
    total += breaks;
  }
  return total;
}

/** Splits text into rows, a millisecond's worth at a time. */
export function* splitText(text: FileText, separator: string): Generator<Batch> {
  const split = splitter(separator);
  // Cells that need no trimming can be read where they lie.
  const locate = separator[0] === SPACES || separator === '|' ? undefined : cellLocator(separator);
  const source = new CodedText();
  let line = 1;
  for (let start = 0, size = BATCH_CHARACTERS; start < text.length;) {
    const end = text.lineEnd(start + size);
    if (end - start > 2 * LONGEST_ROW) throw fail('long-line', { line });
    text.copy(start, end, source);
    const places = locate?.(source);
    if (places) {
      yield new Batch(source, places, line, end / text.length);
      line += places.count;
      start = end;
      continue;
    }
    const piece = source.text;
    const rows = split(piece + (/[\r\n]/.test(piece.slice(-1)) ? '' : '\n') + END);
    const closed = rows.pop()?.[0] === END;
    if (!closed && end < text.length && size < LONGEST_ROW) {
      size *= 2;
      continue;
    }
    const multiline = piece.includes('"') && piece.match(LINE_END)?.length !== rows.length;
    const lines = rows.map((row) => {
      const first = line;
      line += multiline ? 1 + breaksIn(row, separator, line) : 1;
      return first;
    });
    yield Batch.of(rows, lines, end / text.length);
    if (!closed) throw fail('open-quote', { line });
    start = end;
    size = BATCH_CHARACTERS;
  }
}

/** Hands out ready-made rows in the same way. */
export function* sliceRows(all: unknown[][]): Generator<Batch> {
  for (let start = 0; start < all.length; start += BATCH_ROWS) {
    const rows = all.slice(start, start + BATCH_ROWS).map((row) => Array.from(row, asText));
    yield Batch.of(rows, start + 1, (start + rows.length) / all.length);
  }
}

const asText = (cell: unknown): string => String(cell ?? '');

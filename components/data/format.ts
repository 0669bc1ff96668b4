import { commonest, isNumber, isValue, isWord, kindOf, readYesNo, type Kind } from './cell.js';
import { dateFormat, dateInDisguise } from './date-format.js';
import { excerpt, fail } from './errors.js';
import { labelFormat } from './labels.js';
import { readNumber, type Parser } from './number.js';
import { timeFormat } from './time.js';
import type { Note, ReadOptions } from './types.js';

/** How all of one column's cells are read. */
export interface Format {
  kind: 'number' | 'date' | 'time' | 'label';
  parse: Parser;
  /** A unit for the column's label, where the cells do not show one. */
  unit?: string;
  /** The words that are read as 0 and as 1. */
  labels?: string[];
  /** Completes values that depend on one another. NaN stands where a row has none. */
  finish?(values: Float64Array): void;
}

/** The top of a column, from which its format is judged. */
export interface Sample {
  title: string;
  /** Its cells, without the missing ones. */
  cells: string[];
  lineOf(cell: string): number;
  /** Whether other columns write a decimal comma. */
  hasDecimalCommas(): boolean;
  options: ReadOptions;
  /** Where guesses are told. */
  notes: Note[];
}

/** `binary` says that the column may hold any two words. */
export function formatOf(kind: Kind, sample: Sample, binary: boolean): Format {
  const { title, cells } = sample;
  const labels = binary && isWord(kind) && labelFormat(cells);
  if (labels) return labels;
  if (kind === 'yes-no') return { kind: 'label', parse: readYesNo };
  if (kind === 'text') {
    // Words may outnumber the values, as in a column with many an "absent".
    const found = commonest(cells.map(kindOf).filter(isValue));
    if (!found) throw fail('text-column', { column: title, cell: excerpt(cells[0] ?? '') });
    kind = found;
  }
  const alike = { ...sample, cells: cells.filter((cell) => kindOf(cell) === kind) };
  if (!isNumber(kind)) return (kind === 'time' ? timeFormat : dateFormat)(alike);
  return dateInDisguise(alike) ?? { kind: 'number', parse: readNumber };
}

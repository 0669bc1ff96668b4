import type { Parser } from '../cells/number.js';
import type { Note, ReadOptions } from '../types.js';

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
export interface ColumnTop {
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

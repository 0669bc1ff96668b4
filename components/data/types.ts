import type { Sentence } from '../text/error.js';

/** Columns of finite numbers. `X` is one column, or a list of columns where there are several features. */
export interface Points<X = Float64Array> {
  /** The features. */
  x: X;
  /** The value to predict at each point. */
  y: Float64Array;
}

/** A file, its text, its bytes, or cells that are already split. */
export type Source = Blob | string | ArrayBuffer | ArrayBufferView | string[][];

/** The order of day, month and year. `my` reads `Jan-23` and `01.23` as months. */
export type DateOrder = 'dmy' | 'mdy' | 'ymd' | 'my';

/** A header name (matched first; case and outer spaces ignored), else a 1-based position; or only a position. */
export type ColumnKey = string | number | { position: number };

/** How to read a table. `X` is one column or a list. */
export interface ReadOptions<X = ColumnKey> {
  /** One column, or a list of up to 63 features. */
  x?: X;
  /** The column of y. */
  y?: ColumnKey;
  /** The decimal mark, for a column in which `1,234` could be read two ways. */
  decimal?: '.' | ',';
  /** The order of day, month and year, for a column in which `01/02/24` could be read several ways. */
  dateOrder?: DateOrder;
  /** The year of the first date, for dates such as `1-Jan`. Years of two digits are put within 50 years of it. */
  year?: number | string;
  /** The codes for a missing value, `"-999 -99.99"` or a list, in place of those that are found. */
  missing?: string | readonly (number | string)[];
  /** The encoding of the bytes, as `TextDecoder` names it. By default the `charset` in a Blob's type. */
  encoding?: string;
  /** What a first row of numbers such as `1990,2000` is. */
  firstRow?: 'names' | 'data';
  /** The line numbers of rows that are points, though they look like a summary, a comment or a second table. */
  keepRows?: string | readonly number[];
  /** Whether y is for a logistic model, so that any two labels become 0 and 1. */
  binary?: boolean;
  /** The label that becomes 1. By default the greater number, or the later word. */
  positiveLabel?: string;
  /** Called with the fraction done. */
  onProgress?: (fraction: number) => void;
  /** Aborts the work, which rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** One way to read a file, with the options to read it again that way. */
export interface Choice extends Sentence {
  /** The options to add. */
  options: ReadOptions;
}

/** Something that was assumed or left out, with the ways to read the file otherwise. */
export interface Note extends Sentence {
  /** The other ways to read the file. */
  choices: Choice[];
}

/** What an error that only the file's owner can settle adds to its `code` and `message`. */
export interface Asking {
  /** The error in a reader's words, with the answers. */
  question?: Note;
}

/** Why a row gave no point. */
export type SkipReason = 'missing' | 'stand-in' | 'summary' | 'text' | 'comment';

/** The label and the 1-based position of every feature, and whether it holds dates. */
export interface Features {
  /** Each feature's name. */
  xLabels: string[];
  /** Each feature's position, from 1. */
  xColumns: number[];
  /** Whether each feature holds dates. */
  xAreDates: boolean[];
}

/** At least one point, with what the source says about them. `X` is one column or a list. */
export interface Dataset<X = Float64Array> extends Points<X>, Features {
  /** The first feature's name, or `''` where the file gives none. */
  xLabel: string;
  /** The same of y. */
  yLabel: string;
  /** Every column's name, or its position where it has none. */
  columns: string[];
  /** The first feature's position, from 1. */
  xColumn: number;
  /** The same of y. */
  yColumn: number;
  /** Whether the first feature holds dates, as days since 1970-01-01. */
  xIsDate: boolean;
  /** The same of y. */
  yIsDate: boolean;
  /** How many rows were left out. */
  skipped: number;
  /** The 1-based line numbers of the first hundred of those rows. */
  skippedRows: number[];
  /** The reason for each of `skippedRows`. */
  skippedReasons: SkipReason[];
  /** All that a reader should be told: each guess, and each kind of row left out. */
  notes: Note[];
  /** The line on which a second table starts below the one that was read, if there is one. */
  nextTable?: number;
}

/** The top of a file's table, for a reader to pick columns from. */
export interface Preview {
  /** Every column's name. */
  columns: string[];
  /** The first five rows. */
  rows: string[][];
  /** The 1-based positions of the columns that hold only words, if there are any. */
  textColumns?: number[];
  /** The usual encodings, if the file is not in Unicode. */
  encodings?: Choice[];
}

/** The options of `fetchFile`. */
export interface FetchOptions extends Pick<ReadOptions, 'onProgress' | 'signal'> {
  /** Other origins never get credentials; `omit` keeps them from the page's own as well. */
  credentials?: 'same-origin' | 'omit';
}

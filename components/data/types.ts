export interface Points {
  x: Float64Array;
  y: Float64Array;
}

/** A file, its text, its bytes, or cells that are already split. */
export type Source = Blob | string | ArrayBuffer | ArrayBufferView | string[][];

export interface ReadOptions {
  /** A header name (matched first; case and outer spaces ignored), else a 1-based position. */
  x?: string | number;
  y?: string | number;
  /** The decimal mark, for a column in which `1,234` could be read two ways. */
  decimal?: '.' | ',';
  /** The order of day and month, for a column in which `01/02/2024` could be read two ways. */
  dateOrder?: 'dmy' | 'mdy';
  /** Called between slices of a long read with the fraction done. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
}

/** Points, with what their source says about them. */
export interface Dataset extends Points {
  xLabel: string;
  yLabel: string;
  /** The name of every column. */
  columns: string[];
  /** The 1-based positions of the two columns that were read. */
  xColumn: number;
  yColumn: number;
  /** Whether x holds dates, as days since 1970-01-01. */
  xIsDate: boolean;
  /** Whether y does. */
  yIsDate: boolean;
  /** How many rows were left out because a chosen column lacks its value. */
  skipped: number;
  /** The 1-based line numbers of the first hundred of those rows. */
  skippedRows: number[];
  /** The line on which a second table starts below the one that was read, if there is one. */
  nextTable?: number;
}

/** The top of a file's table, for a reader to pick columns from. */
export interface Preview {
  columns: string[];
  rows: string[][];
}

export interface FetchOptions extends Pick<ReadOptions, 'onProgress' | 'signal'> {
  /** Other origins never get credentials; `omit` keeps them from the page's own as well. */
  credentials?: 'same-origin' | 'omit';
}

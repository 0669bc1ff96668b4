export { fetchFile } from './fetch.js';
export { previewTable, readPoints } from './read.js';
export type {
  Asking,
  Choice,
  ColumnKey,
  Dataset,
  DateOrder,
  FetchOptions,
  Note,
  Points,
  Preview,
  ReadOptions,
  SkipReason,
  Source,
} from './types.js';

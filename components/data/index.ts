export { fetchFile } from './fetch.js';
export { previewTable, readPoints } from './read.js';
export type { Dataset, FetchOptions, Points, Preview, ReadOptions, Source } from './types.js';

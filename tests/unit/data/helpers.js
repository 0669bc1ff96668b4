import { readPoints } from '../../../components/data/index.ts';

export const pairsOf = ({ x, y }) => Array.from(x, (value, i) => [value, y[i]]);

/** What reading gives, with the points as pairs; or the error. */
export const read = (source, options) =>
  readPoints(source, options).then(
    (dataset) => ({ ...dataset, pairs: pairsOf(dataset) }),
    (error) => ({ code: error.code, message: error.message, values: error.values }),
  );

/** Pairs from `'1,2 3,4'`. */
export const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));

/** Days since 1970-01-01 of an instant in ISO form. */
export const day = (iso) => Date.parse(iso) / 86_400_000;

/** The codes of what a reader is told. A row that was left out gives its reason's. */
export const told = ({ notes }) => notes.map(({ code, note }) => note?.code ?? code);

import { fileErrorsText } from '../text/en/file-errors.js';
import { errorsFrom } from '../text/error.js';

export const fail = errorsFrom(fileErrorsText);

const MAX_MEGABYTES = 100; // A file is held whole, as bytes and as text, on a phone too.

export function checkSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 1e6) throw fail('file-too-large', { limit: MAX_MEGABYTES });
}

export const MAX_FEATURES = 63; // With the intercept, the 64 parameters that a model may have.
const MAX_POINTS = 2_000_000; // The most that a figure takes.
const MAX_NUMBERS = 20_000_000; // The same, over all columns.

/** The most points that are read from so many columns. */
export const mostPoints = (columns: number): number =>
  Math.min(MAX_POINTS, Math.floor(MAX_NUMBERS / columns));

export function tooManyPoints(columns: number): Error {
  const [points, numbers] = [mostPoints(columns), MAX_NUMBERS].map((n) => n.toLocaleString('en'));
  return mostPoints(columns) < MAX_POINTS
    ? fail('file-too-many-numbers', { limit: numbers, points, columns })
    : fail('file-too-many-points', { limit: points });
}

export function noPoints(columns: { title: string }[]): Error {
  const titles = columns.map(({ title }) => title);
  return titles.length > 2
    ? fail('no-full-row', { columns: excerpt(titles.join(', '), 2000) })
    : fail('no-pairs', { x: titles[0], y: titles[1] });
}

/** Cuts a file's text down to what a message can quote. */
export const excerpt = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length)}…` : text.trim();

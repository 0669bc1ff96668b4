import { fileErrorsText } from '../text/en/file-errors.js';
import { errorsFrom } from '../text/error.js';

export const fail = errorsFrom(fileErrorsText);

const MAX_MEGABYTES = 100; // A file is held whole, as bytes and as text, on a phone too.

export function checkSize(bytes: number): void {
  if (bytes > MAX_MEGABYTES * 1e6) throw fail('file-too-large', { limit: MAX_MEGABYTES });
}

/** Cuts a file's text down to what a message can quote. */
export const excerpt = (text: string, length = 40): string =>
  text.length > length ? `${text.slice(0, length)}…` : text.trim();

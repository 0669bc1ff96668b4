import { fileNotesText } from '../text/en/file-notes.js';
import type { DescentError } from '../text/error.js';
import { dayInMs } from '../text/numbers.js';
import { fill, type Values } from '../text/template.js';
import { isoDate } from './iso-date.js';
import type { Choice, Note, ReadOptions } from './types.js';

type Code = keyof typeof fileNotesText;

const LINES_LISTED = 12; // As many as fit in one line of a note.

export const note = (code: Code, values: Values = {}, choices: Choice[] = []): Note => ({
  code,
  values,
  message: fill(fileNotesText[code], values),
  choices,
});

export function choice(code: Code, options: ReadOptions, values: Values = {}): Choice {
  return { code, values, message: note(code, values).message, options };
}

/** An error's message tells an author what to set. Its `question` puts the same to a reader. */
export const asking = (error: DescentError, code: Code, choices: Choice[]): DescentError =>
  Object.assign(error, { question: note(code, error.values, choices) });

export const listLines = (lines: number[]): string =>
  lines.slice(0, LINES_LISTED).join(', ') + (lines.length > LINES_LISTED ? ', …' : '');

/** The day alone, as 2024-01-31. */
export const isoDay = (days: number): string => isoDate(days).slice(0, 10);

/** A choice of one reading of a date. It has the month's name, or it would be as unclear as the cell. */
export const dateChoice = (code: Code, options: ReadOptions, days: number): Choice =>
  choice(code, options, {
    days,
    date: new Date(days * dayInMs).toLocaleDateString('en-GB', {
      dateStyle: 'long',
      timeZone: 'UTC',
    }),
  });

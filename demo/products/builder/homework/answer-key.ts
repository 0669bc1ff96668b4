// The answer key: a row for each student and a column for each question.
import { tasksOf, type Activity } from '../../activity/format.js';
import { letterOf } from '../../scorm/interactions.js';
import { flawNames } from '../exports/question-check.js';
import type { Solved } from './class-check.js';
import { csvOf } from './csv.js';

/** More than any class, and done within a few minutes. */
export const mostStudents = 2000;

/** One on each line. Of several columns from a spreadsheet, the first counts. */
export const studentsIn = (text: string): string[] =>
  text.split(/\r\n?|\n/).flatMap((line) => line.trim().split('\t')[0].trim() || []);

export function answerKey({ blocks }: Activity, students: string[], rows: Solved[][]): Blob {
  const titles = tasksOf(blocks).map(
    ({ text }, index) => `Question ${index + 1}: ${text.replace(/\s+/g, ' ').trim()}`,
  );
  const letters = tasksOf(blocks).map(({ options = [] }) =>
    options.flatMap(({ correct }, place) => (correct ? letterOf(place) : [])).join(),
  );
  const warnings = (row: Solved[]) =>
    row.flatMap(({ found }, index) =>
      found ? `Question ${index + 1} ${flawNames[found.flaw]}.` : [],
    );
  const lines = rows.map((row, at) => [
    students[at],
    ...row.map(({ key = '' }, index) =>
      key && letters[index] ? `${letters[index]}: ${key}` : key,
    ),
    warnings(row).join(' '),
  ]);
  return new Blob([csvOf([['Student', ...titles, 'Warnings'], ...lines])], { type: 'text/csv' });
}

/** What a figure says about the file that its points came from. */
export const fileNotesText = {
  'skipped-row': '1 row lacks a value or is not a point, and was left out: line {rows}.',
  'skipped-rows': '{count} rows lack a value or are not points, and were left out: lines {rows}.',
  'next-table': 'Another table starts on line {line} of the file; it was not read.',
};

/** The panel in which a reader brings in a file. */
export const importText = {
  'open-file': 'Open a file',
  'paste-cells': 'or drop one here, or paste cells from a spreadsheet',
  'preview-table': 'The first rows',
  'x-column': 'x from',
  'y-column': 'y from',
  reading: 'Reading…',
  'use-points': 'Use {count} points',
  cancel: 'Cancel',
  'decimal-point': '1.5 is one and a half',
  'decimal-comma': '1,5 is one and a half',
  'day-first': 'The day comes first',
  'month-first': 'The month comes first',
};

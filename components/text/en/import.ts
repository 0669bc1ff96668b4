/** The panel in which a reader brings in a file. */
export const importText = {
  'open-file': 'Open a file',
  'paste-cells': 'or drop one here, or paste cells from a spreadsheet',
  'preview-table': 'The first rows',
  'understood-table': 'The first points, as they were understood',
  'understood-plot': 'As understood, x runs from {left} to {right}, and y from {bottom} to {top}.',
  'x-column': 'x from',
  'y-column': 'y from',
  encoding: 'Encoding',
  'other-year': 'Another year',
  reading: 'Reading…',
  'use-point': 'Use 1 point',
  'use-points': 'Use {count} points',
  'take-back': 'Take back my last choice',
  'change-import': 'Change columns or rows',
  cancel: 'Cancel',
};

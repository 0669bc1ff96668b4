/** What was assumed about a file or left out of it, and the other ways to read it. */
export const fileNotesText = {
  'skipped-row': '1 row was left out: line {rows}.',
  'skipped-rows': '{count} rows were left out: lines {rows}.',
  'because-missing': 'Reason: a value is missing.',
  'because-stand-in': 'Reason: a stand-in for a missing value ({values}).',
  'because-summary': 'Reason: a total, a mean or another summary of the other rows.',
  'because-text': 'Reason: text, not a point.',
  'because-comment': 'Reason: marked as a comment.',
  remark: 'Line {rows} was taken for a title or a note.',
  remarks: 'Lines {rows} were taken for titles or notes.',
  'next-table': 'Another table starts on line {line} of the file; it was not read.',
  'named-total':
    'Line {line} is named as a total, but is not the sum of the other rows, so it was kept.',
  'row-of-names': 'Line {line} ({cell}) was taken for the columns’ names.',
  'row-of-data': 'Line {line} ({cell}) was taken for a point, not for the columns’ names.',
  'comma-in-name':
    'In a list of columns, a name with a comma needs quotes, as in x-columns=\'"{name}"\'.',
  'yes-and-no': 'In column “{column}”, yes counts as 1 and no as 0.',
  'passed-over':
    'Column “{column}” was passed over: “{cell}” is not understood as a number or a date.',
  suffixes:
    'In column “{column}”, letters and marks after a value were ignored: “{cell}” was read as {value}.',
  'like-other-columns':
    'In column “{column}”, “{cell}” was read as {value}, going by the other columns.',
  months: 'In column “{column}”, “{cell}” was read as a month and its year.',
  'year-last': 'In column “{column}”, the last number of “{cell}” was taken for the year.',
  century: 'In column “{column}”, a year of two digits was read as {year}.',
  'past-new-year': 'The dates in column “{column}” were taken to pass New Year.',
  'past-midnight':
    'The times in column “{column}” were taken to pass midnight, and count on from 24.',
  'past-december':
    'The months in column “{column}” were taken to pass New Year, and count on from 12.',
  periods: 'In column “{column}”, “{cell}” was read as {value}.',
  times: 'In column “{column}”, “{cell}” was read as {value} {unit}.',
  'times-either':
    'In column “{column}”, “{cell}” was read as {value}: hours if it is h:mm, minutes if it is m:ss.',
  recoded: 'y is 1 for “{yes}”, and 0 for “{no}”.',
  'assumed-encoding':
    'The file is not in Unicode, and was read as Western European (Windows-1252). If its names look wrong, it has another encoding.',

  // Questions
  'which-reading': '“{cell}” on line {line} can be read in more than one way. Which is it?',
  'which-year': '“{cell}” on line {line} names no year. Which year is it in?',

  // Answers, and other ways to read a file
  'as-thousands': 'Thousands: {value}',
  'as-fraction': 'Decimals: about {value}',
  'as-number': '“{cell}” is a number',
  'day-first': 'The day comes first: {date}',
  'month-first': 'The month comes first: {date}',
  'year-first': 'The year comes first: {date}',
  'month-and-year': 'A month and its year: from {date}',
  'month-and-day': 'A month and its day',
  'day-and-month': 'A day and its month',
  'in-year': 'In {year}',
  'as-names': 'It names the columns',
  'as-data': 'It is a point',
  'keep-row': 'Put line {line} back{row}',
  'keep-rows': 'Put them back',
  'keep-stand-ins': 'Put back as true values',
  'read-on': 'Read it as more of this table',
  'other-label': 'Make “{label}” the 1',
  'windows-1252': 'Western European (Windows-1252)',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  gbk: 'Simplified Chinese (GBK)',
  big5: 'Traditional Chinese (Big5)',
  shift_jis: 'Japanese (Shift-JIS)',
  'euc-kr': 'Korean (CP949)',
};

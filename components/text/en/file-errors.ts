/** Why a file could not be fetched or read. */
export const fileErrorsText = {
  'file-not-found': 'There is no file at {url} (404). Check the address.',
  'file-status': 'The server answered {url} with status {status}.',
  'file-unreachable':
    'Could not load {url}. The network is down, or that server does not let other sites read the file (CORS).',
  'file-local':
    'A page opened from disk (file://) cannot load {url}. Serve the folder over HTTP, or put the data in the page.',
  'file-unreadable': 'The file could not be opened. It may have been moved or changed.',
  'file-too-large': 'The file is larger than the limit of {limit} MB.',
  'file-too-many-points': 'The file has more than the limit of {limit} points.',
  'file-too-many-numbers':
    'The chosen columns have more than the limit of {limit} numbers, which is {points} rows of {columns} columns.',
  'file-empty': 'The file is empty.',
  'file-html': 'This is a web page, not a data file. Use the address of the raw file.',
  'file-workbook': 'This is a spreadsheet workbook. Save it as CSV, or copy and paste its cells.',
  'file-binary': 'This is not a text file. Save the data as CSV, in UTF-8.',
  'file-json': 'This is JSON, not a table. Save the data as CSV.',
  'bad-source': 'The data must be a Blob, text, bytes or rows of cells.',
  'bad-read-option': 'The option {name} is “{value}”, but must be {allowed}.',
  'long-line': 'Line {line} is too long to be a row of a table.',
  'open-quote': 'A quotation mark on line {line} opens a cell that is not closed.',
  'uneven-row':
    'Line {line} has {count} cells where the table has {width}. Put quotes around a cell that contains the separator, such as a decimal comma, and write NA for a missing value.',
  'no-rows': 'The file has no rows of numbers.',
  'no-pairs': 'No row has a value in both “{x}” and “{y}”.',
  'too-few-columns': 'Two columns of numbers or dates are needed. The columns are: {columns}.',
  'no-full-row': 'No row has a value in every one of these columns: {columns}.',
  'no-y-column': 'No column of numbers or dates is left for y. The columns are: {columns}.',
  'too-many-columns': '{count} columns are chosen as x, but the limit is {limit}.',
  'column-twice': 'Column “{column}” is chosen twice as x. Choose it once.',
  'column-as-both': 'Column “{column}” is chosen as both x and y. Choose another for one of them.',
  'unknown-column': 'There is no column “{column}”. The columns are: {columns}.',
  'repeated-column': 'Columns {first} and {second} are both named “{column}”. Choose by position.',
  'text-column':
    'Column “{column}” holds text such as “{cell}”, not numbers or dates. Choose another column or, to use categories, give each but one a column of 0 and 1.',
  'unreadable-cell':
    'Cannot read “{cell}” on line {line} as a value of column “{column}”. Correct it, or leave it empty.',
  'mixed-column':
    'Column “{column}” is written in two ways: “{other}” on line {otherLine} and “{cell}” on line {line}. Use one throughout.',
  'ambiguous-number':
    '“{cell}” on line {line}, column “{column}”, could be {first} or {second}. Set decimal to “.” for the first or “,” for the second.',
  'ambiguous-date':
    '“{cell}” on line {line}, column “{column}”, could be {first} or {second}. Set date-order (dateOrder in a script) to “dmy” for the first or “mdy” for the second.',
  'bad-encoding':
    '“{encoding}” is not an encoding that can be read. Set encoding to a name such as “gbk” or “windows-1251”.',
  'ambiguous-year':
    'In “{cell}” on line {line}, column “{column}”, the year could be the last number or not. Set date-order (dateOrder in a script) to “{first}” if it is, or else to “{second}”.',
  'number-or-date':
    '“{cell}” on line {line}, column “{column}”, could be a number or a date. Set decimal to “.” for a number, or date-order (dateOrder in a script) to “{order}” for a date.',
  'no-year':
    '“{cell}” on line {line}, column “{column}”, names no year. Set year to that of the first date.',
  'no-leap-year': 'Column “{column}” has a 29 February, but {year} has none.',
  'ambiguous-header':
    'Line {line} ({cell}) could be the columns’ names or a point. Set first-row (firstRow in a script) to “names” or “data”.',
  'one-label': 'Every y is “{label}”, but a logistic model needs two labels.',
  'unknown-label': 'No y is “{label}”. The labels are “{first}” and “{second}”.',
};

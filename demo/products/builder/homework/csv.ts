/** A whole number that a spreadsheet gives back as it was written. */
const plainNumber = /^(0|[1-9]\d{0,10})$/;
/** What a spreadsheet would run, or turn into a number, a date or a truth value: =1+1, 007, 1e5, 3/4, mar12. */
const notText =
  /^\s*[=+\-@]|^[\s$(.]*\d[\d\s.,:/%e+)-]*$|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)[ -]?\d+$/i;

/** Ten digits leave out the rounding of a calculation. An apostrophe keeps text as text. */
function cellOf(value: string | number): string {
  if (typeof value === 'number') return `${+value.toPrecision(10)}`;
  const text = notText.test(value) && !plainNumber.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}

/** The BOM makes Excel read it as UTF-8. */
export const csvOf = (rows: (string | number)[][]): string =>
  `\ufeff${rows.map((row) => `${row.map(cellOf).join()}\r\n`).join('')}`;

/** A spreadsheet runs a cell that starts like a formula; an apostrophe keeps it text. */
const label = (text: string): string =>
  `"${text.replace(/^\s*[=+\-@]/, "'$&").replace(/"/g, '""')}"`;

/** Labelled columns of numbers or dates as a CSV file. The BOM makes Excel read it as UTF-8. */
export function csvFile(labels: string[], count: number, row: (index: number) => unknown[]): Blob {
  const lines = Array.from({ length: count }, (_, index) => row(index).join() + '\r\n');
  const header = `\ufeff${labels.map(label).join()}\r\n`;
  return new Blob([header, lines.join('')], { type: 'text/csv' });
}

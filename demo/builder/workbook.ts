import readWorkbook from 'read-excel-file/browser';

/** A workbook unpacks to many times its size, and is held whole. */
const mostMegabytes = 20;

export interface Sheet {
  name: string;
  rows: string[][];
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace('T00:00:00.000Z', '') ?? '';
  // As text, 1.234 could be over a thousand; 1.2340 cannot.
  if (typeof cell === 'number') return String(cell).replace(/\.\d{3}$/, '$&0');
  return String(cell ?? '');
}

/** The sheets of an Excel workbook that have something in them. */
export async function readSheets(file: File): Promise<Sheet[]> {
  if (file.size > mostMegabytes * 1e6) {
    throw new Error(
      `A workbook may be at most ${mostMegabytes} MB. Save the sheet as CSV instead.`,
    );
  }
  const sheets = await readWorkbook(file).catch(() => {
    throw new Error(
      'This workbook could not be read. Save it as .xlsx or CSV, or paste its cells.',
    );
  });
  const filled = sheets.filter(({ data }) => data.length);
  if (!filled.length) throw new Error('This workbook is empty.');
  return filled.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(cellText)),
  }));
}

import { strFromU8, unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/browser';
import { isoDate } from '../../../../components/data/iso-date.js';

/** A workbook unpacks to many times its size, and is held whole. */
const mostMegabytes = 20;

export interface Sheet {
  name: string;
  rows: string[][];
}

const dayInMs = 86_400_000;
/** A workbook holds a duration as the time since its day 0. Up to this many days, it is taken for one. */
const longestDuration = 60;

/** A duration as h:mm:ss, which leaves no doubt about its unit. */
function durationText(ms: number): string {
  const rest = new Date(ms).toJSON().slice(13, 23);
  return Math.floor(ms / 3_600_000) + rest.replace('.000', '');
}

function cellText(cell: unknown, dayZero: number): string {
  if (cell instanceof Date) {
    // Times are stored as fractions of a day and rounded down, so they may be a millisecond short.
    const time = +cell + +(Math.abs(+cell + 1) % 10 === 0);
    const since = time - dayZero;
    if (since >= 0 && since < longestDuration * dayInMs) return durationText(since);
    return Number.isNaN(time) ? '' : isoDate(time / dayInMs);
  }
  // As text, 1.234 could be over a thousand; 1.2340 cannot.
  if (typeof cell === 'number') return String(cell).replace(/\.\d{3}$/, '$&0');
  return String(cell ?? '');
}

/** What the workbook's library does not tell: which sheets are hidden, and when its calendar starts. */
async function metadataOf(file: File): Promise<{ hidden: unknown[]; dayZero: number }> {
  const part = 'xl/workbook.xml';
  const parts = unzipSync(new Uint8Array(await file.arrayBuffer()), {
    filter: ({ name }) => name === part,
  });
  const book = new DOMParser().parseFromString(strFromU8(parts[part]), 'text/xml');
  const hidden = book.querySelectorAll('sheet[state$=hidden i]');
  return {
    hidden: Array.from(hidden, (sheet) => sheet.getAttribute('name')),
    dayZero: book.querySelector('[date1904="1"]') ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}

/** The sheets of an Excel workbook that have something in them, with the hidden ones last. */
export async function readSheets(file: File): Promise<Sheet[]> {
  if (file.size > mostMegabytes * 1e6) {
    throw new Error(
      `A workbook may be at most ${mostMegabytes} MB. Save the sheet as CSV instead.`,
    );
  }
  const [sheets, { hidden, dayZero }] = await Promise.all([
    readWorkbook(file),
    metadataOf(file),
  ]).catch(() => {
    throw new Error(
      'This workbook could not be read. Save it as .xlsx or CSV, or paste its cells.',
    );
  });
  const filled = sheets.filter(({ data }) => data.length);
  if (!filled.length) throw new Error('This workbook is empty.');
  return filled
    .sort((a, b) => +hidden.includes(a.sheet) - +hidden.includes(b.sheet))
    .map(({ sheet, data }) => ({
      name: hidden.includes(sheet) ? `${sheet} (hidden)` : sheet,
      rows: data.map((row) => row.map((cell) => cellText(cell, dayZero))),
    }));
}

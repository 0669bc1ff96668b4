import { checkSize, fail } from '../errors.js';
import { choice, note } from '../notes.js';
import { FileText } from './text.js';
import type { Choice, Note, Source } from '../types.js';

/** What a file that is no table starts with. */
const OTHER_FILES = [
  ['file-empty', /^\s*$/],
  // A zip with a workbook's parts, the container of the older .xls, or a spreadsheet in XML.
  ['file-workbook', /^PK.*(xl\/|Content_Types|spreadsheet)|^ÐÏ.à|^<.*:office:spreadsheet/s],
  // eslint-disable-next-line no-control-regex -- text has few control characters, and none this early
  ['file-binary', /^%PDF|^.{0,15}[\0-\x08]|[\x01-\x08].*[\x01-\x08]/s],
  ['file-html', /^\s*<(!--|!doctype|\?xml|(html|head|body|meta|title|script|table|div|h1|p)\b)/i],
  ['file-json', /^\s*(\[\s*[[{]|\{\s*")/],
] as const;

/** What spreadsheets save in where they do not use Unicode. The first is assumed. */
const ENCODINGS = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'gbk',
  'big5',
  'shift_jis',
  'euc-kr',
] as const;

export const encodingChoices = (): Choice[] =>
  ENCODINGS.map((encoding) => choice(encoding, { encoding }));

export type Content = FileText | string[][];

const HEAD_LENGTH = 1 << 16; // Far more lines than the separator is judged by.

/** Says which encoding was assumed for what has been read so far, if one was. */
export const assumptionOf = (content: Content): Note | undefined =>
  content instanceof FileText && content.isAssumed ? note('assumed-encoding') : undefined;

/** Many servers call every file UTF-8. That is tried first anyway, so it need not be passed on. */
const charsetOf = (source: Source): string | undefined =>
  source instanceof Blob ? /charset="?(?!utf-?8)([\w-]+)/.exec(source.type)?.[1] : undefined;

/** The text or the rows of a source. With `most`, only about that many bytes of a file are read. */
export async function load(source: Source, encoding?: string, most?: number): Promise<Content> {
  if (Array.isArray(source) && source.every(Array.isArray)) {
    if (!source.length) throw fail('file-empty');
    return source;
  }
  const raw = typeof source === 'string' ? source : await bytesOf(source, most);
  checkSize(raw.length);
  const text = new FileText(raw, most ?? HEAD_LENGTH, encoding || charsetOf(source));
  const start = text.head.trimStart().slice(0, 4096); // Past any signature.
  for (const [code, signature] of OTHER_FILES) if (signature.test(start)) throw fail(code);
  return text;
}

async function bytesOf(source: Source, most = Infinity): Promise<Uint8Array> {
  if (source instanceof Blob) {
    checkSize(source.size);
    source = await source
      .slice(0, Math.min(most + 1, source.size))
      .arrayBuffer()
      .catch(() => Promise.reject(fail('file-unreadable')));
  }
  if (source instanceof ArrayBuffer) source = new Uint8Array(source);
  if (!ArrayBuffer.isView(source)) throw fail('bad-source');
  checkSize(source.byteLength);
  const bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (bytes.length <= most) return bytes;
  // Stop at a line's end, so that no character is cut in two.
  const end = Math.max(bytes.lastIndexOf(10, most), bytes.lastIndexOf(13, most));
  return bytes.subarray(0, end > 0 ? end : most);
}

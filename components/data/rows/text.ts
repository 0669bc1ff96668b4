import { ensureString } from 'ensure-string';
import type { CodedText } from '../cells/coded-text.js';
import { excerpt, fail } from '../errors.js';

/** A file's text, taken some lines at a time. To decode a long file at once would hold up the page. */
export class FileText {
  /** Whether some bytes so far were not Unicode, and no encoding was given for them. */
  isAssumed = false;
  readonly #raw: string | Uint8Array;
  /** The first lines, by which the kind of file and its separator are told. */
  readonly head: string;

  constructor(
    raw: string | Uint8Array,
    headLength: number,
    private readonly encoding?: string,
  ) {
    // In UTF-16, which has zero bytes, the byte of a line feed may be half of another character.
    const isWhole = typeof raw === 'string' || raw.subarray(0, headLength).includes(0);
    this.#raw = isWhole ? this.#decode(raw) : raw;
    const head = this.#slice(0, this.lineEnd(headLength));
    this.head = /\S/.test(head) ? head : this.#slice(0, this.length);
  }

  /** In characters or in bytes, as are all positions here. */
  get length(): number {
    return this.#raw.length;
  }

  /** The position after the first line end from `from` on, or the end of the text. */
  lineEnd(from: number): number {
    const raw = this.#raw;
    const codeAt = (i: number) => (typeof raw === 'string' ? raw.charCodeAt(i) : raw[i]);
    for (let i = from; i < raw.length; i++) {
      const code = codeAt(i);
      if (code === 10 || (code === 13 && codeAt(i + 1) !== 10)) return i + 1;
    }
    return raw.length;
  }

  /** Bytes that are all ASCII are decoded only if a cell's text is asked for. */
  copy(start: number, end: number, into: CodedText): void {
    const raw = this.#raw;
    const isCopied =
      typeof raw !== 'string' && !this.encoding && into.fillWithAscii(raw.subarray(start, end));
    if (!isCopied) into.fill(this.#slice(start, end));
  }

  #slice(start: number, end: number): string {
    const raw = this.#raw;
    const text =
      typeof raw === 'string' ? raw.slice(start, end) : this.#decode(raw.subarray(start, end));
    return start ? text : text.replace(/^\ufeff/, '');
  }

  #decode(raw: string | Uint8Array): string {
    const { encoding } = this;
    let text;
    try {
      text = ensureString(raw, { encoding });
    } catch {
      throw fail('bad-encoding', { encoding: excerpt(String(encoding)) });
    }
    // In Unicode, a character outside ASCII takes more than one byte.
    if (!encoding && text !== raw && text.length === raw.length)
      this.isAssumed ||= /[\x80-\uffff]/.test(text);
    return text;
  }
}

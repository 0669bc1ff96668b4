const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * A text with a byte for each character, exact for ASCII. Bytes are several times quicker to look at
 * than a string. One is filled again and again, so that reading makes no garbage.
 */
export class CodedText {
  /** There is room for one more code than `length`, with which a scanner can mark the end. */
  codes = new Uint8Array();
  length = 0;
  #text: string | undefined = '';

  get text(): string {
    return (this.#text ??= decoder.decode(this.codes.subarray(0, this.length)));
  }

  fill(text: string): this {
    const { length } = text;
    const codes = this.#prepare(length, text);
    // The encoder is slow to start, and then quicker than the loop.
    const copied = length > 100 && encoder.encodeInto(text, codes);
    if (!copied || copied.read !== length || copied.written !== length)
      for (let i = 0; i < length; i++) codes[i] = Math.min(text.charCodeAt(i), 255);
    return this;
  }

  /** Takes bytes as they are, and says whether they were all ASCII, as they must be. */
  fillWithAscii(bytes: Uint8Array): boolean {
    const { length } = bytes;
    const codes = this.#prepare(length);
    codes.set(bytes);
    codes.fill(0, length, length + 3);
    const words = new Int32Array(codes.buffer, 0, (length + 3) >> 2);
    let bits = 0;
    for (let i = 0; i < words.length; i++) bits |= words[i];
    return !(bits & 0x80808080);
  }

  #prepare(length: number, text?: string): Uint8Array {
    if (this.codes.length < length + 4) this.codes = new Uint8Array(2 * length + 4);
    this.length = length;
    this.#text = text;
    return this.codes;
  }
}

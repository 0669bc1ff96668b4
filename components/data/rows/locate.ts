import type { CodedText } from '../cells/coded-text.js';
import type { Places } from './batch.js';

/**
 * Makes a function that finds the cells in some whole lines, without copying
 * them. It gives up at a line break in a cell, or a quotation mark out of place. Each result
 * overwrites the last.
 */
export function cellLocator(separator: string): (source: CodedText) => Places | undefined {
  let bounds = new Int32Array();
  let starts = new Int32Array();
  return ({ codes, length }) => {
    // At most, every character ends a cell and a row.
    const most = length + 2;
    if (starts.length < most) [bounds, starts] = [4, 2].map((n) => new Int32Array(n * most));
    return locate(codes, length, separator.charCodeAt(0), bounds, starts);
  };
}

function locate(
  codes: Uint8Array,
  length: number,
  separator: number,
  bounds: Int32Array,
  starts: Int32Array,
): Places | undefined {
  // Declared here, since a bundler makes variables of a module's constants.
  const QUOTE = 34;
  const LINE_FEED = 10;
  const RETURN = 13;
  let filled = 0;
  let rows = 0;
  let escaped = false;
  // No loop below runs past this.
  codes[length] = LINE_FEED;
  for (let i = 0; i < length;) {
    let code;
    do {
      code = codes[i];
      if (code === QUOTE) {
        bounds[filled++] = i + 1;
        for (;;) {
          do code = codes[++i];
          while (code > QUOTE || (code !== QUOTE && code !== LINE_FEED && code !== RETURN));
          if (code !== QUOTE) return;
          code = codes[++i];
          if (code !== QUOTE) break;
          escaped = true;
        }
        bounds[filled++] = i - 1;
      } else {
        bounds[filled++] = i;
        while (
          code !== separator &&
          (code > QUOTE || (code !== QUOTE && code !== LINE_FEED && code !== RETURN))
        )
          code = codes[++i];
        bounds[filled++] = i;
      }
      i++;
    } while (code === separator);
    if (code !== LINE_FEED && code !== RETURN) return;
    if (code === RETURN && codes[i] === LINE_FEED) i++;
    starts[++rows] = filled;
  }
  return { bounds, starts, count: rows, escaped };
}

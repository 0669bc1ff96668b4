// WebAssembly as JavaScript modules. Hexadecimal keeps each byte apart, so it gzips a fifth smaller
// than base64, and no minifier or charset can alter it.

export const wholeModule = (hex) => `export default '${hex}';\n`;

/** Shorter stretches cost more to name than to repeat. */
const SHORTEST = 16;

/**
 * The scalar build, as its differences from the SIMD build. They share most of their code, but lie
 * too far apart in a bundle for gzip to see it.
 */
export function moduleAfter(base, hex) {
  const parts = [];
  for (let at = 0; at < hex.length;) {
    let [from, length] = [0, 0];
    const opening = hex.slice(at, at + SHORTEST);
    for (let found = base.indexOf(opening); found >= 0; found = base.indexOf(opening, found + 1)) {
      let same = 0;
      while (at + same < hex.length && base[found + same] === hex[at + same]) same++;
      if (same > length) [from, length] = [found, same - (same % 2)];
    }
    parts.push(length >= SHORTEST ? `(${from},${length})` : hex.slice(at, at + 2));
    at += length >= SHORTEST ? length : 2;
  }
  return `import simd from './simd.js';
export default '${parts.join('')}'.replace(/\\((\\d+),(\\d+)\\)/g, (_, from, length) => simd.slice(from, +from + +length));\n`;
}

/** Adler-32, which ends a zlib stream. The zip library writes it but does not check it. */
export function checksum(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

/** A short name for a value, the same whenever the value is. */
export const fingerprint = (value: unknown): string =>
  checksum(new TextEncoder().encode(JSON.stringify(value))).toString(36);

/** The same by 32-bit FNV-1a, for values that must be told apart: Adler-32 takes 131 for 212. */
export function hash(value: unknown): string {
  let state = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(value)))
    state = Math.imul(state ^ byte, 0x01000193);
  return (state >>> 0).toString(36);
}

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

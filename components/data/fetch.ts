import { DescentError } from '../text/error.js';
import { checkSize, excerpt, fail } from './errors.js';
import { pacer } from './pace.js';
import type { FetchOptions } from './types.js';

/** Downloads a data file. An abort rejects with the signal's reason; any other failure names its cause. */
export async function fetchFile(
  address: string | URL,
  { signal, onProgress, credentials = 'same-origin' }: FetchOptions = {},
): Promise<Blob> {
  const url = excerpt(String(address), 200);
  let body: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined;
  try {
    const response = await fetch(address, { signal, credentials });
    const { ok, status, headers } = response;
    body = response.body?.getReader();
    if (!ok) throw fail(status === 404 ? 'file-not-found' : 'file-status', { url, status });
    const expected = Number(headers.get('content-length'));
    checkSize(expected);

    const parts: BlobPart[] = [];
    const pause = pacer(signal);
    let size = 0;
    for (let part; (part = (await body?.read())?.value);) {
      checkSize((size += part.length));
      // To copy them all at the end would hold up the page, as would reading on while parts are waiting.
      parts.push(new Blob([part]));
      // A compressed response unpacks to more than it announced.
      if (expected) onProgress?.(Math.min(size / expected, 1));
      await pause();
    }
    return new Blob(parts, { type: headers.get('content-type') ?? '' });
  } catch (error) {
    body?.cancel().catch(() => {});
    signal?.throwIfAborted();
    if (error instanceof DescentError) throw error;
    const fromDisk = globalThis.location?.protocol === 'file:' && !/^https?:/i.test(url);
    throw fail(fromDisk ? 'file-local' : 'file-unreachable', { url });
  }
}

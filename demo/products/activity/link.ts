// An activity as a URL fragment: `v=2&z=` and its JSON, compressed with zlib, in base64url.
import { strFromU8, strToU8, Unzlib, Zlib } from 'fflate';
import { checksum } from './checksum.js';
import { readActivity } from './checks.js';
import type { Activity } from './format.js';

/** Well within what browsers take as an address, and quick to unpack on a phone. */
export const linkLimits = { characters: 200_000, bytes: 2_000_000 };

/** Each version only adds fields, which an older site would leave out in silence. */
export const latest = 2;

/** Small enough that one slice cannot unpack to much more than a megabyte. */
const slice = 1024;
/** Packing goes by slices too, so that it gives up early on what no link could hold. */
const packingSlice = 65_536;

export const faults = {
  empty: 'This link describes no figure. Copy the whole link, with everything after the #.',
  damaged:
    'This link is cut off or damaged. Ask for it again, and copy the whole of it: some mail and chat programs shorten long links.',
  newer: 'This link was made by a newer version of this site, and cannot be opened here.',
  oversized:
    'This link is too large: the limit is 200,000 characters, and 2 MB once unpacked. Share the figure as a file instead.',
  invalid: 'This link cannot be shown',
};

export class LinkError extends Error {
  constructor(
    readonly code: keyof typeof faults,
    cause?: string,
  ) {
    super(cause ? `${faults[code]}: ${cause}.` : faults[code]);
  }
}

/** The fragment, without its `#`; or `undefined` for an activity that is too large for a link. */
export function writeLink(activity: Activity): string | undefined {
  const json = strToU8(JSON.stringify(activity));
  if (json.length > linkLimits.bytes) return;
  let packed = '';
  const stream = new Zlib((part) => (packed += strFromU8(part, true)));
  for (let at = 0; at < json.length; at += packingSlice) {
    // Base64 takes four characters for three bytes.
    if (packed.length > 0.75 * linkLimits.characters) return;
    stream.push(json.subarray(at, at + packingSlice), at + packingSlice >= json.length);
  }
  const base64 = btoa(packed);
  const fragment = `v=${latest}&z=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return fragment.length > linkLimits.characters ? undefined : fragment;
}

function unpack(base64url: string): unknown {
  const packed = strToU8(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), true);
  const json = new Uint8Array(linkLimits.bytes);
  let size = 0;
  const stream = new Unzlib((part) => {
    if (size + part.length > json.length) throw new LinkError('oversized');
    json.set(part, size);
    size += part.length;
  });
  for (let at = 0; at < packed.length; at += slice) {
    stream.push(packed.subarray(at, at + slice), at + slice >= packed.length);
  }
  const bytes = json.subarray(0, size);
  if (checksum(bytes) !== new DataView(packed.buffer).getUint32(packed.length - 4)) {
    throw new LinkError('damaged');
  }
  return JSON.parse(strFromU8(bytes));
}

/** Throws a `LinkError`, whose message is for the reader. */
export function readLink(hash: string): Activity {
  const fragment = hash.replace(/^#/, '');
  if (!fragment) throw new LinkError('empty');
  if (fragment.length > linkLimits.characters) throw new LinkError('oversized');
  // Editors and mail programs escape the separators.
  const fields = new URLSearchParams(fragment.replace(/&amp;|%26/g, '&').replace(/%3D/gi, '='));
  const version = Number(fields.get('v'));
  if (version > latest) throw new LinkError('newer');
  if (!Number.isInteger(version) || version < 1) throw new LinkError('damaged');
  let json: unknown;
  try {
    json = unpack(fields.get('z') ?? '');
  } catch (thrown) {
    throw thrown instanceof LinkError ? thrown : new LinkError('damaged');
  }
  try {
    return readActivity(json);
  } catch (thrown) {
    throw new LinkError('invalid', (thrown as Error).message);
  }
}

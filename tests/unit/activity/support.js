import { deflateSync } from 'node:zlib';
import { vi } from 'vitest';
import * as library from '../../../components/index.js';

const classOf = (tag) => library[tag.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase())];

/** The format asks the registry for each element's attributes, and Node registers nothing. */
export const registerElements = () => vi.stubGlobal('customElements', { get: classOf });

/** A fragment written as docs/embed-links.md says, without the site's own code. */
export const fragmentOf = (json) =>
  `v=2&z=${deflateSync(typeof json === 'string' ? json : JSON.stringify(json)).toString('base64url')}`;

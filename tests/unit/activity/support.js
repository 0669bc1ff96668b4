import { deflateSync } from 'node:zlib';
import { vi } from 'vitest';
import { DescentPlayer, DescentTask, FitLine, LossSurface } from '../../../components/index.js';

const classes = {
  'fit-line': FitLine,
  'loss-surface': LossSurface,
  'descent-player': DescentPlayer,
  'descent-task': DescentTask,
};

/** The format asks the registry for each element's attributes, and Node registers nothing. */
export const registerElements = () =>
  vi.stubGlobal('customElements', { get: (tag) => classes[tag] });

/** A fragment written as docs/embed-links.md says, without the site's own code. */
export const fragmentOf = (json) =>
  `v=1&z=${deflateSync(typeof json === 'string' ? json : JSON.stringify(json)).toString('base64url')}`;

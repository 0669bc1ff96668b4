// What the builds of the wheel and of the WordPress plugin share.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';

export const project = JSON.parse(readFileSync('package.json', 'utf8'));

/** One file with all that it imports, as text. */
export const bundle = (entry, options) =>
  buildSync({
    entryPoints: [entry],
    target: ['chrome105', 'firefox110', 'safari16.4'],
    bundle: true,
    minify: true,
    write: false,
    ...options,
  }).outputFiles[0].text;

/** Imports a TypeScript module of the project into Node. */
export function importSource(entry) {
  const file = join(mkdtempSync(join(tmpdir(), 'descent-elements-')), 'module.mjs');
  writeFileSync(file, bundle(entry, { format: 'esm', platform: 'node', minify: false }));
  return import(pathToFileURL(file).href).finally(() => rmSync(dirname(file), { recursive: true }));
}

/** Writes texts and bytes, by their paths, to a zip in dist/hosts. The same files give the same zip. */
export function writeArchive(name, files) {
  const entries = Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]);
  const readableByAll = { os: 3, attrs: 0o100644 * 2 ** 16 };
  const zip = zipSync(Object.fromEntries(entries), { mtime: '2020-01-01T00:00', ...readableByAll });
  mkdirSync('dist/hosts', { recursive: true });
  writeFileSync(`dist/hosts/${name}`, zip);
  console.log(`dist/hosts/${name}`);
}

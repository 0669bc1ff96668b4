// Builds the one source three times, into components/engine/generated/: as SIMD WebAssembly, as
// scalar WebAssembly and as JavaScript. asc checks the types on the way.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { declarations } from './tools/declarations.js';

process.chdir(resolve(import.meta.dirname, '..'));

const filesIn = (folder) => readdirSync(folder).map((file) => `${folder}/${file}`);
const entries = [
  'assembly/index.ts',
  ...['assembly/losses', 'assembly/optimizers'].flatMap(filesIn),
];

/** A source file as one build sees it: only the SIMD build gets two lanes. */
function source(path, backend) {
  const text = readFileSync(path, 'utf8');
  return backend === 'simd' ? text : text.replace("from './vector'", "from './scalar'");
}

/**
 * TypeScript's tools refuse a decorator on a function, so the source has `@inline` as a comment;
 * and asc refuses the comma that Prettier puts after an arrow function's last parameter.
 */
const forAsc = (text) => text.replace(/^\/\/ (?=@inline)/gm, '').replace(/,(?=\s*\) =>)/g, '');

async function webAssembly(backend) {
  let binary;
  const { error } = await asc.main([...entries, '--target', backend, '--outFile', 'core.wasm'], {
    stderr: process.stderr,
    readFile: (path) => (existsSync(path) ? forAsc(source(path, backend)) : null),
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw error;
  return `export default new Uint8Array([${binary}]);\n`;
}

async function javaScript() {
  const load = ({ path }) => ({ contents: source(path, 'js'), loader: 'ts' });
  const { outputFiles } = await build({
    stdin: {
      contents: entries.map((entry) => `export * from './${entry}';`).join('\n'),
      resolveDir: '.',
    },
    bundle: true,
    write: false,
    format: 'esm',
    minifySyntax: true,
    tsconfigRaw: { compilerOptions: { experimentalDecorators: true } },
    define: { ASC_FEATURE_SIMD: 'false', ASC_TARGET: '0' },
    inject: ['assembly/tools/builtins.js'],
    plugins: [{ name: 'source', setup: (on) => on.onLoad({ filter: /\.ts$/ }, load) }],
  });
  return outputFiles[0].text;
}

const bytesType = 'declare const bytes: Uint8Array<ArrayBuffer>;\nexport default bytes;\n';
const files = {
  'simd.js': await webAssembly('simd'),
  'simd.d.ts': bytesType,
  'wasm.js': await webAssembly('wasm'),
  'wasm.d.ts': bytesType,
  'js.js': await javaScript(),
  'js.d.ts': 'export {};\n',
  'kernels.d.ts': declarations(entries),
};
mkdirSync('components/engine/generated', { recursive: true });
for (const [name, text] of Object.entries(files)) {
  writeFileSync(`components/engine/generated/${name}`, text);
}

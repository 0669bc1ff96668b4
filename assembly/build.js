// Builds the one source three times, into components/engine/generated/: as SIMD WebAssembly, as
// scalar WebAssembly and as JavaScript. asc checks the types on the way.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { declarations } from './tools/declarations.js';
import { rewrite } from './tools/rewrite.js';

process.chdir(resolve(import.meta.dirname, '..'));

const filesIn = (folder) => readdirSync(folder).map((file) => `${folder}/${file}`);
const entries = [
  'assembly/index.ts',
  ...['assembly/losses', 'assembly/optimizers'].flatMap(filesIn),
];

const source = (path, backend) => rewrite[backend](readFileSync(path, 'utf8'));

async function webAssembly(backend) {
  let binary;
  const { error } = await asc.main([...entries, '--target', backend, '--outFile', 'core.wasm'], {
    stderr: process.stderr,
    readFile: (path) => (existsSync(path) ? source(path, backend) : null),
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw error;
  // Hexadecimal keeps each byte apart, so it gzips a fifth smaller than base64.
  return `export default '${Buffer.from(binary).toString('hex')}';\n`;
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

const bytesType = 'declare const hex: string;\nexport default hex;\n';
const files = {
  'simd.js': await webAssembly('simd'),
  'simd.d.ts': bytesType,
  'wasm.js': await webAssembly('wasm'),
  'wasm.d.ts': bytesType,
  'js.js': await javaScript(),
  'js.d.ts': 'export {};\n',
  'kernels.ts': declarations(entries),
};
rmSync('components/engine/generated', { recursive: true, force: true });
mkdirSync('components/engine/generated');
for (const [name, text] of Object.entries(files)) {
  writeFileSync(`components/engine/generated/${name}`, text);
}

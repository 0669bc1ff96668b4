import { readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';

const withoutExtension = (path) => normalize(path).replace(/\.[jt]sx?$/, '');

/** A chain of files that ends where it began, for each cycle. Types and `import()` count too. */
function cyclesIn(sources) {
  const files = new Map(Object.keys(sources).map((file) => [withoutExtension(file), file]));
  const importsOf = (file) =>
    ts
      .preProcessFile(sources[file])
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => withoutExtension(join(dirname(file), fileName)))
      .flatMap((path) => files.get(path) ?? files.get(join(path, 'index')) ?? []);
  const cycles = [];
  const visited = new Set();
  function visit(file, chain) {
    if (chain.includes(file)) cycles.push([...chain.slice(chain.indexOf(file)), file].join(' → '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const next of new Set(importsOf(file))) visit(next, [...chain, file]);
  }
  for (const file of files.values()) visit(file, []);
  return cycles;
}

it('finds a cycle through a type, a re-export, a folder and a dynamic import', () => {
  const sources = {
    'a.ts': "import type { B } from './b.js';",
    'b.ts': "export * from './c';",
    'c/index.ts': "const load = () => import('../a.js');",
    'd.ts': "import './a.js'; import './b.js'; // import './d.js';",
  };
  expect(cyclesIn(sources)).toEqual(['a.ts → b.ts → c/index.ts → a.ts']);
});

it('no file imports itself, by any route', () => {
  const files = ts.sys.readDirectory(
    '.',
    ['.ts', '.tsx', '.js'],
    ['**/node_modules', '**/dist', '**/generated'],
  );
  expect(files.length).toBeGreaterThan(300);
  const sources = files.map((file) => [normalize(file), readFileSync(file, 'utf8')]);
  expect(cyclesIn(Object.fromEntries(sources))).toEqual([]);
});

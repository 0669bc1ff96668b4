// Vite plugins that keep the lazy entry's round trips few.
import { rewrite } from './shrink.js';

/** The entry gets its own copy of what it imports, so that it waits for no chunk, nor any chunk for it. */
export const entryAlone = (entry) => ({
  name: 'entry-alone',
  enforce: 'pre',
  async resolveId(source, importer, { kind }) {
    if (importer?.endsWith(entry) && kind === 'import-statement')
      return `${(await this.resolve(source, importer)).id}?entry`;
  },
});

/** An `import()` asks at once for all that its chunk imports, which a browser would find out level by level. */
export const importTogether = {
  name: 'import-together',
  generateBundle(_options, bundle) {
    function reach(name) {
      const names = new Set([name]);
      for (const one of names) for (const next of bundle[one].imports) names.add(next);
      return [...names];
    }
    for (const [name, chunk] of Object.entries(bundle)) {
      const present = reach(name);
      chunk.code = rewrite(chunk.code, name, (replace) => ({
        ImportExpression(node) {
          const [own, ...others] = reach(/[\w.-]+\.js/.exec(chunk.code.slice(node.start))[0]);
          const absent = others.filter((other) => !present.includes(other));
          const all = [own, ...absent].map((file) => `import("./${file}")`);
          if (absent.length) replace(node, `Promise.all([${all}]).then(([first])=>first)`);
        },
      }));
    }
  },
};

/** Which of the four main elements import a module, by any route. */
function usersOf(id, graph) {
  const ids = new Set([id]);
  for (const one of ids)
    for (const next of graph.getModuleInfo(one)?.importers ?? []) ids.add(next);
  return [...ids].flatMap(
    (one) =>
      /\/(fit-line|loss-surface|descent-player|descent-figure)\/\1\.ts$/.exec(one)?.[1] ?? [],
  );
}

function isCore(id, graph) {
  const isCommon = /components\/(element|plot|scene|data|engine)\/|en\/writing/.test(id);
  return id.endsWith('element/shared.ts') || usersOf(id, graph).length > (isCommon ? 0 : 1);
}

/** A few large chunks gzip better, and load sooner, than the many small ones of each pair of elements. */
export const groups = [
  { name: 'kernels', test: /engine\/core\/load\.ts$/, priority: 2 },
  { name: (id, graph) => (isCore(id, graph) ? 'core' : null), debugName: 'core', priority: 1 },
  { name: (id, graph) => usersOf(id, graph)[0], debugName: 'element' },
];

import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import { entryAlone, groups, importTogether } from './components/tools/chunks.js';
import { importAtOnce, minifyAgain, minifyTemplates, shakeD3 } from './components/tools/shrink.js';
import { classicFiles } from './demo/products/classic-files.js';
import { deckFiles } from './demo/lessons/deck-files.js';
import { galleryFiles } from './demo/lessons/gallery-data.js';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const target = ['chrome105', 'firefox110', 'safari16.4'];

/** A classic script is decoded in its page's charset, whatever that is, so it must be plain ASCII. */
const asciiOnly = {
  name: 'ascii-only',
  generateBundle(_options, bundle) {
    const escape = (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const chunk of Object.values(bundle)) {
      if (chunk.code) chunk.code = chunk.code.replace(/[\u0080-\uffff]/g, escape);
    }
  },
};

const scalarFile = 'descent-elements-wasm.js';

/** No figure uses the scalar WebAssembly, so it stays a module beside the script, for `import()`. */
const scalarApart = {
  name: 'scalar-apart',
  enforce: 'pre',
  resolveId: (id) =>
    id.endsWith('/generated/wasm.js') ? { id: `./${scalarFile}`, external: 'absolute' } : null,
  generateBundle() {
    const source = readFileSync('components/engine/generated/wasm.js');
    this.emitFile({ type: 'asset', fileName: scalarFile, source });
  },
};

/** dist/modules: the package's ES modules, one per source file, for the user's bundler to shake. */
const modules = () => ({
  plugins: [minifyTemplates],
  build: {
    target,
    outDir: 'dist/modules',
    minify: false,
    lib: {
      formats: ['es'],
      entry: [
        '',
        'fit-line',
        'loss-surface',
        'descent-player',
        'descent-curve',
        'descent-task',
        'descent-value',
        'descent-figure',
        'descent-note',
        'engine',
        'data',
      ]
        .map((folder) => resolve('components', folder, 'index.ts'))
        .concat(resolve('components/jsx.ts'), resolve('components/locales/zh.ts')),
    },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      external: (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`)),
      output: {
        preserveModules: true,
        preserveModulesRoot: 'components',
        entryFileNames: '[name].js',
      },
    },
  },
});

/** dist/descent-elements.js: every element in one classic script, idle on a second load or a server. */
const script = () => ({
  plugins: [scalarApart, importAtOnce, minifyTemplates, shakeD3, minifyAgain, asciiOnly],
  build: {
    target,
    emptyOutDir: false,
    lib: {
      formats: ['iife'],
      entry: 'components/script.ts',
      name: 'DescentElements',
      fileName: () => 'descent-elements.js',
    },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      output: {
        generatedCode: { symbols: false },
        postBanner: 'if(globalThis.document&&!globalThis.DescentElements?.createEngine){',
        postFooter: '}',
      },
    },
  },
});

/** dist/lazy: a small module, and the chunks that it fetches as a page comes to need them. */
const lazy = () => ({
  plugins: [
    entryAlone('components/lazy.ts'),
    minifyTemplates,
    shakeD3,
    importTogether,
    minifyAgain,
  ],
  build: {
    target,
    outDir: 'dist/lazy',
    lib: { formats: ['es'], entry: 'components/lazy.ts', fileName: () => 'descent-elements.js' },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      preserveEntrySignatures: 'allow-extension',
      output: {
        minify: true,
        comments: false,
        // Most of these chunks runs at once, so Chrome is told to compile it off the main thread.
        postBanner: ({ name }) =>
          /^(core|fit-line|loss-surface|descent-player)$/.test(name)
            ? '//# allFunctionsCalledOnLoad'
            : '',
        codeSplitting: { groups },
      },
    },
  },
});

/** dist/locales/zh.js: the translation, as a classic script to load after the main one. */
const locales = () => ({
  plugins: [asciiOnly],
  build: {
    target,
    outDir: 'dist/locales',
    lib: {
      formats: ['iife'],
      entry: 'components/locales/zh-script.ts',
      name: 'zh',
      fileName: () => 'zh.js',
    },
    rolldownOptions: {
      output: { postBanner: '// Model-written: no native speaker has reviewed it.' },
    },
  },
});

/** Chrome parses a page in stretches of up to half a second, but pauses soon after any script. */
const pauseAfterFigures = {
  name: 'pause-after-figures',
  transformIndexHtml: (html, { path }) =>
    /lesson|gallery/.test(path)
      ? html.replaceAll('</descent-figure>', '$&<script> </script>')
      : html,
};

/** dist/site: every page in demo/, with the classic script beside them. */
const site = () => ({
  root: 'demo',
  base: './',
  plugins: [
    pauseAfterFigures,
    {
      name: 'site-files',
      generateBundle() {
        const scripts = ['descent-elements.js', scalarFile, 'locales/zh.js'].map((name) => [
          name,
          readFileSync(`dist/${name}`),
        ]);
        const files = {
          ...Object.fromEntries(scripts),
          ...galleryFiles(),
          ...deckFiles(),
          ...classicFiles(target),
        };
        for (const [fileName, source] of Object.entries(files)) {
          this.emitFile({ type: 'asset', fileName, source });
        }
      },
    },
  ],
  build: {
    target,
    outDir: '../dist/site',
    emptyOutDir: true,
    rolldownOptions: {
      input: readdirSync('demo')
        .filter((name) => name.endsWith('.html'))
        .map((name) => resolve('demo', name)),
    },
  },
});

export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  ...({ modules, script, lazy, locales }[mode] ?? site)(),
}));

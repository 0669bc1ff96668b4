// The pages that the benchmark runs in. None of this is part of the built site.
import { build } from 'esbuild';
import { checkout } from '../support/project.js';
import { serve } from '../support/server.js';

/** Each file of rows gets a fresh page, at each of these pixel ratios. */
export const suites = [
  ['engine-rows', 1],
  ['model-rows', 1],
  ['build-rows', 1],
  ['drawing-rows', 1],
  ['drawing-rows', 2],
  ['load-rows', 1],
  ['scale-rows', 1],
];

export const viewport = { width: 1260, height: 1000 };

async function bundle(name, options) {
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/${name}.js`],
    bundle: true,
    write: false,
    external: ['/node_modules/*', 'fs', 'path', 'os', 'perf_hooks', 'worker_threads'],
    ...options,
  });
  return outputFiles[0].text;
}

const page = (body) => `<!doctype html><html lang="en"><meta charset="utf-8">
<link rel="icon" href="data:,">
<style>
  body { display: grid; grid-template-columns: 600px 600px; gap: 10px; align-items: start }
  body { font: 16px sans-serif; --descent-plot-height: 450px }
  canvas { width: 600px; height: 450px }
</style><body>${body}`;

/** Times from asking for a script to the task after the frame that shows its figure. */
const loadPage = (attributes, markup = '', afterLoad = '') =>
  page(`${markup}<script>
  window.load = async () => {
    const from = performance.now();
    const script = Object.assign(document.createElement('script'), ${JSON.stringify(attributes)});
    await new Promise((resolve) => (document.head.appendChild(script).onload = resolve));
    ${afterLoad}
    const answer = await window.drawn;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [performance.now() - from, answer()];
  };
</script>`);

const threeElements = (attributes) =>
  loadPage(
    attributes,
    `<fit-line id="houses" editable></fit-line><loss-surface for="houses"></loss-surface>
    <descent-player for="houses"></descent-player>`,
    `const ready = [...document.querySelectorAll('#houses, [for]')].map((element) =>
      customElements.whenDefined(element.localName).then(() => element.ready));
    window.drawn = Promise.all(ready).then(() => () => houses.state.loss);`,
  );

/** The same elements' code is fetched, compiled and run, but none is defined. */
const codeAlone = (attributes) =>
  loadPage(
    attributes,
    `<div hidden><fit-line></fit-line><loss-surface></loss-surface><descent-player></descent-player></div>
    <script>window.drawn = new Promise((resolve) => (customElements.define = () => resolve(() => 0)));</script>`,
  );

export async function serveBenchmark() {
  const script = '/dist/descent-elements.js';
  const lazy = { src: '/dist/lazy/descent-elements.js', type: 'module' };
  const pages = {
    '/load/plot.js': await bundle('plot-figure', { minify: true }),
    '/load/plot.html': loadPage({ src: '/load/plot.js' }),
    '/load/bare.js': 'document.body.append((0.5).toLocaleString("en")); window.drawn = () => 0;',
    '/load/bare.html': loadPage({ src: '/load/bare.js' }),
    '/load/script.html': threeElements({ src: script }),
    '/load/lazy.html': threeElements(lazy),
    '/load/code.html': codeAlone(lazy),
    '/rows.html': page(`<script src="${script}"></script>`),
  };
  for (const [name] of suites) pages[`/${name}.js`] ??= await bundle(name, { format: 'esm' });
  // Isolation gives a finer clock, and lets a page measure its memory.
  const headers = {
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  };
  return serve(checkout, { pages, headers });
}

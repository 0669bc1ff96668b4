// The entry that fetches only what a page uses.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { documentWith, poll, scriptTag, useHost } from '../support/host.js';
import { allReady, lazyPath, lazyTag, readmeFigure, scriptsOf } from '../support/lazy.js';
import { serve } from '../support/server.js';
import { expectWorking, stateOf, threeElements } from '../support/visit.js';

const host = useHost();
const houses = 'data="1,1.5 2,3.5 3,3.5 4,5.5"';

/** Opens a page, and notes its scripts and its `problem-error`s. Chunks with a `refused` name fail. */
async function open(body, { head = lazyTag(), refused, ...options } = {}) {
  let paths;
  async function prepare(page) {
    paths = scriptsOf(page);
    if (refused) await page.route(`**/lazy/${refused}-*`, (route) => route.abort());
    await page.addInitScript(() => {
      window.errors = [];
      addEventListener('problem-error', ({ detail }) => window.errors.push(detail.code));
    });
  }
  const page = await host.open(documentWith(body, head), { prepare, ...options });
  await allReady(page);
  const chunks = () => paths.map((path) => path.replace(/^.*\/|(-[\w-]{8})?\.js$/g, ''));
  return { page, paths, chunks, errors: () => page.evaluate('errors') };
}

test('the README’s figure works, on code that is all asked for in the second round trip', async () => {
  const { page, paths, errors } = await open(readmeFigure);
  await expectWorking(page);
  expect(await errors()).toEqual([]);

  const asked = [];
  await host.open(documentWith(readmeFigure, lazyTag()), {
    waitUntil: 'commit',
    // No chunk is answered, so none can lead to another.
    prepare: (page) =>
      page.route('**/lazy/*', (route) => {
        const { pathname } = new URL(route.request().url());
        asked.push(pathname);
        if (pathname === lazyPath) return route.continue();
      }),
  });
  await poll(() => asked.toSorted()).toEqual(paths.toSorted());
});

test('a page with no element fetches nothing more', async () => {
  const { page, paths } = await open('<p>Text</p>');
  await page.waitForLoadState('networkidle');
  expect(paths).toEqual([lazyPath]);
});

test('it works from another origin that allows it, under a strict policy', async () => {
  const other = await serve('dist', { headers: { 'access-control-allow-origin': '*' } });
  const policy = `default-src 'none'; script-src ${other.url} 'wasm-unsafe-eval'`;
  const headers = { 'content-security-policy': policy };
  try {
    await expectWorking((await open(threeElements, { head: lazyTag(other.url), headers })).page);
  } finally {
    other.close();
  }
});

test('where WebAssembly is forbidden it fetches the JavaScript build', async () => {
  const headers = { 'content-security-policy': "script-src 'self'" };
  await expectWorking((await open(threeElements, { headers })).page, 'js');
});

test.each([
  ['before', lazyTag() + scriptTag],
  ['after', scriptTag + lazyTag()],
])('it does no harm %s the one-file script', async (_, head) => {
  await expectWorking((await open(threeElements, { head })).page);
});

test.each([
  [
    'by id',
    `<loss-surface for="late"></loss-surface><fit-line id="late" ${houses} w="1"></fit-line>`,
  ],
  [
    'by its place',
    `<descent-figure><fit-line ${houses} w="1"></fit-line><loss-surface></loss-surface></descent-figure>`,
  ],
])('an element waits for a later owner whose code is on its way, %s', async (_, markup) => {
  const { page, chunks, errors } = await open('<loss-surface></loss-surface>');
  expect(chunks()).not.toContain('fit-line');
  const loss = await page.evaluate(async (markup) => {
    document.body.innerHTML = markup;
    const surface = document.querySelector('loss-surface');
    await surface.ready;
    return surface.state.loss;
  }, markup);
  expect(loss).toBeCloseTo(1.25, 12);
  expect(await errors()).toEqual([]);
});

test('an owner that never comes is still an error', async () => {
  const { page } = await open('<loss-surface for="none"></loss-surface><fit-line></fit-line>');
  expect((await stateOf(page.locator('loss-surface'))).error.code).toBe('no-owner');
});

test('`discover` finds tags in a shadow root, with the properties that were set on them', async () => {
  const { page } = await open('<div></div>');
  const loss = await page.evaluate(async (path) => {
    const root = document.querySelector('div').attachShadow({ mode: 'open' });
    const line = root.appendChild(document.createElement('fit-line'));
    line.w = 1;
    await (await window.eval(`import('${path}')`)).discover(root);
    await line.ready;
    return line.state.loss;
  }, lazyPath);
  expect(loss).toBeCloseTo(1.25, 12);
});

test('`createEngine` gives an engine that never waits', async () => {
  const { page } = await open('');
  const best = await page.evaluate(`import('${lazyPath}').then(async ({ createEngine }) =>
    (await createEngine()).problem({ x: [1, 2, 3], y: [2, 4, 8], model: 'w*2^x+b' }).best())`);
  expect(best).toMatchObject({ w: expect.closeTo(1, 9), b: expect.closeTo(0, 9) });
});

test('`ready` waits for the code of a feature that is asked for later', async () => {
  const { page, chunks } = await open(`<fit-line ${houses}></fit-line>`);
  const line = page.locator('fit-line');
  expect(chunks()).not.toContain('search');
  await line.evaluate((it) => Object.assign(it, { penalty: 'l2', lambda: 1.25 }));
  // The covariance of 1.5 over the variance of 1.25 and λ.
  expect((await stateOf(line)).best.w).toBeCloseTo(0.6, 12);
  expect(chunks()).toContain('search');
});

test('a figure stays on show, and keeps the focus, while the code of another view comes', async () => {
  const { page } = await open('<loss-surface show="+views"></loss-surface>');
  const held = new Promise((resolve) => page.route('**/surface-extras-*', resolve));
  const choice = page.locator('[part~="views"]').getByText('3-D');
  await choice.click();
  const route = await held;
  expect(await page.locator('.plot .camera').count()).toBe(1);
  await route.continue();
  await allReady(page);
  await page.locator('.plot.grab').waitFor();
  expect(await page.locator('[part~="views"]:focus-within').count()).toBe(1);
});

test('two may wait at once for a value whose code is on its way', async () => {
  const { page } = await open('<fit-line></fit-line><descent-value of="w"></descent-value>');
  const r2 = await page.locator('descent-value').evaluate(async (it) => {
    it.of = 'r2';
    await Promise.all([it.ready, it.ready]);
    return it.value;
  });
  expect(r2).toBeCloseTo(0.9, 12);
});

test('steps that are added to a figure later take effect', async () => {
  const { page } = await open(`<descent-figure><fit-line ${houses}></fit-line></descent-figure>`);
  await page
    .locator('descent-figure')
    .evaluate((it) =>
      it.insertAdjacentHTML('beforeend', '<descent-step set="w: 1"></descent-step>'),
    );
  await allReady(page);
  expect((await stateOf(page.locator('fit-line'))).loss).toBeCloseTo(1.25, 12);
});

test.each([
  ['core', '<fit-line></fit-line>'],
  ['kernels', '<fit-line></fit-line>'],
  ['loss-surface', '<loss-surface></loss-surface>'],
  ['search', '<fit-line model="polynomial"></fit-line>'],
  ['formula', '<fit-line model="w*exp(b*x)"></fit-line>'],
  ['analysis', '<fit-line show="+r2"></fit-line>'],
  ['analysis', '<fit-line data="1,1 1,2"></fit-line>'],
  ['extras', '<fit-line show="+table"></fit-line>'],
  ['surface-extras', '<loss-surface view="3d"></loss-surface>'],
  ['steps', '<descent-player show="+table"></descent-player>'],
  ['data', '<fit-line src="points.csv"></fit-line>'],
])('if the chunk %s does not come, %s says so', async (refused, markup) => {
  const { page, errors } = await open(markup, { refused });
  await poll(() => page.getByRole('alert').textContent()).toContain('code could not be loaded');
  expect(await errors()).toEqual(['code-unavailable']);
});

test('the Chinese translation serves the elements, and the error', async () => {
  const head = `${lazyTag()}<script defer src="/locales/zh.js"></script>`;
  const body = '<div lang="zh-CN"><fit-line w="x"></fit-line><loss-surface></loss-surface></div>';
  const { page } = await open(body, { head, refused: 'loss-surface' });
  for (const tag of ['fit-line', 'loss-surface'])
    expect(await page.locator(tag).getByRole('alert').textContent()).toMatch(/\p{Script=Han}/u);
});

test.each(['lesson-1', 'lesson-2', 'lesson-3', 'gallery'])(
  '%s reads the same as with the one-file script',
  async (name) => {
    const html = readFileSync(`dist/site/${name}.html`, 'utf8');
    const lazy = html.replace(/<script src="descent-elements.js"[^>]*><\/script>/, lazyTag());
    expect(lazy).toContain(lazyPath);
    host.server.pages['/site/lazy.html'] = lazy;
    async function textsOf(file) {
      const page = await host.visit(`${host.server.url}/site/${file}.html`, {
        reducedMotion: 'reduce',
      });
      await allReady(page);
      await allReady(page);
      return page
        .locator(
          'fit-line, loss-surface, descent-player, descent-curve, descent-task, descent-value',
        )
        .evaluateAll((all) =>
          all.map((it) => [it.state?.loss, it.shadowRoot.textContent.replace(/\s+/g, ' ')]),
        );
    }
    expect(await textsOf('lazy')).toEqual(await textsOf(name));
  },
);

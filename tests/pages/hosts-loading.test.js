// However and whenever the script and the markup reach the page.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import scalar from '../../components/engine/generated/wasm.js';
import { documentWith, poll, scriptTag, settled, useHost } from '../support/host.js';
import { folderWith, remove } from '../support/project.js';
import { serve } from '../support/server.js';
import { drag, expectWorking, housesLoss, stateOf, threeElements } from '../support/visit.js';

const host = useHost();
const script = readFileSync('dist/descent-elements.js');
const loadScript = (page) => page.addScriptTag({ url: 'descent-elements.js' });

function onDisk(body) {
  const folder = folderWith({
    'index.html': documentWith(body),
    'descent-elements.js': script,
    'points.csv': '1,2\n3,4',
  });
  onTestFinished(() => remove(folder));
  return host.visit(pathToFileURL(join(folder, 'index.html')).href);
}

test('a page opened from disk', async () => {
  await expectWorking(await onDisk(threeElements));
});

test('on disk, where a browser reads no `src`, the figure names the file', async () => {
  const page = await onDisk('<fit-line src="points.csv"></fit-line>');
  expect((await stateOf(page.locator('fit-line'))).status).toBe('error');
  expect(await page.getByRole('alert').textContent()).toContain('points.csv');
});

test('the script on another origin, with no CORS and the wrong type, asks for nothing more', async () => {
  const other = await serve('dist', { headers: { 'content-type': 'text/plain' } });
  onTestFinished(() => other.close());
  const asked = [];
  const address = `${other.url}/descent-elements.js`;
  const page = await host.open(documentWith(threeElements, `<script src="${address}"></script>`), {
    prepare: (page) => page.on('request', (request) => asked.push(request.url())),
  });
  await expectWorking(page);

  host.server.pages['/points.csv'] = 'x,y\n1,2\n2,4';
  const line = page.locator('fit-line');
  await line.evaluate((it) =>
    Object.assign(it, { data: undefined, src: 'points.csv', model: 'w*x^2+b' }),
  );
  expect((await stateOf(line)).best.w).toBeCloseTo(2 / 3, 6);
  expect(asked).toEqual([`${host.server.url}/`, address, `${host.server.url}/points.csv`]);
});

test('a second load changes nothing', async () => {
  const page = await host.open(documentWith(threeElements, scriptTag + scriptTag));
  await expectWorking(page);
  const before = await stateOf(page.locator('fit-line'));
  const first = await page.evaluateHandle(() => globalThis.DescentElements);
  await loadScript(page);
  expect(await first.evaluate((api) => api === globalThis.DescentElements)).toBe(true);
  expect(await stateOf(page.locator('fit-line'))).toEqual(before);
});

test('beside an AMD loader, and an element that has the global’s name', async () => {
  const loader = `<script>define = () => { throw Error('Mismatched anonymous define') }; define.amd = {}</script>`;
  const body = `<h1 id="DescentElements">Figures</h1>${loader}${scriptTag}${threeElements}`;
  await expectWorking(await host.open(documentWith(body, '')));
});

test.each([
  ['after the markup', threeElements + scriptTag],
  ['pasted inline', `<script>${script}</script>${threeElements}`],
  ['deferred', scriptTag.replace('src', 'defer src') + threeElements],
  ['as a module', scriptTag.replace('src', 'type="module" src') + threeElements],
  ['with followers before their owner', scriptTag + threeElements.split('\n').reverse().join('')],
])('the script %s', async (_, body) => {
  await expectWorking(await host.open(documentWith(body, '')));
});

test('properties set before the script arrives count, and the markup is left as it was', async () => {
  const bare = threeElements.replace(/ (data|w|rate)="[^"]*"/g, '');
  const page = await host.open(documentWith(bare, ''));
  const markup = await page.innerHTML('body');
  await page.evaluate(() => {
    const data = new Proxy({ x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 5.5] }, {});
    Object.assign(document.querySelector('fit-line'), { data, w: '1' });
    document.querySelector('descent-player').rate = '0.05';
  });
  await loadScript(page);
  await expectWorking(page);
  expect(await page.innerHTML('body')).toBe(markup);
});

test('a page with no charset and no doctype', async () => {
  const page = await host.open(scriptTag + threeElements, {
    headers: { 'content-type': 'text/html' },
  });
  expect(await page.evaluate(() => document.characterSet)).not.toBe('UTF-8');
  await expectWorking(page);
  expect(await page.locator('fit-line .equation').textContent()).toMatch(/^ŷ = .*x − /);
});

test.each([0, 3000])(
  'a table whose download stalls after %i rows is only read whole',
  async (cut) => {
    const rows = Array.from({ length: 5000 }, (_, x) => `<tr><td>${x}<td>${2 * x + 1}</tr>`);
    rows.splice(cut, 0, '<script src="stall.js"></script>');
    const body = `<script>
      failures = [];
      addEventListener('problem-error', ({ detail }) => failures.push(detail));
    </script>
    <fit-line id="above" data="1,2 2,3"></fit-line>
    <fit-line id="long"><table><tr><th>x<th>y</tr>${rows.join('')}</table></fit-line>`;
    let stall;
    const stalled = new Promise((resolve) => (stall = resolve));
    const page = await host.open(documentWith(body), {
      waitUntil: 'commit',
      prepare: (page) => page.route('**/stall.js', stall),
    });
    await page.waitForFunction((cut) => document.querySelector('table')?.rows.length > cut, cut);
    const long = page.locator('#long');
    const early = await long.evaluateHandle((it) => ({ state: it.ready.then(() => it.state) }));
    // Time enough for a part of the table to have been read: another figure reads a file meanwhile.
    host.server.pages['/points.csv'] = 'x,y\n1,2\n2,4';
    await page
      .locator('#above')
      .evaluate((it) => Object.assign(it, { data: null, src: 'points.csv' }).ready);
    expect(await long.evaluate((it) => it.state.status)).toBe('loading');

    await (await stalled).fulfill({ contentType: 'text/javascript', body: '' });
    const { points, best } = await early.evaluate(({ state }) => state);
    expect(points.x).toHaveLength(5000);
    expect(best).toMatchObject({ w: expect.closeTo(2, 9), b: expect.closeTo(1, 9) });
    expect(await page.evaluate(() => globalThis.failures)).toEqual([]);
  },
);

test('a notebook that inserts the same output again, script and all', async () => {
  const page = await host.open(documentWith('<main></main>', ''));
  const runCell = (markup) =>
    page.evaluate((markup) => {
      const output = document.createRange().createContextualFragment(markup);
      const loaded = new Promise((done) => (output.querySelector('script').onload = done));
      document.querySelector('main').replaceChildren(output);
      return loaded;
    }, markup);
  await runCell(scriptTag + threeElements);
  await settled(page);
  await drag(page.locator('.shift-line'), 0, -40);
  await runCell(scriptTag + threeElements);
  await expectWorking(page);
});

test('inside another component’s shadow root', async () => {
  const body = `<div><template shadowrootmode="open">${threeElements}</template></div>`;
  await expectWorking(await host.open(documentWith(body)));
});

test('a child table is what a reader sees where scripts are stripped, and only there', async () => {
  const figure = '<fit-line><table><tr><td>1<td>20.25<tr><td>2<td>30.75</table></fit-line>';
  const stripped = await host.open(documentWith(figure, ''));
  expect(await stripped.getByText('20.25').isVisible()).toBe(true);
  await loadScript(stripped);
  expect((await stateOf(stripped.locator('fit-line'))).best.w).toBeCloseTo(10.5, 12);
  expect(await stripped.getByText('20.25').isVisible()).toBe(false);
});

const fitWithoutSimd = (page) =>
  page.evaluate(() =>
    window.DescentElements.createEngine({ backend: 'wasm' }).then(
      (engine) => [engine.backend, engine.problem({ x: [1, 2], y: [3, 5] }).best().w],
      ({ code, message }) => [code, message],
    ),
  );

test('the scalar WebAssembly is a file beside the script, fetched once and only when asked for', async () => {
  expect(script.includes(scalar)).toBe(false);
  const asked = [];
  const page = await host.open(
    documentWith(threeElements, '<script src="site/descent-elements.js"></script>'),
    {
      prepare: (page) =>
        page.on('request', (request) => asked.push(new URL(request.url()).pathname)),
    },
  );
  await expectWorking(page);
  const modules = () => asked.filter((path) => path.includes('wasm'));
  expect(modules()).toEqual([]);
  for (const fit of [await fitWithoutSimd(page), await fitWithoutSimd(page)])
    expect(fit).toEqual(['wasm', expect.closeTo(2, 12)]);
  expect(modules()).toEqual(['/site/descent-elements-wasm.js']);
});

test('without that file, asking for it gives an error that names it, and figures work', async () => {
  host.server.pages['/alone/descent-elements.js'] = script;
  const page = await host.open(
    documentWith(threeElements, '<script src="alone/descent-elements.js"></script>'),
  );
  expect(await fitWithoutSimd(page)).toEqual([
    'backend-unavailable',
    expect.stringContaining('descent-elements-wasm.js'),
  ]);
  await expectWorking(page);
});

test('figures off screen are laid out unasked, tell their state and fill in their values', async () => {
  const figure = (w) => `<fit-line w="${w}"></fit-line><descent-value of="loss">?</descent-value>`;
  const page = await host.open(
    documentWith(`<script>
        window.told = new Set();
        addEventListener('state-change', ({ detail }) => detail.status === 'ready' && told.add(detail.w));
      </script>
      <div style="height: 5000px"></div>${[1, 2, 3].map(figure).join('')}`),
  );
  const losses = [1, 2, 3].map((w) => String(housesLoss({ w, b: 0 })));
  await poll(() => page.locator('descent-value .number').allTextContents()).toEqual(losses);
  await poll(() => page.evaluate('[...told]')).toEqual([1, 2, 3]);
  expect(await page.locator('fit-line .shift-line').count()).toBe(3);
});

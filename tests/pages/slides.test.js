// What a lecturer does: download the deck, unpack it, and click through it from disk.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { phone } from '../support/finger.js';
import { poll, useHost } from '../support/host.js';
import { folderWith, remove } from '../support/project.js';

const host = useHost();
const folder = folderWith();
afterAll(() => remove(folder));

async function open(url) {
  const missing = [];
  const prepare = (page) => {
    page.on('requestfailed', (request) => missing.push(request.url()));
    page.on('response', (response) => response.status() >= 400 && missing.push(response.url()));
  };
  const viewport = { width: 1000, height: 730 };
  const page = await host.visit(url, { viewport, prepare, reducedMotion: 'reduce' });
  await page.locator('.reveal.ready').waitFor();
  await page.evaluate(() => window.Reveal.configure({ transition: 'none' }));
  return { page, missing };
}

/** Runs in the page: what is wrong with the figure on show. */
async function faultsOf(figure) {
  await figure.ready;
  const [slide, deck] = [figure.parentNode, figure.closest('.slides')];
  const values = [
    ...figure.querySelectorAll('descent-step')[figure.step].querySelectorAll('descent-value'),
  ];
  const numbers = values.map((value) =>
    [value, value.shadowRoot].map((it) => it.textContent.trim()),
  );
  return [
    ...(slide.offsetHeight > deck.offsetHeight ? [`${slide.offsetHeight} px tall`] : []),
    ...numbers.filter(([written, shown]) => written !== shown),
  ];
}

test('the deck works from disk: a clicker goes through every step, and back', async () => {
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync('dist/site/slides.zip')))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const { page, missing } = await open(pathToFileURL(join(folder, 'slides.html')).href);
  const figures = await page.locator('descent-figure').all();
  const stepOf = (figure) => poll(() => figure.evaluate(({ step }) => step));
  expect(figures.length).toBeGreaterThan(5);
  for (const [place, figure] of figures.entries()) {
    const count = await figure.locator('descent-step').count();
    for (let step = 0; step < count; step++) {
      await page.keyboard.press('PageDown');
      await figure.waitFor();
      await stepOf(figure).toBe(step);
      expect(await figure.evaluate(faultsOf), `figure ${place}, step ${step}`).toEqual([]);
    }
  }
  await page.keyboard.press('PageUp');
  await stepOf(figures.at(-1)).toBe(1);
  expect(await page.locator('.failure').count()).toBe(0);
  expect(missing).toEqual([]);
});

test('the site shows the same deck', async () => {
  const { page, missing } = await open(`${host.server.url}/site/slides.html#/1`);
  expect(await page.locator('.present descent-figure').evaluate(faultsOf)).toEqual([]);
  expect(missing).toEqual([]);
});

test('the deck is dark for a dark reader, and upright on a phone', async () => {
  const page = await host.visit(`${host.server.url}/site/slides.html#/1`, {
    ...phone,
    colorScheme: 'dark',
  });
  await page.locator('.present fit-line .figure.dark').waitFor();
  const { width, height } = await page.locator('.slides').boundingBox();
  expect(height).toBeGreaterThan(1.5 * width);
  await poll(() => page.locator('.present descent-figure').evaluate(faultsOf)).toEqual([]);
});

test('a finished run has its dot over the minimum, and a hollow start', async () => {
  const { page } = await open(`${host.server.url}/site/slides.html#/1`);
  const map = page.locator('#hills');
  await map.evaluate((it) =>
    window.Reveal.slide(window.Reveal.getIndices(it.closest('section')).h, 0, 0),
  );
  await poll(() => map.locator('.left .knob').count()).toBe(2);
  const marks = map.locator('path.best, path.head');
  await poll(() => marks.evaluateAll((all) => all.map((it) => it.matches('.head')))).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

// Every figure that the guides write out is drawn with no error.
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';

const figures = readdirSync('docs')
  .filter((name) => name.endsWith('.md'))
  .flatMap((name) =>
    [...readFileSync(`docs/${name}`, 'utf8').matchAll(/^```html\n([^]*?)^```/gm)]
      .map(([, markup], index) => ({ name, place: index + 1, markup }))
      .filter(({ markup }) => /<(fit-line|loss-surface|descent-(player|curve|task))/.test(markup)),
  );

/** The files that the examples name. */
const files = {
  '/houses.csv':
    'size,bedrooms,price\n2104,3,400\n1600,3,330\n2400,3,369\n1416,2,232\n3000,4,540\n1985,4,300',
  '/gistemp.csv': 'Year,Jan,J-D\n2020,1.18,1.01\n2021,0.81,0.85\n2022,0.91,0.89',
};

let server, browser, page;

beforeAll(async () => {
  server = await serve('dist', { pages: files });
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

test.each(figures)('example $place of $name', async ({ markup }) => {
  server.pages['/index.html'] =
    `<!doctype html><script src="descent-elements.js"></script>${markup}`;
  await page.goto(`${server.url}/index.html`);
  const statuses = await page.$$eval('body *', async (all) => {
    await Promise.all(all.map(({ ready }) => ready));
    return all.flatMap(({ state }) => (state ? (state.error?.message ?? state.status) : []));
  });
  expect([...new Set(statuses)]).toEqual(['ready']);
  expect(await page.locator('[part~=error]').allTextContents()).toEqual([]);
});

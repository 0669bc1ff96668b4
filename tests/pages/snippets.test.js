// What a blogger does: copy a snippet into an empty file, download the script beside it, and open it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { lessonIds } from '../support/lessons.js';
import { folderWith, remove } from '../support/project.js';
import { serve } from '../support/server.js';

const elements = 'fit-line, loss-surface, descent-player, descent-task';

let server, browser, folder, lessons, pasted;

beforeAll(async () => {
  server = await serve('dist');
  browser = await launchChromium();
  folder = folderWith();
  lessons = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  pasted = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  await lessons.goto(`${server.url}/site/`);
  await lessons.locator('summary').first().click();
  const [download] = await Promise.all([
    lessons.waitForEvent('download'),
    lessons.getByRole('link', { name: 'download descent-elements.js' }).click(),
  ]);
  await download.saveAs(join(folder, download.suggestedFilename()));
});

afterAll(async () => {
  await browser?.close();
  server?.close();
  remove(folder);
});

const statesIn = (root) =>
  root.locator(elements).evaluateAll(async (all) => {
    await Promise.all(all.map((element) => element.ready));
    return all.map(({ state }) => [
      state.error?.message ?? state.status,
      state.w,
      state.b,
      state.best,
      state.points,
    ]);
  });

/** Saves the text as it is, opens it from disk, and gives each element's state and height. */
async function openFromDisk(text) {
  const file = join(folder, 'post.html');
  writeFileSync(file, text);
  await pasted.goto(pathToFileURL(file).href);
  const states = await statesIn(pasted);
  const heights = await pasted
    .locator(elements)
    .evaluateAll((all) => all.map((element) => element.offsetHeight));
  return { states, heights };
}

async function expectWhole(snippet) {
  const copied = await openFromDisk(snippet);
  expect([...new Set(copied.states.map(([status]) => status))]).toEqual(['ready']);
  // With no doctype the page is in quirks mode, which must stretch nothing.
  const { heights } = await openFromDisk(`<!doctype html>${snippet}`);
  expect(copied.heights).toEqual(heights.map((height) => expect.closeTo(height, -1)));
  return copied.states;
}

test.each(lessonIds)('the HTML of %s, as copied, gives the same figure from disk', async (id) => {
  const figure = lessons.locator(`figure#${id}`);
  await figure.locator('details').evaluate((details) => (details.open = true));
  await figure.getByRole('button', { name: 'Copy' }).click();
  await figure.getByText('Copied.').waitFor();
  const snippet = await lessons.evaluate(() => navigator.clipboard.readText());
  expect(snippet).toMatch(/^\p{ASCII}+$/u);
  expect(await expectWhole(snippet)).toEqual(await statesIn(figure));
});

test.each(['README.md', 'docs/embedding.md'])(
  'the first snippet of %s works from disk',
  async (file) => {
    const [, snippet] = /^```html\n([^]*?)^```/m.exec(readFileSync(file, 'utf8'));
    expect(await expectWhole(snippet)).toHaveLength(3);
  },
);

// What a blogger does: copy a snippet into an empty file, download the script beside it, and open it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { lessonFigures } from '../support/lessons.js';
import { folderWith, remove } from '../support/project.js';
import { elements } from '../support/reader.js';
import { serve } from '../support/server.js';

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
      state.parameters,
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
  expect(await pasted.locator('.failure').allTextContents()).toEqual([]);
  // With no doctype the page is in quirks mode, which must stretch nothing.
  const { heights } = await openFromDisk(`<!doctype html>${snippet}`);
  expect(copied.heights).toEqual(heights.map((height) => expect.closeTo(height, -1)));
  return copied.states;
}

test.each(lessonFigures)(
  'the HTML of $id, as copied, gives the same figure from disk',
  async ({ id, page }) => {
    if (!lessons.url().endsWith(page)) await lessons.goto(`${server.url}/site/${page}`);
    const figure = lessons.locator(`#${id}`);
    const states = await statesIn(figure);
    const panel = lessons.locator(`#${id} + details`);
    await panel.evaluate((details) => (details.open = true));
    await panel.getByRole('button', { name: 'Copy' }).click();
    await panel.getByText('Copied.').waitFor();
    const snippet = await lessons.evaluate(() => navigator.clipboard.readText());
    expect(snippet).toMatch(/^\p{ASCII}+$/u);
    expect(await expectWhole(snippet)).toEqual(states);
  },
);

test.each(['README.md', 'docs/embedding.md'])(
  'the first snippet of %s works from disk',
  async (file) => {
    const [, snippet] = /^```html\n([^]*?)^```/m.exec(readFileSync(file, 'utf8'));
    expect(await expectWhole(snippet)).toHaveLength(3);
  },
);

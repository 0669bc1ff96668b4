import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { lessonFigures, lessonIds, lessonPages } from '../support/lessons.js';
import { elements, readerOf } from '../support/reader.js';
import { serve } from '../support/server.js';
import gallery from './lessons/gallery.js';
import lesson1 from './lessons/lesson-1.js';
import lesson2 from './lessons/lesson-2.js';
import lesson3 from './lessons/lesson-3.js';

const checks = { ...lesson1, ...lesson2, ...lesson3, ...gallery };

/** The digits that may be written out: they are inputs or names, and describe nothing that moves. */
const fixedNumbers = /Lesson \d|size of (2\.5|5) gives|size 5,|house to 5\.5|1,250 square feet/g;

let server, browser;

beforeAll(async () => {
  server = await serve('dist');
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

test('every figure has a check', () => expect(lessonIds).toEqual(Object.keys(checks)));

describe.each(lessonPages)('%s', (name) => {
  const ids = lessonFigures.filter((figure) => figure.page === name).map(({ id }) => id);
  const complaints = [];
  let page;
  const figure = (id) => readerOf(page.locator(`descent-figure#${id}`));

  async function open(viewport = { width: 1200, height: 900 }) {
    await page?.close();
    page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    await page.goto(`${server.url}/site/${name}`);
  }

  /** A figure is drawn only once it has come into view. */
  async function readThrough() {
    for (const id of ids) await figure(id).seen();
    await page.evaluate(() => scrollTo(0, 0));
  }

  beforeAll(() => open());
  afterAll(() => page.close());

  test('has no accessibility faults, light or dark', async () => {
    await readThrough();
    await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      await page.waitForFunction(
        ([dark, tags]) =>
          [...document.querySelectorAll(`:is(${tags}):not([hidden])`)].every(
            (element) => !!element.shadowRoot.querySelector('.dark') === dark,
          ),
        [colorScheme === 'dark', elements],
      );
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].failureSummary}`)).toEqual([]);
    }
  });

  test('links only to what exists, and lists its sections', async () => {
    const targets = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
    for (const href of new Set(targets)) expect((await fetch(href)).status, href).toBe(200);
    if (name === 'index.html') return;
    const listed = await page
      .locator('.contents a')
      .evaluateAll((all) => all.map((link) => [link.hash, link.textContent]));
    const sections = await page
      .locator('h2')
      .evaluateAll((all) => all.map((heading) => [`#${heading.id}`, heading.textContent]));
    expect(listed).toEqual(sections);
  });

  test('writes no number of a figure as plain text', async () => {
    const prose = await page.evaluate(() => {
      const { body } = new DOMParser().parseFromString(document.body.innerHTML, 'text/html');
      for (const part of body.querySelectorAll('descent-value, details, cite, .formula'))
        part.remove();
      return body.querySelector('main').textContent.replace(/\s+/g, ' ');
    });
    expect(prose.replace(fixedNumbers, '').match(/.{0,20}\d.{0,20}/g)).toBeNull();
  });

  test('reads the same numbers without scripts', async () => {
    const differences = await page.evaluate(async () => {
      const found = [];
      for (const value of document.querySelectorAll('descent-value')) {
        const [figure, step] = ['descent-figure', 'descent-step'].map((tag) => value.closest(tag));
        if (figure)
          figure.step = Math.max([...figure.querySelectorAll('descent-step')].indexOf(step), 0);
        await figure?.ready;
        await value.ready;
        const [written, shown] = [value, value.shadowRoot].map((it) => it.textContent.trim());
        if (written !== shown) found.push(`${figure?.id}: ${value.of} is ${shown}, not ${written}`);
      }
      for (const figure of document.querySelectorAll('descent-figure')) figure.step = 0;
      return found;
    });
    expect(differences).toEqual([]);
  });

  test('is of a length that can be read, and tabbed through', async () => {
    const height = await page.evaluate(() => document.body.offsetHeight);
    // The benchmark's link is the last stop before the article.
    await page.getByRole('link', { name: 'Benchmark' }).focus();
    let presses = 0;
    do await page.keyboard.press('Tab');
    while (
      ++presses < 500 &&
      (await page.evaluate(() => !!document.activeElement.closest('main')))
    );
    expect(height).toBeLessThan(17_000);
    expect(presses).toBeLessThan(160);
  });

  describe('each figure', () => {
    beforeAll(() => open());

    test.each(ids)('%s shows its numbers', async (id) => {
      await checks[id](figure(id));
      expect(await figure(id).seen()).not.toMatch(/NaN|Infinity|undefined/);
      expect(await figure(id).root.locator('.failure').count()).toBe(0);
      expect(complaints).toEqual([]);
    });
  });

  test('is no wider than a phone', async () => {
    await open({ width: 332, height: 700 });
    await readThrough();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(332);
  });
});

test('the site styles none of the elements', () => {
  for (const file of ['demo/site.css', 'demo/lessons/article.css'])
    expect(readFileSync(file, 'utf8')).not.toMatch(/descent-|fit-line|loss-surface/);
});

test('every page has the same navigation', () => {
  const menus = [...lessonPages, 'builder.html', 'benchmark.html'].map((name) => {
    const [menu] = /<nav aria-label="Site">[^]*?<\/nav>/.exec(readFileSync(`demo/${name}`, 'utf8'));
    expect(menu).toContain(`"${name}" aria-current="page"`);
    return menu.replace(/\s|aria-current="page"/g, '');
  });
  expect(new Set(menus).size).toBe(1);
});

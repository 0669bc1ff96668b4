import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';

const elements = 'fit-line, loss-surface, descent-player, descent-task';

let server;
let browser;
let page;
const complaints = [];

beforeAll(async () => {
  server = await serve('dist');
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(`${server.url}/site/`);
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

/** What a reader can do with one figure. */
function figure(id) {
  const root = page.locator(`figure#${id}`);
  const ready = () =>
    root.locator(elements).evaluateAll((all) => Promise.all(all.map((one) => one.ready)));
  return {
    root,
    /** The words and numbers in the figure's elements, its caption left out. */
    async seen() {
      await root.scrollIntoViewIfNeeded();
      await ready();
      const parts = await root.locator(elements).evaluateAll((all) =>
        all.flatMap((element) => {
          const walker = document.createTreeWalker(element.shadowRoot, NodeFilter.SHOW_TEXT);
          const texts = [];
          while (walker.nextNode()) texts.push(walker.currentNode);
          return texts.map(
            (node, i) => (node.parentNode === texts[i - 1]?.parentNode ? '' : ' ') + node.data,
          );
        }),
      );
      return parts.join('').replace(/\s+/g, ' ');
    },
    async shows(...wanted) {
      const seen = await this.seen();
      for (const words of wanted) expect(seen).toContain(words);
    },
    /** Types w and b into the fields of the figure's nth element. */
    async setLine(w, b, nth = 0) {
      const element = root.locator(elements).nth(nth);
      await this.seen();
      if (!(await element.locator('.field.w').count()))
        await element.locator('button.values').click();
      for (const [name, value] of Object.entries({ w, b })) {
        if (value === undefined) continue;
        await element.locator(`.field.${name}`).fill(String(value));
        await page.keyboard.press('Enter');
        await ready();
      }
    },
    async toEnd() {
      await this.seen();
      await root.locator('.scrubber').first().press('End');
    },
    async answer(nth, typed) {
      const task = root.locator('descent-task').nth(nth);
      await this.seen();
      if (typed) await task.getByRole('textbox').fill(typed);
      await task.getByRole('button', { name: 'Check' }).click();
      await ready();
      return task.evaluate((element) => element.passed);
    },
    best: (nth = 0) =>
      root
        .locator(elements)
        .nth(nth)
        .evaluate((element) => element.state.best),
  };
}

const near = (values, digits = 5) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, digits)]),
  );

const checks = {
  async 'first-look'(it) {
    await it.shows('ŷ = −0.100x + 2.500', 'Converged');
    for (const part of ['fit-line', 'loss-surface', '.play']) {
      const box = await it.root.locator(part).boundingBox();
      expect(box.y + box.height).toBeLessThan(900);
    }
  },
  async 'two-dials'(it) {
    await it.shows('ŷ = 1.000x + 0.000', 'slope w', 'intercept b');
  },
  async squares(it) {
    await it.shows(
      '1 1.5 1 −0.5 0.25 2 3.5 2 −1.5 2.25 3 3.5 3 −0.5 0.25 4 5.5 4 −1.5 2.25',
      '/ 4 = 1.25',
    );
    await it.setLine(1, 1);
    await it.shows('/ 4 = 0.25');
    await it.setLine(1.5, 0);
    await it.shows('/ 4 = 0.375');
  },
  async 'slope-only'(it) {
    expect(await it.best(1)).toMatchObject(near({ w: 41 / 30, b: 0 }));
    expect(await it.best(3)).toMatchObject(near({ w: 1.2, b: 0.5 }));
    await it.setLine('41/30');
    await it.setLine(1.2, undefined, 2);
    await it.shows('1.367x + 0.000 L = 0.24167', '1.200x + 0.500 L = 0.2 ');
  },
  async 'marked-lines'(it) {
    await it.shows(' A ', ' B ', ' C ', ' D ');
    for (const [w, b] of [
      [2, -1.5],
      [0.4, 2.5],
    ]) {
      await it.setLine(w, b);
      await it.shows('L = 1 ');
    }
  },
  'point-and-line': (it) => it.shows('L = 7.5w² + 5wb + b² − 20.5w − 7b + 14.25'),
  async bowl(it) {
    await it.shows('best', '3-D');
    expect(await it.best(1)).toMatchObject(near({ w: 1.2, b: 0.5, loss: 0.2 }));
  },
  async convex(it) {
    await it.shows('L = 1.65');
    expect(await it.root.locator('.chord').count()).toBeGreaterThan(0);
  },
  async 'valley-floor'(it) {
    await it.shows('means', 'valley floor', 'L = 0.25');
    await it.setLine(1.4, 0);
    await it.shows('L = 0.25');
  },
  'one-dial-at-a-time': (it) =>
    it.shows('2 1.36667 0.0833333 0.416667 0 0.234722', '4 1.33889 0.152778 0.347222 0 0.224113'),
  'balanced-errors': (it) => it.shows('Σe = 0 Σe·x = 0'),
  async prediction(it) {
    await it.shows('gives ŷ = 3.5', 'gives ŷ = 6.5');
    expect((await it.seen()).match(/outside the data/g)).toHaveLength(1);
  },
  async 'no-single-bottom'(it) {
    await it.shows('L = 0.66667', 'all best');
    await it.setLine(0, 4);
    await it.shows('L = 0.66667');
    expect((await it.best()).unique).toBe(false);
  },
  async 'typing-error'(it) {
    await it.shows('2.400x − 1.50', 'gives ŷ = 4.5');
    expect(await it.best()).toMatchObject(near({ w: 2.4, b: -1.5 }));
  },
  async 'outlier-lab'(it) {
    const slopes = (await it.seen()).match(/(?<=ŷ = )[\d.]+/g).map((slope) => (+slope).toFixed(2));
    expect(slopes).toEqual(['1.79', '1.26', '1.27']);
  },
  logistic: (it) => it.shows('ŷ = σ(1.000x − 1.000)', 'best'),
  async 'fit-by-hand'(it) {
    expect(await it.answer(0)).toBe(false);
    await it.setLine(0.5, 1);
    await it.shows('L = 0.5 ');
    expect([await it.answer(0), await it.answer(1, '1/2')]).toEqual([true, true]);
  },
  async 'loss-by-hand'(it) {
    expect(await it.seen()).not.toContain('L = 0.25');
    expect(await it.answer(0, '0,25')).toBe(true);
    await it.root.getByRole('radio', { name: 'Their loss' }).check();
    expect(await it.answer(1)).toBe(true);
  },
  async 'cost-curve'(it) {
    await it.shows('J = 0.58333');
    await it.setLine(0);
    await it.shows('J = 2.3333');
    await it.setLine(1);
    await it.shows('J = 0 ');
  },
  tangent: (it) => it.shows('θ₁ ← θ₁ − α·∂J/∂θ₁ = 1 − 0.05 × (−2.75) = 1.1375'),
  'shrinking-steps': (it) => it.shows('Converged in', 'a step changes nothing'),
  simultaneous: (it) => it.shows('1 0.35 1.025', '2 0.40875 1.19375', '1 0.35 0.9375'),
  'three-rates': (it) =>
    it.shows('Not there by step 600', 'Converged', 'above 0.239512', 'zigzags 0.12 diverges 0.24'),
  'town-bowl': (it) => it.shows('θ₀ = 900', 'θ₁ = −0.1000', 'best'),
  async 'town-descent'(it) {
    await it.shows('h(x) = 900.0 − 0.1000x', 'crawling');
    await it.root.getByRole('button', { name: 'Standardize x' }).click();
    await it.toEnd();
    const { w, b } = await it.best();
    expect(+(await it.seen()).match(/gives h = ([\d.]+\d)/)[1]).toBeCloseTo(w * 1250 + b, 0);
  },
  async stochastic(it) {
    await it.shows('stochastic', 'batch', 'only some points');
    expect(await it.root.locator('fit-line .batch').getAttribute('d')).toMatch(/^M[^M]+$/);
  },
  async 'two-valleys'(it) {
    await it.toEnd();
    const ends = [...(await it.seen()).matchAll(/[AB] θ₀ = (\S+) θ₁ = (\S+)/g)];
    const values = ends.flatMap((match) => match.slice(1).map((text) => +text.replace('−', '-')));
    expect(values).toEqual(
      [0.48007, 0.96015, -0.51779, -1.03558].map((value) => expect.closeTo(value, 3)),
    );
  },
  async race(it) {
    await it.toEnd();
    await it.shows('batch', 'momentum', 'Adam');
    expect(+(await it.seen()).match(/Newton w = (\S+)/)[1]).toBeCloseTo(1, 3);
  },
  async 'step-by-hand'(it) {
    expect([await it.answer(0, '1.025'), await it.answer(0, '0.5125')]).toEqual([false, true]);
  },
  async 'find-a-rate'(it) {
    expect([await it.answer(0, '0.3'), await it.answer(0, '0.2')]).toEqual([false, true]);
  },
  async anscombe(it) {
    expect((await it.seen()).match(/L = 1\.2[45]/g)).toHaveLength(4);
    for (const nth of [0, 1, 2, 3])
      expect(await it.best(nth)).toMatchObject(near({ w: 0.5, b: 3 }, 2));
  },
  async penguins(it) {
    await it.shows('Body Mass (g)', '2 rows', 'Converged');
    expect(await it.best()).toMatchObject(near({ w: 49.68557 }));
  },
  co2: (it) => it.shows('1960', '2020', 'CO₂'),
  async 'own-data'(it) {
    await it.seen();
    const buffer = Buffer.from('Größe;Gewicht\r\n1,5;50\r\n1,7;70\r\n1,9;90\r\n', 'latin1');
    await it.root
      .locator('[type=file]')
      .setInputFiles({ name: 'mine.csv', mimeType: 'text/csv', buffer });
    await it.root.getByRole('button', { name: 'Use 3 points' }).click();
    await it.shows('Größe', 'Gewicht');
    expect(await it.best()).toMatchObject(near({ w: 100, b: -100 }));
  },
};

test('every figure has a check', async () => {
  const ids = await page.locator('figure').evaluateAll((all) => all.map(({ id }) => id));
  expect(ids).toEqual(Object.keys(checks));
});

test('the page has no accessibility faults, light or dark', async () => {
  for (const id of Object.keys(checks)) await figure(id).seen();
  await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => scrollTo(0, 0));
    await page.waitForFunction(
      ([dark, tags]) =>
        [...document.querySelectorAll(tags)].every(
          (element) => !!element.shadowRoot.querySelector('.dark') === dark,
        ),
      [colorScheme === 'dark', elements],
    );
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].failureSummary}`)).toEqual([]);
  }
});

test.each(Object.keys(checks))('%s shows its numbers', async (id) => {
  await checks[id](figure(id));
  expect(await figure(id).seen()).not.toMatch(/NaN|Infinity|undefined/);
  expect(await figure(id).root.locator('.failure').count()).toBe(0);
  expect(complaints).toEqual([]);
});

test('each figure’s HTML works when pasted into an empty page', async () => {
  const snippets = await page.locator('figcaption code').allTextContents();
  expect(snippets).toHaveLength(Object.keys(checks).length);
  const pasted = await browser.newPage();
  for (const snippet of snippets) {
    server.pages['/site/pasted.html'] = `<!doctype html>${snippet}`;
    await pasted.goto(`${server.url}/site/pasted.html`);
    const states = await pasted
      .locator(elements)
      .evaluateAll((all) =>
        Promise.all(
          all.map((one) => one.ready.then(() => one.state.error?.message ?? one.state.status)),
        ),
      );
    expect([...new Set(states)]).toEqual(['ready']);
  }
});

test('nothing is wider than a phone', async () => {
  await page.setViewportSize({ width: 332, height: 700 });
  for (const id of Object.keys(checks)) await figure(id).seen();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(332);
});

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
    /** The nth element's `state` and `run`, with their columns as lists. */
    async state(nth = 0) {
      await this.seen();
      const json = await root
        .locator(elements)
        .nth(nth)
        .evaluate(({ state, run }) =>
          JSON.stringify({ ...state, run }, (_, value) =>
            ArrayBuffer.isView(value) ? [...value] : value,
          ),
        );
      return JSON.parse(json);
    },
    async set(properties, nth = 0) {
      await root
        .locator(elements)
        .nth(nth)
        .evaluate((element, values) => void Object.assign(element, values), properties);
      await ready();
    },
    /** The prose says this, just above the figure or in its caption. */
    async says(...claims) {
      const prose = await root.evaluate(
        (figure) =>
          figure.previousElementSibling.textContent +
          figure.querySelector('figcaption p').textContent,
      );
      for (const claim of claims) expect(prose.replace(/\s+/g, ' ')).toContain(claim);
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

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const errorsOf = ({ w, b }, { x, y }) => x.map((value, index) => w * value + b - y[index]);
const movesOf = (values) => values.slice(1).map((value, index) => value - values[index]);
const reversals = (values) =>
  movesOf(values).filter((move, i, all) => move * all[i + 1] < 0).length;

/** The textbook's least squares. */
function leastSquares({ x, y }) {
  const [meanX, meanY] = [mean(x), mean(y)];
  const w =
    mean(x.map((value, i) => (value - meanX) * (y[i] - meanY))) /
    mean(x.map((value) => (value - meanX) ** 2));
  return { w, b: meanY - w * meanX };
}

const checks = {
  async 'first-look'(it) {
    await it.shows('ŷ = −0.100x + 2.500', 'It will converge');
    for (const part of ['fit-line', 'loss-surface', '.play']) {
      const box = await it.root.locator(part).boundingBox();
      expect(box.y + box.height).toBeLessThan(900);
    }
  },
  async 'two-dials'(it) {
    await it.shows('ŷ = 1.000x + 0.000', 'slope w', 'intercept b');
    const state = await it.state();
    await it.says('−0.5, −1.5, −0.5 and −1.5');
    expect(errorsOf(state, state.points)).toEqual([-0.5, -1.5, -0.5, -1.5]);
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
    await it.shows('best: w = 1.2, b = 0.5, L = 0.2', '3-D');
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
  async 'one-dial-at-a-time'(it) {
    await it.shows(
      '2 1.36667 0.0833333 0.416667 0 0.234722',
      '4 1.33889 0.152778 0.347222 0 0.224113',
    );
    await it.says('closes just a sixth');
    const { run } = await it.state(1);
    const left = (step) => Math.hypot(run.w[step] - 1.2, run.b[step] - 0.5);
    for (const step of [2, 4, 20]) expect(left(step + 2) / left(step)).toBeCloseTo(5 / 6, 9);
  },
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
    await it.set({ data: '2,3 2,4 3,5' });
    expect((await it.best()).unique).toBe(true);
  },
  async 'typing-error'(it) {
    await it.says('from 1.2 to 2.4', 'at 4.5 instead of 3.5', 'third house now has the largest');
    await it.shows('2.400x − 1.50', 'gives ŷ = 4.5', 'without the slip');
    const { best, points } = await it.state();
    const sizes = errorsOf(best, points).map(Math.abs);
    expect(sizes.indexOf(Math.max(...sizes))).toBe(2);
    await it.set({ data: '1,1.5 2,3.5 3,3.5 4,5.5' });
    await it.shows('1.200x + 0.50', 'gives ŷ = 3.5');
  },
  async 'outlier-lab'(it) {
    const slopes = (await it.seen()).match(/(?<=ŷ = )[\d.]+/g).map((slope) => (+slope).toFixed(2));
    expect(slopes).toEqual(['1.79', '1.26', '1.27']);
    const { points, w, b } = await it.state();
    await it.says('the slope would be 1.21', 'even Huber follows');
    expect(leastSquares({ ...points, y: points.y.with(8, 11.2) })).toEqual(near({ w, b }, 2));
    await it.set({ preset: 'houses-typo' });
    expect((await it.best(4)).w).toBeCloseTo(18 / 7, 6);
  },
  async logistic(it) {
    await it.shows('ŷ = σ(1.000x − 1.000)', 'best: w = ');
    await it.set({ data: '1,0 2,0 3,1 4,1' });
    await it.shows('No curve is best');
  },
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
  async 'shrinking-steps'(it) {
    await it.shows('It will converge in', 'a step changes nothing');
    const moves = movesOf((await it.state(1)).run.w).map(Math.abs);
    expect(moves.length).toBeGreaterThan(5);
    expect(movesOf(moves).every((change) => change < 0)).toBe(true);
  },
  simultaneous: (it) => it.shows('1 0.35 1.025', '2 0.40875 1.19375', '1 0.35 0.9375'),
  async 'three-rates'(it) {
    await it.shows(
      'Not there by step 600',
      'Converged',
      'above 0.239512',
      'zigzags 0.12 diverges 0.24',
    );
    await it.says('zigzag above a rate of 0.1198', 'the jumps grow without end');
    const runAt = async (rate) => {
      await it.set({ rate, steps: 12 }, 3);
      return (await it.state(3)).run;
    };
    // The bowl's steep direction lies nearly along w.
    expect(reversals((await runAt(0.119)).w)).toBe(0);
    expect(reversals((await runAt(0.16)).w)).toBeGreaterThan(1);
    const jumps = movesOf((await runAt(0.2401)).w).map(Math.abs);
    expect(jumps.at(-1)).toBeGreaterThan(jumps.at(-3));
  },
  async 'town-bowl'(it) {
    await it.shows('θ₀ = 900', 'θ₁ = −0.1000', 'best');
    await it.says('47 houses', 'about 2,000 times');
    const { x } = (await it.state()).points;
    expect([x.length, Math.round(mean(x) / 500) * 500]).toEqual([47, 2000]);
  },
  async 'town-descent'(it) {
    await it.shows('h(x) = 900.0 − 0.1000x', 'crawl along a long, narrow valley');
    await it.says('away from its best value', 'the intercept has hardly moved', 'cost less');
    const { run, best } = await it.state(2);
    expect(best.w).toBeGreaterThan(0);
    expect(run.w[10]).toBeLessThan(run.w[0]);
    expect(run.w[10]).toBeCloseTo(run.w.at(-1), 2);
    expect(run.b.at(-1) / run.b[0]).toBeCloseTo(1, 2);
    await it.root.getByRole('button', { name: 'Standardize x' }).click();
    await it.toEnd();
    const { w, b } = await it.best();
    expect(+(await it.seen()).match(/gives h = ([\d.]+\d)/)[1]).toBeCloseTo(w * 1250 + b, 0);
    expect({ w, b }).toEqual(near({ w: best.w, b: best.b }));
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
    await it.says('need not be the lowest, or even the nearest');
    const [a, b] = [(await it.state(1)).run, (await it.state(2)).run];
    const fromB = (run) => Math.hypot(run.w.at(-1) - b.w[0], run.b.at(-1) - b.b[0]);
    expect(a.loss.at(-1)).toBeGreaterThan(b.loss.at(-1));
    expect(fromB(b)).toBeGreaterThan(fromB(a));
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
    // The published fit of the first set.
    expect(await it.best()).toMatchObject(near({ w: 0.5001, b: 3.0001 }, 4));
    expect((await it.state()).points.y).toContain(4.82);
  },
  async penguins(it) {
    await it.shows('Body Mass (g)', '2 rows', 'It will converge');
    expect(await it.best()).toMatchObject(near({ w: 49.68557 }));
  },
  async co2(it) {
    await it.shows('1960', '2020', 'CO₂');
    await it.says('above it at both ends and below it in the middle');
    const { points } = await it.state();
    const line = leastSquares(points);
    await it.shows(`ŷ = ${line.w.toFixed(6)}x + ${line.b.toFixed(1)}`);
    expect(await it.root.locator('path.line').count()).toBe(0);
    const errors = errorsOf(line, points);
    const decades = [0, (errors.length - 120) >> 1, errors.length - 120];
    expect(decades.map((from) => Math.sign(mean(errors.slice(from, from + 120))))).toEqual([
      -1, 1, -1,
    ]);
  },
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

test('nothing is wider than a phone', async () => {
  await page.setViewportSize({ width: 332, height: 700 });
  for (const id of Object.keys(checks)) await figure(id).seen();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(332);
});

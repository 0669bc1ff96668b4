// Follows docs/extending.md to the letter, in a copy of the checkout.
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { checkout, folderWith, remove, run, write } from '../support/project.js';
import { coloursIn } from '../support/visit.js';

let folder, browser, page;

/** Each code block is a new file, or lines to add after its first. Its file is the last one named before it. */
function follow(manual) {
  let file;
  for (const [, named, kind, code] of manual.matchAll(/`([\w/-]+\.ts)`|^```(\w+)\n([^]*?)^```/gm)) {
    if (named) file = named;
    else if (kind === 'ts') write(folder, { [file]: code });
    else {
      const [anchor, ...added] = code.split('\n').map((line) => line.slice(1));
      const text = readFileSync(join(folder, file), 'utf8');
      expect(text, file).toContain(`${anchor.trim()}\n`);
      write(folder, {
        [file]: text.replace(`${anchor.trim()}\n`, (line) => line + added.join('\n')),
      });
    }
  }
}

beforeAll(async () => {
  folder = folderWith();
  const sources = [
    'assembly',
    'components',
    'demo',
    'asconfig.json',
    'package.json',
    'tsconfig.json',
    'vite.config.js',
  ];
  const filter = (path) => !/node_modules|\.angular/.test(path.slice(checkout.length));
  for (const name of sources)
    cpSync(join(checkout, name), join(folder, name), { recursive: true, filter });
  symlinkSync(join(checkout, 'node_modules'), join(folder, 'node_modules'));
  follow(readFileSync(join(checkout, 'docs/extending.md'), 'utf8'));
  for (const script of ['build:core', 'build:script', 'typecheck'])
    await run(folder, 'npm', 'run', script);
  browser = await launchChromium();
  page = await browser.newPage();
  await page.setContent('<!doctype html><html lang="en">');
  await page.addScriptTag({ path: join(folder, 'dist/descent-elements.js') });
});

afterAll(async () => {
  await browser?.close();
  remove(folder);
});

test('the added loss is fitted, painted and written out, on 5,000 points', async () => {
  const x = Array.from({ length: 5000 }, (_, i) => i / 500);
  const y = x.map((at, i) => 2 * at + 1 + 4 * Math.sin(i * i));
  const best = await page.evaluate(
    async (data) => {
      document.body.innerHTML = '<loss-surface loss="smooth" show="+formula"></loss-surface>';
      const surface = Object.assign(document.body.firstChild, { data });
      await surface.ready;
      return surface.state.best;
    },
    { x, y },
  );
  const lossAt = (w, b) =>
    x.reduce((sum, at, i) => sum + Math.hypot(1, w * at + b - y[i]) - 1, 0) / x.length;
  expect(best.loss).toBeCloseTo(lossAt(best.w, best.b), 11);
  for (const [dw, db] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])
    expect(lossAt(best.w + 1e-4 * dw, best.b + 1e-4 * db)).toBeGreaterThan(best.loss);
  expect(await coloursIn(page.locator('loss-surface'))).toBeGreaterThan(50);
  expect(await page.locator('[part=formula]').textContent()).toContain('√(1 + (wx + b − y)²) − 1');
});

test('the added loss serves a formula and a polynomial too', async () => {
  const losses = await page.evaluate(async () => {
    const engine = await window.DescentElements.createEngine();
    const points = { x: [1, 2, 3, 4], y: [1.5, 3.5, 3.5, 9.5], loss: 'smooth' };
    const forms = [{}, { model: 'w*x+b' }, { model: 'polynomial', degree: 3 }];
    return forms.map((form) => engine.problem({ ...points, ...form }).best().loss);
  });
  expect(losses[1]).toBeCloseTo(losses[0], 11);
  expect(losses[2]).toBe(0);
});

test('the added optimizer plays, with a step table', async () => {
  const { w, b } = await page.evaluate(async () => {
    document.body.innerHTML =
      '<descent-player optimizer="signum" rate="0.1" steps="2" show="+table"></descent-player>';
    await document.body.firstChild.ready;
    const { w, b } = document.body.firstChild.run;
    return { w: [...w], b: [...b] };
  });
  expect([w, b]).toEqual([
    [0, 0.1, 0.2],
    [0, 0.1, 0.2],
  ]);
  expect(await page.locator('[part=update]').textContent()).toContain('w ← 0 + 0.1 = 0.1');
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stroke } from '../support/finger.js';
import { documentWith, poll, scriptTag, settled, useHost } from '../support/host.js';
import { centreOf, coloursIn, stateOf } from '../support/visit.js';

const host = useHost();

const slide = `<div style="display: grid; grid-template-columns: 400px 400px; font-size: 14px">
  <fit-line id="houses" w="1" b="0" show="+sliders" editable></fit-line>
  <loss-surface for="houses"></loss-surface>
  <descent-player for="houses" rate="0.05" show="+optimizer"></descent-player>
  <descent-task for="houses" ask="best-w">What is the best slope?</descent-task></div>`;

/** A reveal.js deck of three slides, open at the middle one. */
async function open(options) {
  for (const file of ['reveal.js', 'reveal.css'])
    host.server.pages[`/${file}`] = readFileSync(`node_modules/reveal.js/dist/${file}`);
  const page = await host.open(
    documentWith(
      `<div class="reveal"><div class="slides">
        <section>Before</section><section>${slide}</section><section>After</section></div></div>`,
      `<link rel="stylesheet" href="reveal.css"><script src="reveal.js"></script>${scriptTag}`,
    ),
    { viewport: { width: 1000, height: 730 }, ...options },
  );
  await page.evaluate(async () => {
    await window.Reveal.initialize({ transition: 'none' });
    window.Reveal.slide(1);
    window.heard = [];
    for (const type of ['keydown', 'keypress', 'keyup'])
      document.addEventListener(
        type,
        ({ key }) => /Shift|Control/.test(key) || window.heard.push(key),
      );
  });
  await settled(page);
  const deck = () =>
    page.evaluate(() => ({ slide: window.Reveal.getIndices().h, black: window.Reveal.isPaused() }));
  return { page, deck };
}

test('the keys that a figure uses, or that are typed in it, do not reach the deck', async () => {
  const { page, deck } = await open();
  const press = async (selector, ...keys) => {
    await page.locator(selector).first().focus();
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  };
  const [line, player] = [page.locator('fit-line'), page.locator('descent-player')];

  await press('.field.w', 'Control+a', ...'0.75', 'ArrowLeft', 'Home', 'End', 'Enter', 'Escape');
  expect(await stateOf(line)).toMatchObject({ w: 0.75 });
  await press('descent-task .field', ...'n b/f?', 'Control+a', ...'1.2', 'Enter');
  expect(await page.locator('descent-task').evaluate((it) => it.passed)).toBe(true);
  await press('.shift-line', 'ArrowRight', 'ArrowUp');
  expect((await stateOf(line)).b).toBeCloseTo(0.2);
  await press('.point-0', 'PageDown', 'Delete', 'Control+z');
  await press('loss-surface .handle', 'ArrowLeft');
  await press('.camera', 'ArrowRight', '+', '-', '0');
  await press('[type=range].b', 'ArrowRight', 'PageUp');
  await press('.scrubber', 'End', 'Home', 'ArrowRight');
  await press('select', 'ArrowDown', 'b');
  await press('.play', 'Space');
  expect(await player.evaluate((it) => it.playing || it.step > 1)).toBe(true);

  expect(await page.evaluate(() => window.heard)).toEqual([]);
  expect(await deck()).toEqual({ slide: 1, black: false });
});

test.for([
  ['.shift-line', 'Space', { slide: 2 }],
  ['.shift-line', '.', { black: true }],
  ['.play', 'ArrowLeft', { slide: 0 }],
  ['.scrubber', 'n', { slide: 2 }],
  ['.camera', 'PageDown', { slide: 2 }],
  ['.field.w', 'PageDown', { slide: 2 }],
])('on %s, the key %s is still the deck’s', async ([selector, key, outcome]) => {
  const { page, deck } = await open();
  await page.locator(selector).press(key);
  expect(await deck()).toMatchObject(outcome);
});

test('a finger that drags a handle or a slider does not turn the slide, and any other does', async () => {
  const { page, deck } = await open({ hasTouch: true });
  const line = page.locator('fit-line');
  await stroke(page, await centreOf(page.locator('.point-3')), [-120, 0]);
  expect(await line.evaluate((it) => it.state.points.x[3])).toBeLessThan(3);
  await stroke(page, await centreOf(page.locator('[type=range].w')), [-80, 0]);
  expect((await stateOf(line)).w).toBeLessThan(0);
  expect(await deck()).toMatchObject({ slide: 1 });
  await stroke(page, await centreOf(page.locator('.equation')), [120, 0]);
  await poll(deck).toMatchObject({ slide: 0 });
});

test('the canvas has a pixel for each of the screen’s as the slide is scaled up', async () => {
  const { page } = await open();
  const surface = page.locator('loss-surface');
  const sharpness = () =>
    surface.locator('canvas').evaluate((it) => it.width / it.getBoundingClientRect().width);
  for (const [width, height] of [
    [1920, 1400],
    [2560, 1900],
  ]) {
    await page.setViewportSize({ width, height });
    await poll(() => page.evaluate(() => window.Reveal.getScale())).toBeGreaterThan(width / 1300);
    await poll(sharpness).toBeGreaterThan(0.99);
    expect(await sharpness()).toBeLessThan(1.3);
  }
  expect(await coloursIn(surface)).toBeGreaterThan(20);
});

// Page CSS that was never written with the figures in mind, and paper.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/browsers.js';
import { documentWith, poll, settled, useHost } from '../support/host.js';
import { folderWith, remove, run } from '../support/project.js';
import { expectWorking, threeElements } from '../support/visit.js';

const host = useHost();
const styled = (css, options) =>
  host.open(
    documentWith(`<style>${css}</style><main>${threeElements.replaceAll('\n', '')}</main>`),
    options,
  );

test('rules for every tag and inherited habits change not one pixel', async () => {
  const plain = 'body { font: 16px sans-serif; margin: 20px }';
  const aggressive = `${plain}
    * { box-sizing: content-box !important; line-height: 3 !important; transition: all 9s }
    div, p, span, svg, canvas, button, input, label, select, i, text, path, .figure, .plot, .row {
      all: unset !important; display: none !important; background: lime !important;
    }
    main {
      letter-spacing: 4px; word-spacing: 1em; text-transform: uppercase; text-align: right;
      text-indent: 3em; white-space: pre; font-style: italic; font-weight: 900;
      font-variant: small-caps oldstyle-nums; text-shadow: 2px 2px red; word-break: break-all;
      hyphens: auto; text-align-last: justify; -webkit-text-stroke: 1px red; text-emphasis: dot;
      -webkit-text-fill-color: transparent; image-rendering: pixelated; accent-color: lime;
      fill: red; stroke: red; stroke-width: 9; stroke-dasharray: 2; text-anchor: end;
      --line: lime; --grid: lime; --paper: lime; --tint: lime; --dash: 2 9; --text: lime;
    }`;
  const viewport = { width: 640, height: 1500 };
  const pictures = [];
  for (const css of [plain, aggressive]) {
    const page = await styled(css, { viewport });
    await settled(page);
    pictures.push(await page.screenshot({}));
  }
  expect(pictures[1].equals(pictures[0])).toBe(true);
});

test.each([
  ['a reset of everything', ':where(body *:not(style)) { all: unset; display: revert }'],
  ['borders and padding on everything', '* { padding: 9px; border: 3px solid; margin: 4px }'],
  ['a small root font', 'html { font-size: 62.5% }'],
  ['a flex row', 'body { width: 1100px } main { display: flex; align-items: center }'],
  ['a centred grid', 'main { display: grid; place-items: center }'],
  ['a box that shrinks to fit', 'main { float: left }'],
  ['newspaper columns', 'main { columns: 2 }'],
  ['a scaled slide', 'main { transform: scale(0.6); transform-origin: 0 0 }'],
  ['a zoomed slide', 'main { zoom: 1.5 }'],
  ['a scrolling box', 'main { height: 500px; overflow: auto }'],
  ['sections that skip rendering', 'main > * { content-visibility: auto }'],
])('the figures work under %s', async (_, css) => {
  const page = await styled(css);
  await expectWorking(page);
  for (const plot of await page.locator('.plot').all()) {
    expect(await plot.evaluate((it) => it.clientWidth)).toBeGreaterThan(250);
  }
});

const pdftoppm = findProgram(['pdftoppm'], ['poppler-utils']);

/** The first page as rows of `[red, green, blue]`, at one pixel a point. */
async function firstPageOf(folder) {
  await run(folder, pdftoppm, '-r', '72', '-singlefile', 'page.pdf', 'page');
  const bytes = readFileSync(join(folder, 'page.ppm'));
  const [header, width] = /^P6\s(\d+) \d+\s255\s/.exec(bytes.toString('latin1', 0, 30));
  const pixels = [];
  for (let at = header.length; at < bytes.length; at += 3) {
    pixels.push({ x: pixels.length % width, rgb: bytes.subarray(at, at + 3) });
  }
  return pixels;
}

test.skipIf(!pdftoppm).each(['map', '3d'])(
  'a %s view, far down a wide page, prints whole and at the paper’s width',
  async (view) => {
    const css = `@media screen { main { margin-top: 5000px } } body { margin: 0 }
      main { --descent-plot-height: 230px }`;
    const page = await styled(css, { viewport: { width: 1600, height: 700 } });
    await page.locator('loss-surface').evaluate((it, view) => (it.view = view), view);
    await settled(page);
    const margin = { left: '1in', right: '1in', top: '0.5in', bottom: '0.5in' };
    const pdf = await page.pdf({
      format: 'Letter',
      margin,
    });
    const folder = folderWith({ 'page.pdf': pdf });
    onTestFinished(() => remove(folder));

    const pixels = await firstPageOf(folder);
    const shaded = pixels.filter(({ rgb: [red, , blue] }) => blue - red > 15);
    expect(shaded.length).toBeGreaterThan(3000);
    // The fitted line and the rate slider end near the right margin, which is at 540.
    const inked = pixels.filter(({ rgb: [red, , blue] }) => red - blue > 80);
    expect(Math.max(...inked.map(({ x }) => x))).toBeGreaterThan(500);

    // Drawn for the screen and then squeezed, a digit would be far narrower than it is tall.
    const boxes = await run(folder, join(pdftoppm, '../pdftotext'), '-bbox', 'page.pdf', '-');
    const digits = [...boxes.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">\d</g)];
    expect(digits.length).toBeGreaterThan(3);
    for (const [, left, top, right, bottom] of digits) {
      expect(right - left).toBeGreaterThan(4);
      expect((right - left) / (bottom - top)).toBeGreaterThan(0.4);
    }

    // Back on screen, it is drawn for the screen again.
    await page.locator('fit-line').scrollIntoViewIfNeeded();
    await poll(() => page.locator('fit-line .plot > svg').getAttribute('viewBox')).toMatch(
      /^0 0 1600 /,
    );
  },
);

test('a picture that takes many slices of work is finished for paper', async () => {
  const surface = '<loss-surface landscape="himmelblau" show="+basins"></loss-surface>';
  const page = await host.open(documentWith(`<div style="height: 5000px"></div>${surface}`));
  await settled(page);
  // The figures' own listener came first, so this one sees what they leave for the printer.
  const printed = await page.locator('loss-surface').evaluateHandle(({ shadowRoot }) => {
    const printed = {};
    // A clock that ticks when read, so that the time limit does not depend on the machine.
    let now = 0;
    performance.now = () => (now += 0.5);
    addEventListener('beforeprint', () => {
      printed.painted = shadowRoot.querySelector('canvas').width > 0;
      printed.working = !!shadowRoot.querySelector('progress');
    });
    return printed;
  });
  await page.pdf();
  expect(await printed.jsonValue()).toEqual({ painted: true, working: false });
});

test.skipIf(!pdftoppm)(
  'a dark page’s figure keeps its ground where the printer drops the page’s',
  async () => {
    const page = await styled('body { background: #111; color: #eee }');
    await settled(page);
    const folder = folderWith({ 'page.pdf': await page.pdf() });
    onTestFinished(() => remove(folder));
    const top = (await firstPageOf(folder)).slice(0, 612 * 200);
    expect(top.filter(({ rgb }) => Math.max(...rgb) < 60).length).toBeGreaterThan(top.length / 2);
  },
);

// What users have reported against other embedded charts.
import { describe, expect, test } from 'vitest';
import { documentWith, poll, settled, useHost } from '../support/host.js';
import {
  centreOf,
  coloursIn,
  drag,
  expectWorking,
  stateOf,
  threeElements,
} from '../support/visit.js';

const host = useHost();
const open = (body, options) => host.open(documentWith(body), options);
const devtools = (page) => page.context().newCDPSession(page);

test.each([
  ['a closed <details>', `<details><summary>Show</summary>${threeElements}</details>`],
  [
    'a hidden tab',
    `<button onclick="tab.hidden = false">Show</button><div id="tab" hidden>${threeElements}</div>`,
  ],
  [
    'a closed dialog',
    `<button onclick="box.showModal()">Show</button><dialog id="box">${threeElements}</dialog>`,
  ],
])('figures made in %s work once shown', async (_, body) => {
  const page = await open(body);
  await settled(page);
  await page.getByText('Show', { exact: true }).click();
  // Nobody awaits `ready` here: the figure must notice by itself.
  await page.locator('.shift-line').waitFor();
  await expectWorking(page);
});

test('`ready` resolves in a background tab, which gets no frames, and the figures work afterwards', async () => {
  const holdFrames = () => {
    const [request, held] = [requestAnimationFrame, []];
    globalThis.requestAnimationFrame = (callback) => held.push(callback);
    globalThis.resume = () => held.forEach((globalThis.requestAnimationFrame = request));
  };
  const page = await open(threeElements, { prepare: (page) => page.addInitScript(holdFrames) });
  await settled(page);
  await page.evaluate(() => globalThis.resume());
  await expectWorking(page);
});

describe('moved, or removed and put back', () => {
  const body = `<main>${threeElements}</main><aside style="width: 400px"></aside>`;

  test.each([false, true])('they keep the reader’s work (away for a while: %s)', async (away) => {
    const page = await open(body);
    const line = page.locator('fit-line');
    await settled(page);
    await drag(line.locator('.point-1'), 0, 40);
    await page.locator('.step-forward').click();
    const before = await stateOf(line);
    await page.evaluate(async (away) => {
      const main = document.querySelector('main');
      main.remove();
      if (away) await new Promise((later) => setTimeout(later, 50));
      document.querySelector('aside').append(main);
    }, away);
    expect(await stateOf(line)).toEqual(before);
    await poll(() => line.locator('.plot > svg').getAttribute('viewBox')).toMatch(/^0 0 400 /);
    await line.evaluate((it) => it.reset());
    await expectWorking(page);
  });

  test('a move in the middle of a drag ends it, and keeps its result', async () => {
    const page = await open(body);
    await settled(page);
    const commits = await page.evaluateHandle(() => {
      const commits = [];
      addEventListener('data-change', ({ detail }) => detail.committed && commits.push(detail));
      return commits;
    });
    const [x, y] = await centreOf(page.locator('.point-1'));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y + 40);
    await page.evaluate(() =>
      document.querySelector('aside').append(document.querySelector('main')),
    );
    await page.mouse.move(2, 2);
    await page.mouse.up();
    await poll(() => commits.evaluate((all) => all.length)).toBe(1);
    // The figure is now narrow, so its tools are folded.
    await page.locator('fit-line').hover();
    await page.locator('fit-line .more').click();
    await page.locator('.undo').click();
    await expectWorking(page);
  });

  test.each(['fit-line', 'loss-surface'])('so does a removal while <%s> is held', async (tag) => {
    const page = await open(body);
    await settled(page);
    const [x, y] = await centreOf(page.locator(`${tag} .handle`).first());
    await stateOf(page.locator(tag));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 30);
    const { w, b } = await stateOf(page.locator(tag));
    const told = await page.locator('fit-line').evaluate((line) => {
      const told = [];
      line.addEventListener('line-change', ({ detail }) => told.push(detail));
      line.parentNode.remove();
      return told;
    });
    expect(told).toEqual([{ w, b, parameters: { w, b }, committed: true }]);
  });
});

test('a canvas gets sharp again when the pixel ratio changes and the size does not', async () => {
  const page = await open('<loss-surface style="width: 400px"></loss-surface>');
  await settled(page);
  const session = await devtools(page);
  const sharpness = () =>
    page.locator('.plot canvas').evaluate((it) => it.width / it.getBoundingClientRect().width);
  for (const deviceScaleFactor of [2, 1.25, 1]) {
    // As in a real zoom, the window then holds fewer CSS pixels.
    const metrics = {
      width: 1000 / deviceScaleFactor,
      height: 720,
      deviceScaleFactor,
      mobile: false,
    };
    await session.send('Emulation.setDeviceMetricsOverride', metrics);
    await poll(sharpness).toBeCloseTo(deviceScaleFactor, 1);
  }
});

const scroll = {
  async wheel({ mouse }, { x, y }) {
    await mouse.move(x, y);
    await mouse.wheel(0, 80);
  },
  async touch(page, { x, y }) {
    const session = await devtools(page);
    const send = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await send('touchStart', { x, y });
    for (const up of [20, 40, 60, 80]) await send('touchMove', { x, y: y - up });
    await send('touchEnd');
  },
};

describe.each([
  '<fit-line editable></fit-line>',
  '<loss-surface></loss-surface>',
  '<loss-surface view="3d"></loss-surface>',
  '<loss-surface view="slice"></loss-surface>',
  '<descent-player></descent-player>',
])('the page scrolls past %s', (figure) => {
  test.each(['wheel', 'touch'])('by %s', async (input) => {
    const page = await open(`${figure}<div style="height: 3000px"></div>`, { hasTouch: true });
    await settled(page);
    const before = await stateOf(page.locator('body > :first-child'));
    const { x, y, width, height } = await page.locator('.plot').boundingBox();
    const at = { x: x + 0.35 * width, y: y + 0.4 * height };
    await scroll[input](page, at);
    await poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
    expect(await stateOf(page.locator('body > :first-child'))).toEqual(before);
  });
});

test.each([
  ['a point', 'fit-line', '.point-1'],
  ['the line', 'fit-line', '.shift-line'],
  ['the surface’s marker', 'loss-surface', '.handle'],
])('%s follows a drag that leaves the plot, and is not lost out there', async (_, tag, name) => {
  const page = await open(`<main style="margin: 150px">${threeElements}</main>`);
  const element = page.locator(tag);
  await centreOf(element);
  await settled(page);
  const handle = element.locator(name).first();
  const [x, y] = await centreOf(handle);
  const visit = async (...position) => {
    await page.mouse.move(...position);
    const { w, b, points } = await stateOf(element);
    return [w, b, ...points.x, ...points.y];
  };
  await page.mouse.move(x, y);
  await page.mouse.down();
  const inside = await visit(x + 10, y - 20);
  const above = await visit(635, 2);
  const below = await visit(5, 718);
  expect(below).not.toEqual(above);
  expect(await visit(x + 10, y - 20)).toEqual(inside);
  const dropped = await visit(635, 2);
  await page.mouse.up();
  expect(await visit(x, y)).toEqual(dropped);

  await drag(handle, -30, 60);
  expect(await visit(x, y)).not.toEqual(dropped);
});

test('twenty 3-D figures all stay drawn', async () => {
  const page = await open(
    '<loss-surface view="3d" style="width: 300px"></loss-surface>'.repeat(20),
  );
  const surfaces = await page.locator('loss-surface').all();
  for (const surface of [...surfaces, surfaces[0]]) {
    expect((await stateOf(surface)).status).toBe('ready');
    expect(await coloursIn(surface)).toBeGreaterThan(20);
  }
});

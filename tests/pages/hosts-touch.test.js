import { expect, test } from 'vitest';
import { phone, stroke } from '../support/finger.js';
import { documentWith, poll, scriptTag, settled, useHost } from '../support/host.js';
import { centreOf, stateOf, tags } from '../support/visit.js';

const host = useHost();

const figures = `<div style="padding: 700px 0">
  <fit-line id="houses" w="1" b="0" show="+sliders" editable></fit-line>
  <loss-surface for="houses"></loss-surface>
  <loss-surface for="houses" view="3d"></loss-surface>
  <descent-player for="houses" rate="0.05"></descent-player></div>`;

/** Collects every event by which figures tell of a change. */
const listen = (page) =>
  page.evaluate(() => {
    window.heard = [];
    for (const type of ['line-change', 'data-change', 'setting-change', 'step-change'])
      addEventListener(type, ({ detail, target }) => {
        // Scrolling steps are meant to follow a swipe.
        if (target.steps !== 'scroll') window.heard.push([type, detail.committed]);
      });
  });

async function open() {
  const head = `<meta name="viewport" content="width=device-width">${scriptTag}`;
  const page = await host.open(documentWith(figures, head), phone);
  await settled(page);
  await listen(page);
  const aim = async (selector) => {
    await centreOf(page.locator(selector).first());
    await settled(page);
    return centreOf(page.locator(selector).first());
  };
  return { page, aim, heard: () => page.evaluate(() => window.heard) };
}

test.for([
  ['a handle of the line', '.shift-line', 0],
  ['the side of a handle', '.tilt-right', 18],
  ['the line', 'fit-line path.line', 45],
  ['a point', '.point-0', 0],
  ["the surface's marker", 'loss-surface .handle', 0],
  ['a 3-D view', '[view="3d"] .plot', 90],
  ['the slider of w', '[type=range].w', -40],
  ['the slider of the rate', '[type=range].rate', 60],
  ['the scrubber', '.scrubber', 0],
  ['the loss curve', 'descent-player .plot', 0],
])('a swipe that starts on %s scrolls and changes nothing', async ([, selector, aside]) => {
  const { page, aim, heard } = await open();
  const sliders = () =>
    page.locator('[type=range]').evaluateAll((all) => all.map((it) => it.value));
  for (const down of [-300, 300]) {
    const [x, y] = await aim(selector);
    const [top, values] = [await page.evaluate(() => scrollY), await sliders()];
    await stroke(page, [x + aside, y - (selector.endsWith('.line') ? aside / 2 : 0)], [20, down]);
    await poll(async () => ((await page.evaluate(() => scrollY)) - top) / -down).toBeGreaterThan(
      0.4,
    );
    expect(await sliders()).toEqual(values);
  }
  expect(await heard()).toEqual([]);
  expect(await page.locator('.start-over:visible').count()).toBe(0);
});

test.for([
  ['up', '.shift-line', [0, -50], 'line-change'],
  ['far and slowly', '.tilt-left', [0, -140], 'line-change'],
  ['a little', '.point-1', [0, 10], 'data-change'],
  ['sideways', 'loss-surface .handle', [-60, 0], 'line-change'],
  ['along a slider', '[type=range].w', [-60, 4], 'line-change'],
])(
  'a drag %s is followed before the finger lifts, and does not scroll',
  async ([, selector, by, type]) => {
    const { page, aim, heard } = await open();
    const from = await aim(selector);
    const top = await page.evaluate(() => scrollY);
    const during = () => poll(heard).toContainEqual([type, false]);
    await stroke(page, from, by, { ms: 500, during });
    await poll(async () => (await heard()).at(-1)).toEqual([type, true]);
    expect(await page.evaluate(() => scrollY)).toBe(top);
  },
);

test('a tap sets a slider, selects a point, and adds one', async () => {
  const { page, aim, heard } = await open();
  const line = page.locator('fit-line');
  const [x, y] = await aim('[type=range].w');
  await stroke(page, [x - 40, y], [0, 0]);
  await poll(async () => (await heard()).at(-1)).toEqual(['line-change', true]);
  expect((await stateOf(line)).w).toBeLessThan(0);

  await stroke(page, await aim('.point-2'), [0, 0]);
  await poll(() => page.locator('.remove-active').getAttribute('title')).toBe('Remove point 3');
  const [left, top] = await aim('.point-0');
  await stroke(page, [left, top - 90], [0, 0]);
  await poll(() => line.evaluate((it) => it.state.points.x.length)).toBe(5);
});

test('each linked figure offers the way back once a finger has changed anything', async () => {
  const { page, aim } = await open();
  const line = page.locator('fit-line');
  await stroke(page, await aim('.shift-line'), [0, -50], { ms: 400 });
  for (const element of await page.locator(tags).all()) {
    await centreOf(element);
    await element.locator('.start-over').waitFor();
  }
  await stroke(page, await aim('loss-surface .start-over'), [0, 0]);
  await poll(() => stateOf(line)).toMatchObject({ w: 1, b: 0 });
});

test.for(['lesson-1', 'lesson-2', 'lesson-3'])(
  'swiping down %s from top to bottom changes nothing',
  { timeout: 300_000 },
  async (name) => {
    const page = await host.visit(`${host.server.url}/site/${name}.html`, phone);
    await settled(page);
    await listen(page);
    const left = () => page.evaluate(() => document.body.offsetHeight - innerHeight - scrollY);
    let swipes = 0;
    // Thumbs land all across the screen, and drift a little.
    for (; (await left()) > 50 && swipes < 150; swipes++)
      await stroke(page, [40 + ((swipes * 67) % 280), 660], [15, -560]);
    expect(await left()).toBeLessThan(51);
    expect(swipes).toBeGreaterThan(15);
    expect(await page.evaluate(() => window.heard)).toEqual([]);
  },
);

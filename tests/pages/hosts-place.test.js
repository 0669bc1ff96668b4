import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { phone } from '../support/finger.js';
import { documentWith, poll, scriptTag, settled, useHost } from '../support/host.js';
import { threeElements } from '../support/visit.js';

const host = useHost();

const elements = 'fit-line, loss-surface, descent-player, descent-task';
const screens = [
  ['a phone', phone],
  ['a desktop', { viewport: { width: 1280, height: 800 } }],
];
const column = (body) => `<main style="max-width: 42rem; margin: auto">${body}</main>`;
const viewportTag = '<meta name="viewport" content="width=device-width">';

const pageHeight = (page) => page.evaluate(() => document.body.offsetHeight);
const heightsIn = (page) =>
  page.locator(elements).evaluateAll((all) => all.map((it) => it.offsetHeight));

const readToTheEnd = (page) =>
  page.locator(elements).evaluateAll(async (all) => {
    for (const element of all) {
      element.scrollIntoView({ behavior: 'instant' });
      await element.ready;
    }
  });

test.for(screens)(
  'on %s, a figure has its height as soon as it is in the page',
  async ([, screen]) => {
    const figures = `${threeElements}
    <fit-line preset="town" show="+sliders +table" editable></fit-line>
    <loss-surface view="3d" show="+views"></loss-surface>
    <descent-player for="houses" label="A" show="controls curve optimizer download"></descent-player>
    <descent-task for="houses" ask="best-w">What is the best slope?</descent-task>`;
    // Written by the script, so that the parser cannot pause for a frame among them.
    const measure = `<script>
    document.write(${JSON.stringify(column(figures))});
    window.first = [...document.querySelectorAll('${elements}')].map((it) => it.offsetHeight);
  </script>`;
    const page = await host.open(documentWith(measure, viewportTag + scriptTag), screen);
    await readToTheEnd(page);
    const first = await page.evaluate(() => window.first);
    // One line of a diagnosis is as much as cannot be foreseen.
    for (const [index, height] of (await heightsIn(page)).entries())
      expect(Math.abs(first[index] - height), `element ${index}`).toBeLessThan(
        index === 2 ? 22 : 5,
      );
  },
);

/** The share by which a page with the documented CSS changes its length when the script comes. */
async function growthOf(body, screen) {
  const [, ...css] = /figure's place[^]*?```css\n([^]*?)```[^]*?```css\n([^]*?)```/.exec(
    readFileSync('docs/theming.md', 'utf8'),
  );
  const head = `${viewportTag}<style>${css.join('')}</style>`;
  const page = await host.open(documentWith(body, head), screen);
  const before = await pageHeight(page);
  await page.addScriptTag({ url: 'descent-elements.js' });
  await readToTheEnd(page);
  return Math.abs((await pageHeight(page)) / before - 1);
}

test.for(screens)(
  'on %s, the documented CSS holds the place until the script comes',
  async ([, screen]) => {
    expect(await growthOf(column(threeElements), screen)).toBeLessThan(0.05);
  },
);

test.for(screens)('on %s, it holds most of the length of scrolling steps', async ([, screen]) => {
  const steps = '<descent-step><p>A step.</p></descent-step>'.repeat(6);
  const figure = `<descent-figure steps="scroll"><fit-line></fit-line><loss-surface></loss-surface>${steps}</descent-figure>`;
  expect(await growthOf(figure, screen)).toBeLessThan(0.1);
});

test.for(screens)(
  'on %s, the lessons keep their height, and Reload keeps the place',
  async ([, screen]) => {
    // The figures that were parsed last are laid out in the next frame, before it is painted.
    const prepare = (page) =>
      page.addInitScript(() => {
        window.first = new Promise((parsed) =>
          document.addEventListener('readystatechange', parsed),
        )
          .then(() => new Promise(requestAnimationFrame))
          .then(() => document.body.offsetHeight);
      });
    const page = await host.visit(`${host.server.url}/site/lesson-1.html`, { ...screen, prepare });
    const first = await page.evaluate(() => window.first);
    await readToTheEnd(page);
    expect(Math.abs((await pageHeight(page)) / first - 1)).toBeLessThan(0.05);

    const heading = page.locator('#valley');
    await heading.evaluate((it) => it.scrollIntoView({ behavior: 'instant' }));
    await page.reload();
    await page.locator(elements).evaluateAll((all) => Promise.all(all.map((it) => it.ready)));
    await poll(async () => Math.abs((await heading.boundingBox()).y)).toBeLessThan(200);
  },
);

test('a page with no doctype gives figures the same heights, and they still fill one that is set', async () => {
  const body = `${threeElements}<fit-line style="height: 700px"></fit-line>
    <fit-line style="display: block"></fit-line>`;
  const standard = await host.open(documentWith(body));
  await settled(standard);
  const quirks = await host.open(scriptTag + body);
  await settled(quirks);
  expect(await quirks.evaluate(() => document.compatMode)).toBe('BackCompat');
  const expected = await heightsIn(standard);
  for (const [index, height] of (await heightsIn(quirks)).entries())
    expect(Math.abs(height - expected[index])).toBeLessThan(3);
  expect((await quirks.locator('[style*="700px"] .plot').boundingBox()).height).toBeGreaterThan(
    650,
  );
});

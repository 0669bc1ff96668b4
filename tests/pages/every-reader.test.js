import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';

const tags = 'fit-line, loss-surface, descent-player, descent-task';

const trio = `<fit-line id="a" w="0.5" b="1" editable></fit-line>
  <loss-surface for="a"></loss-surface><descent-player for="a" rate="0.05"></descent-player>`;

const everything = `
  <fit-line id="a" w="0.5" b="1" editable predict="5" marks="A:1,0"
    show="+squares +best +mean +sliders +arithmetic +table +import"></fit-line>
  <loss-surface for="a" show="+formula +floor +gradient +field +troughs +views"></loss-surface>
  <loss-surface for="a" view="3d"></loss-surface>
  <loss-surface for="a" view="slice" show="+chord +gradient"></loss-surface>
  <descent-player id="p" for="a" label="one" step="2" show="+table +optimizer +scaling +download"></descent-player>
  ${['sgd', 'momentum', 'adam', 'newton'].map((name) => `<descent-player for="a" sync="p" optimizer="${name}" start="2,2"></descent-player>`).join('')}
  <loss-surface landscape="himmelblau" show="+basins"></loss-surface>
  <descent-player preset="town"></descent-player>
  <descent-task ask="loss">What is the loss?</descent-task>
  <descent-task goal="choice">Pick.<ul><li data-correct>This</li><li>That</li></ul></descent-task>
  <fit-line loss="none"></fit-line>`;

let server;
let browser;
let page;

beforeAll(async () => {
  server = await serve('dist');
  browser = await launchChromium();
});
afterEach(() => page.close());
afterAll(async () => {
  await browser?.close();
  server?.close();
});

const ready = () =>
  page.locator(tags).evaluateAll((all) => Promise.all(all.map((one) => one.ready)));

async function open(body, { css = '', html = 'lang="en"', ...options } = {}) {
  server.pages['/page.html'] =
    `<!doctype html><html ${html}><meta charset="utf-8"><title>Figures</title>
    <style>body { margin: 0; max-width: 600px } .dark { background: #111; color: #eee } ${css}</style>
    <script src="descent-elements.js"></script><main><h1>Figures</h1>${body}</main></html>`;
  page = await browser.newPage({ viewport: { width: 800, height: 1500 }, ...options });
  await page.goto(`${server.url}/page.html`);
  await ready();
}

const openPanels = async () => {
  await page.locator('button.values').evaluateAll((all) => all.forEach((button) => button.click()));
  await ready();
};

const style = (selector, name) =>
  page
    .locator(selector)
    .first()
    .evaluate((node, name) => getComputedStyle(node)[name], name);

/** The colour that most of the surface's canvas is nearest to. */
const canvasColour = () =>
  page
    .locator('loss-surface canvas')
    .first()
    .evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const median = (channel) => data.filter((_, i) => i % 4 === channel).sort()[data.length >> 3];
      return [0, 1, 2].map(median);
    });

const focused = () =>
  page.evaluate(() => {
    const inner = document.activeElement.shadowRoot?.activeElement;
    if (!inner) return { name: document.activeElement.id };
    const ring = [inner, ...inner.children].some((node) => {
      const { outlineStyle, stroke, strokeWidth } = getComputedStyle(node);
      return (
        outlineStyle !== 'none' ||
        (node.matches('.halo, .camera') && stroke !== 'none' && parseFloat(strokeWidth) >= 2)
      );
    });
    return {
      name: inner.getAttribute('aria-label') ?? inner.closest('label, button')?.textContent.trim(),
      ring,
    };
  });

describe('axe', () => {
  test.each([
    ['light', {}],
    ['dark', { html: 'lang="en" class="dark"' }],
    ['forced colours', { forcedColors: 'active' }],
  ])('finds nothing in any view: %s', async (_, options) => {
    await open(everything, { ...options, viewport: { width: 800, height: 9000 } });
    await openPanels();
    await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
    const { violations } = await page.evaluate(() =>
      window.axe.run({ rules: { 'target-size': { enabled: true } } }),
    );
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
      ),
    ).toEqual([]);
  });
});

describe('a keyboard and a screen reader', () => {
  test('Tab and the arrow keys pass through every control, each named and ringed, and out again', async () => {
    await open(`${everything}<button id="after">After</button>`);
    const stops = [];
    while (stops.at(-1)?.name !== 'after' && stops.length < 200) {
      await page.keyboard.press('Tab');
      stops.push(await focused());
      const row = await page
        .locator('[role=toolbar]:focus-within button:not(.more):visible')
        .count();
      for (let rest = row - 1; rest > 0; rest--) {
        await page.keyboard.press('ArrowRight');
        stops.push(await focused());
      }
    }
    expect(stops.pop().name).toBe('after');
    expect(stops.filter(({ name, ring }) => !name || !ring)).toEqual([]);
    expect(stops.map(({ name }) => name)).toEqual(
      expect.arrayContaining([
        'Shift the line',
        'Point 4 of 4',
        'Current point',
        'Play',
        'Zoom in',
        'Open a file',
      ]),
    );
  });

  test('each figure describes itself in live values', async () => {
    await open(trio);
    await page.getByRole('slider', { name: 'Shift the line' }).press('ArrowUp');
    await ready();
    const heard = await page.locator('main').ariaSnapshot();
    expect(heard).toContain('with 4 points. The model is ŷ = 0.5x + 1.1. Its loss is 2.135.');
    expect(heard).toMatch(
      /Contour map.*w = 0\.5, b = 1\.1,.*lowest point is at w = 1\.2, b = 0\.5/,
    );
    expect(heard).toContain('2.135 at the start and 0.2 after');
  });

  test('playback is announced once, when it stops', async () => {
    await open(trio);
    const heard = await page.locator('descent-player').evaluate(async (player) => {
      const status = player.shadowRoot.querySelector('[role=status]');
      const said = [];
      new MutationObserver(() => said.push(status.textContent)).observe(status, {
        subtree: true,
        characterData: true,
        childList: true,
      });
      player.speed = 10;
      player.play();
      await new Promise((resolve) => player.addEventListener('descent-end', resolve));
      await player.ready;
      return said;
    });
    expect(heard).toEqual([expect.stringMatching(/^Step \d+: w = 1\.\d+.*Converged/)]);
  });

  test('the data and the run are there as tables, and the line as fields', async () => {
    await open(trio);
    await openPanels();
    expect(await page.getByRole('table').count()).toBe(2);
    expect(await page.getByRole('textbox', { name: 'slope w' }).count()).toBe(2);
    expect(await page.getByRole('textbox', { name: 'y of point 4' }).inputValue()).toBe('5.5');
  });
});

describe('a reader’s settings', () => {
  test.each([
    ['a 300 px column', 'body { width: 300px }'],
    ['200% text', 'html { font-size: 200% }'],
  ])('%s: nothing sticks out and no tick labels overlap', async (_, css) => {
    await open(everything, { css, viewport: { width: 800, height: 15_000 } });
    await openPanels();
    const faults = await page.locator(tags).evaluateAll((all) =>
      all.flatMap((element) => {
        const { left, right } = element.getBoundingClientRect();
        const boxes = (selector) =>
          [...element.shadowRoot.querySelectorAll(selector)].map((node) => [
            node,
            node.getBoundingClientRect(),
          ]);
        const outside = boxes('text, button, input, select, p, span').filter(
          ([node, box]) =>
            box.width && !node.closest('.scroll') && (box.left < left - 2 || box.right > right + 2),
        );
        const ticks = boxes('.x-ticks text, .y-ticks text');
        const overlapping = ticks.filter(([, a], i) =>
          ticks
            .slice(i + 1)
            .some(
              ([, b]) =>
                a.right > b.left &&
                b.right > a.left &&
                a.bottom - 2 > b.top &&
                b.bottom - 2 > a.top,
            ),
        );
        return [...outside, ...overlapping].map(
          ([node]) => `${element.localName}: ${node.textContent.trim()}`,
        );
      }),
    );
    expect(faults).toEqual([]);
  });

  test('forced colours reach the strokes and the canvas', async () => {
    await open(`${trio}<i style="color: Highlight; forced-color-adjust: none"></i>`, {
      forcedColors: 'active',
      colorScheme: 'dark',
    });
    expect(await style('.line', 'stroke')).toBe(await style('main > i', 'color'));
    expect(await canvasColour()).toEqual([0, 0, 0]);
  });

  test('with reduced motion, autoplay shows the end and does not play', async () => {
    await open('<descent-player rate="0.05" autoplay></descent-player>', {
      reducedMotion: 'reduce',
    });
    expect(
      await page.locator('descent-player').evaluate(({ step, playing }) => [step, playing]),
    ).toEqual([432, false]);
  });
});

describe('themes', () => {
  test('the figures follow a page that turns dark while running', async () => {
    await open(trio);
    const light = await style('.points', 'stroke');
    expect((await canvasColour())[0]).toBeGreaterThan(130);
    await page.evaluate(() => document.documentElement.classList.add('dark'));
    await expect.poll(async () => (await canvasColour())[0], { timeout: 10_000 }).toBeLessThan(70);
    expect(await style('.points', 'stroke')).not.toBe(light);
  });

  test('properties on an ancestor, and parts, restyle them while running', async () => {
    await open(trio);
    await page.addStyleTag({
      content: `main { --descent-line: rgb(1, 2, 3); --descent-surface-low: oklch(0.8664 0.2948 142.5); --descent-surface-high: lime }
        fit-line::part(residuals) { stroke: rgb(4, 5, 6) } descent-player::part(play) { background: rgb(7, 8, 9) }`,
    });
    await expect.poll(canvasColour, { timeout: 10_000 }).toEqual([0, 255, 0]);
    expect(await style('.line', 'stroke')).toBe('rgb(1, 2, 3)');
    expect(await style('loss-surface .knob', 'fill')).toBe('rgb(1, 2, 3)');
    expect(await style('.residuals', 'stroke')).toBe('rgb(4, 5, 6)');
    expect(await style('.play', 'backgroundColor')).toBe('rgb(7, 8, 9)');
  });

  test('the docs list every property and part', async () => {
    await open(everything);
    await openPanels();
    const docs = readFileSync('docs/theming.md', 'utf8');
    const parts = await page
      .locator('[part]')
      .evaluateAll((all) => all.flatMap((node) => [...node.part]));
    const properties = readFileSync('dist/descent-elements.js', 'utf8').match(/--descent-[\w-]+/g);
    const missing = [...new Set([...parts, ...properties])].filter(
      (name) => !docs.includes(`\`${name.replace(/-\d+$/, '-N')}\``),
    );
    expect(missing).toEqual([]);
  });
});

describe('languages', () => {
  const text = (selector) => page.locator(selector).first().innerText();

  test('numbers follow the nearest lang, also when it changes', async () => {
    await open(`<div lang="de">${trio}</div>`);
    expect(await text('.equation')).toBe('ŷ = 0,5x + 1');
    expect(await page.locator('.field.rate').inputValue()).toBe('0,05');
    await page.locator('div[lang=de]').evaluate((div) => (div.lang = 'en_GB'));
    await expect.poll(() => text('.equation')).toBe('ŷ = 0.5x + 1');
  });

  test('Chinese leaves no English sentence, and takes effect when its script arrives', async () => {
    await open(everything, { html: 'lang="zh-CN"' });
    await page.addScriptTag({ url: 'locales/zh.js' });
    await ready();
    expect(await text('.failure')).toContain('无效');
    const heard = (await page.locator('main').ariaSnapshot())
      .replace(/^ *- '?\w+/gm, '')
      .replace(/\[.*?\]/g, '');
    const names =
      /Figures|What is the loss|Pick|This|That|one|none|loss|half|mse|mae|huber|log|CSV|batch|sequential|coordinate|sgd|momentum|adagrad|rmsprop|adam|newton|nesterov|line-search|rss/g;
    expect(heard.replace(names, '').match(/[a-z]{3,}/gi)).toBeNull();
  });

  test('an author’s own language is right-to-left while its plots keep their direction', async () => {
    await open(trio, { html: 'lang="ar-u-nu-latn" dir="rtl"' });
    await page.evaluate(() => window.DescentElements.addLanguage('ar', { play: 'تشغيل' }));
    await ready();
    expect(await page.getByRole('button', { name: 'تشغيل' }).count()).toBe(1);
    expect(await style('.figure', 'direction')).toBe('rtl');
    const lefts = await page
      .locator('fit-line .x-ticks text')
      .evaluateAll((all) => all.map((tick) => tick.getBoundingClientRect().left));
    expect(lefts).toEqual([...lefts].sort((a, b) => a - b));
    const [tick, grid] = await Promise.all(
      ['.y-ticks', '.grid'].map((part) => page.locator(`fit-line ${part}`).boundingBox()),
    );
    expect(tick.x + tick.width).toBeLessThan(grid.x);
  });
});

describe('exportImage', () => {
  const controlsHidden =
    'h1 { display: none } ::part(button), ::part(slider), ::part(rate-marks) { visibility: hidden }';

  test.each(['fit-line', 'loss-surface', 'descent-player'])(
    'of <%s> matches a sharp screenshot, even from off screen',
    async (tag) => {
      // At whole pixels, so that the two pictures line up.
      const css = `${controlsHidden} ${tag} { position: absolute; top: 0; left: 0; width: 600px; background: white; z-index: 1 }`;
      await open(trio, { css: `${css} ${tag} { top: 4000px }` });
      const exported = await page.locator(tag).evaluate(async (element) => {
        const reader = new FileReader();
        reader.readAsDataURL(await element.exportImage());
        await new Promise((resolve) => (reader.onload = resolve));
        return reader.result;
      });
      expect(exported).toMatch(/^data:image\/png/);

      await page.close();
      await open(trio, { css, deviceScaleFactor: 3 });
      const shot = `data:image/png;base64,${(await page.locator(tag).screenshot()).toString('base64')}`;
      const { width, ink, wrong } = await page.evaluate(
        async (urls) => {
          const [ours, theirs] = await Promise.all(
            urls.map(async (url) => createImageBitmap(await (await fetch(url)).blob())),
          );
          const pixels = (image, inset) => {
            const pen = new OffscreenCanvas(theirs.width / 6, theirs.height / 6).getContext('2d');
            pen.imageSmoothingQuality = 'high';
            pen.drawImage(image, -inset / 6, -inset / 6, image.width / 6, image.height / 6);
            return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
          };
          const [a, b] = [pixels(ours, 36), pixels(theirs, 0)];
          return {
            width: ours.width,
            ink: b.filter((value) => value < 190).length,
            wrong: b.filter((value, i) => Math.abs(value - a[i]) > 65).length,
          };
        },
        [exported, shot],
      );
      expect(width).toBe(3 * (600 + 24));
      expect(wrong / ink).toBeLessThan(0.2);
    },
  );
});

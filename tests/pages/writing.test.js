import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../support/browsers.js';
import { phone, stroke } from '../support/finger.js';
import { documentWith, poll, scriptTag, useHost } from '../support/host.js';
import { centreOf } from '../support/visit.js';

const host = useHost();

const views = `<fit-line id="f" w="1" editable><descent-note at="2,3.5">Dear &amp; &lt;small></descent-note></fit-line>
  <loss-surface id="s"></loss-surface>`;
const player = '<descent-player rate="0.05"></descent-player>';
const steps = `<descent-step><p>The slope is <descent-value of="w" scrub>1</descent-value>.</p></descent-step>
  <descent-step set="b: 1; f.show: +squares"><p>Lift the line.</p></descent-step>
  <descent-step set="s.view: 3d"><p>It is a bowl.</p></descent-step>`;
const head = `<meta name="viewport" content="width=device-width">${scriptTag}`;

const ready = (page) => page.locator('descent-figure').evaluate((it) => it.ready);

/** The figure's step, with what it has made of b and the view. */
const shown = (page) =>
  page.evaluate(async () => {
    const [figure, line, surface] = document.querySelectorAll('descent-figure, #f, #s');
    await figure.ready;
    return [figure.step, line.b, surface.view];
  });
const states = [
  [0, 0, 'map'],
  [1, 1, 'map'],
  [2, 1, '3d'],
];

async function open(body, options) {
  const page = await host.open(documentWith(body, head), options);
  await ready(page);
  return page;
}

/** It passes only once half a second goes by with no frame asked for. */
const expectIdle = (page) =>
  poll(() =>
    page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (callback) => (count++, request(callback));
      await new Promise((resolve) => setTimeout(resolve, 500));
      window.requestAnimationFrame = request;
      return count;
    }),
  ).toBe(0);

describe('in reveal.js', () => {
  async function openDeck(slide) {
    const files = ['reveal.js', 'reveal.css', 'theme/serif.css'];
    for (const file of files)
      host.server.pages[`/${file}`] = readFileSync(`node_modules/reveal.js/dist/${file}`);
    const sheets = files.slice(1).map((file) => `<link rel="stylesheet" href="${file}">`);
    const page = await host.open(
      documentWith(
        `<div class="reveal"><div class="slides"><section>${slide}</section><section>After</section></div></div>`,
        `${sheets.join('')}<script src="reveal.js"></script>${scriptTag}`,
      ),
      { viewport: { width: 1000, height: 730 }, reducedMotion: 'reduce' },
    );
    await page.evaluate(() => window.Reveal.initialize({ transition: 'none' }).then(() => {}));
    return page;
  }

  test('three elements fill what a heading leaves of the slide', async () => {
    const page = await openDeck(
      `<h3>Descent</h3><descent-figure fit>${views}${player}</descent-figure>`,
    );
    const bottomOf = async (selector) => {
      const { y, height } = await page.locator(selector).boundingBox();
      return y + height;
    };
    const gap = async () => (await bottomOf('.slides')) - (await bottomOf('descent-player'));
    await poll(async () => Math.abs(await gap())).toBeLessThan(2);
    for (const plot of ['#f', '#s']) {
      const { width, height } = await page.locator(`${plot} .plot`).boundingBox();
      expect(width).toBeGreaterThan(440);
      expect(height).toBeGreaterThan(240);
    }
    await expectIdle(page);
  });

  test('a clicker goes through the steps, on to the next slide, and back', async () => {
    const page = await openDeck(
      `<descent-figure fit steps="slides">${views}${steps}</descent-figure>`,
    );
    const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
    for (const [key, step, place] of [
      ['PageDown', 1, 0],
      ['PageDown', 2, 0],
      ['PageDown', 2, 1],
      ['PageUp', 2, 0],
      ['PageUp', 1, 0],
      ['PageUp', 0, 0],
    ]) {
      await page.keyboard.press(key);
      expect([await shown(page), await slide()]).toEqual([states[step], place]);
    }
    expect(await page.locator('descent-step p:visible').count()).toBe(1);
  });
});

test.for([
  ['beside', { viewport: { width: 1200, height: 750 } }],
  ['above', phone],
])('scrolling steps go forwards and back, with the figure in view %s them', async ([, options]) => {
  const page = await open(
    `<h1>Title</h1><descent-figure steps="scroll">${views}${steps}</descent-figure><p style="height: 2000px">`,
    options,
  );
  const { height } = options.viewport;
  for (const step of [1, 2, 1, 0]) {
    const text = page.locator('descent-step p').nth(step);
    const rest = options.isMobile ? 0.75 : 0.45;
    await text.evaluate(
      (it, y) => scrollBy(0, it.parentNode.getBoundingClientRect().top - y),
      rest * height,
    );
    await poll(() => shown(page)).toEqual(states[step]);
    const [stage, words] = [await page.locator('.stage').boundingBox(), await text.boundingBox()];
    expect(stage.y).toBeGreaterThanOrEqual(0);
    expect(stage.y + stage.height).toBeLessThanOrEqual(height);
    expect(words.x + words.width <= stage.x || words.y >= stage.y + stage.height).toBe(true);
  }
  await expectIdle(page);
});

test.for([
  ['beside', { viewport: { width: 1200, height: 500 } }],
  ['above', phone],
])('the caption of a figure %s its scrolling steps is right under it', async ([place, options]) => {
  const page = await open(
    `<descent-figure steps="scroll">${views}${steps}<figcaption>Houses</figcaption></descent-figure>`,
    options,
  );
  if (place === 'beside') await centreOf(page.getByText('Lift the line.'));
  await expectIdle(page);
  const [stage, caption] = await Promise.all(
    ['.stage', 'figcaption'].map((part) => page.locator(part).boundingBox()),
  );
  expect(Math.abs(caption.y - stage.y - stage.height)).toBeLessThan(16);
  expect(stage.y).toBeGreaterThanOrEqual(0);
  expect(caption.y + caption.height).toBeLessThan(options.viewport.height);
});

test.for([
  ['beside', { viewport: { width: 1200, height: 750 } }],
  ['above', phone],
])('page keys stop at every step, with the figure %s them', async ([, options]) => {
  const page = await open(
    `<p style="height: 300px"></p><descent-figure steps="scroll">${views}${steps}${steps}</descent-figure><p style="height: 3000px">`,
    { ...options, reducedMotion: 'reduce' },
  );
  const press = async (key) => {
    await page.keyboard.press(key);
    await expectIdle(page);
    return (await shown(page))[0];
  };
  await page.locator('.stage').evaluate((it) => it.scrollIntoView());
  await expectIdle(page);
  for (const step of [1, 2, 3, 4]) expect(await press('PageDown')).toBe(step);
  expect(await press('PageUp')).toBe(3);
  for (const step of [4, 5]) expect(await press('Space')).toBe(step);
  const before = await page.evaluate(() => scrollY);
  await press('PageDown');
  await poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 500);
});

test('a step that is not on show is muted, and has none of the numbers on show', async () => {
  const page = await open(
    `<descent-figure steps="scroll">${views}<descent-step><p>Flat.</p></descent-step>
    <descent-step set="w: 1.5"><p>Now <descent-value of="w">1.50</descent-value>.</p></descent-step></descent-figure>`,
  );
  const [number, text] = ['.number', 'descent-step p'].map((it) => page.locator(it).last());
  const color = () => text.evaluate((it) => getComputedStyle(it).color);
  expect(await number.isVisible()).toBe(false);
  expect(await text.ariaSnapshot()).toMatch(/Now 1\.50 ?\./);
  const muted = await color();
  await page.locator('#f').evaluate((it) => ((it.w = 3), it.ready));
  expect(await number.textContent()).toBe('1');
  expect(await page.locator('descent-value').evaluate((it) => it.value)).toBe(3);
  await page.addScriptTag({ path: 'node_modules/axe-core/axe.min.js' });
  const found = await page.evaluate(() => window.axe.run({ runOnly: 'color-contrast' }));
  expect(found.violations).toEqual([]);
  await page.locator('descent-figure').evaluate((it) => ((it.step = 1), it.ready));
  expect([await number.isVisible(), await number.innerText()]).toEqual([true, '1.5']);
  expect(await color()).not.toBe(muted);
});

test('above scrolling steps, quiet plots have the room, a scale and their caption', async () => {
  const page = await open(
    `<descent-figure steps="scroll" quiet>${views}${steps}<figcaption>Houses</figcaption></descent-figure><p style="height: 2000px">`,
    phone,
  );
  await page
    .getByText('Lift the line.')
    .evaluate((it) => scrollBy(0, it.getBoundingClientRect().top - 600));
  await poll(() => shown(page)).toEqual(states[1]);
  await expectIdle(page);
  const boxOf = (part) => page.locator(part).boundingBox();
  const [line, map, caption] = await Promise.all(['#f .plot', '#s .plot', 'figcaption'].map(boxOf));
  expect(line.y).toBeLessThan(12);
  expect(Math.min(line.height, map.height)).toBeGreaterThan(200);
  expect(Math.abs(caption.y - map.y - map.height)).toBeLessThan(16);
  expect(await page.locator('#s .y-ticks text').count()).toBeGreaterThan(1);
  await page.locator('#f .more').tap();
  await page.locator('#f .add-point').tap();
  expect(await page.locator('#f').evaluate((it) => it.state.points.y.length)).toBe(5);
  expect(await boxOf('#f .plot')).toEqual(line);
  // The header has opened over the plot's top, where it would half cover the title.
  const opacityOf = (id) =>
    page.locator(`${id} .axes > .title:last-child`).evaluate((it) => getComputedStyle(it).opacity);
  expect([await opacityOf('#f'), await opacityOf('#s')]).toEqual(['0', '1']);
});

test.for([
  ['a low window', { viewport: { width: 1280, height: 640 } }],
  ['a phone', phone],
])('on %s, plots that were fitted beside scrolling steps fill their room', async ([, screen]) => {
  const page = await open(
    `<descent-figure steps="scroll">${views}${screen === phone ? '' : player}${steps}</descent-figure>`,
    screen,
  );
  await expectIdle(page);
  expect(await page.locator('.stage[data-fitted]').count()).toBe(1);
  const heightOf = async (part) => (await page.locator(part).first().boundingBox()).height;
  expect(await heightOf('#f')).toBeCloseTo(await heightOf('.cell'), 0);
  expect(await heightOf('#f .plot')).toBeGreaterThan(180);
});

test('on a tablet, the current step’s text stays in view under the figure', async () => {
  const page = await open(
    `<descent-figure steps="scroll">${views}${steps}</descent-figure><p style="height: 2000px">`,
    { viewport: { width: 768, height: 1024 }, reducedMotion: 'reduce' },
  );
  const seen = new Set();
  while (!seen.has(2)) {
    await page.mouse.wheel(0, 60);
    await page.evaluate(async () => {
      for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
    });
    seen.add((await shown(page))[0]);
    const [stage, text] = await Promise.all(
      ['.stage', '[aria-current=step]'].map((part) => page.locator(part).boundingBox()),
    );
    expect(text.y).toBeGreaterThan(stage.y + stage.height - 1);
    expect(text.y + text.height).toBeLessThan(1024);
  }
  expect([...seen]).toEqual([0, 1, 2]);
});

test('the step follows the text when only the window changes', async () => {
  const page = await open(
    `<descent-figure steps="scroll" style="overflow-anchor: none">${views}${steps}</descent-figure>
    <p style="height: 4000px; overflow-anchor: none">`,
    { viewport: { width: 1280, height: 1200 } },
  );
  await page.mouse.wheel(0, 700);
  await poll(() => shown(page)).toEqual(states[1]);
  await page.setViewportSize({ width: 1280, height: 640 });
  await poll(() => shown(page)).toEqual(states[2]);
  expect(await page.evaluate(() => scrollY)).toBe(700);
});

test.for(['fit', 'steps="scroll"', 'steps="buttons"'])(
  'a figure with %s is drawn at the size that it is printed, and is as it was afterwards',
  async (mode) => {
    const page = await open(`<descent-figure ${mode}>${views}${player}${steps}</descent-figure>`, {
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
    });
    await page.getByRole('button', { name: 'Next' }).evaluateAll(([next]) => next?.click());
    await expectIdle(page);
    const read = await page.evaluateHandle(() => () => {
      const plots = [...document.querySelectorAll('#f, #s, descent-player')].map((it) =>
        it.shadowRoot.querySelector('.plot'),
      );
      return {
        boxes: plots.map((plot) => `0 0 ${plot.clientWidth} ${plot.clientHeight}`),
        drawn: plots.map((plot) => plot.querySelector('svg').getAttribute('viewBox')),
        fitsPaper: plots.every((plot) => plot.clientHeight > 90 && plot.clientHeight < 500),
      };
    });
    const before = await read.evaluate((read) => {
      matchMedia('print').onchange = ({ matches }) => matches && (window.printed = read());
      return read();
    });
    await page.pdf();
    const printed = await page.evaluate(() => window.printed);
    expect(printed).toEqual({ boxes: printed.drawn, drawn: printed.drawn, fitsPaper: true });
    expect(printed.drawn).not.toEqual(before.drawn);
    await expectIdle(page);
    expect(await read.evaluate((read) => read())).toEqual(before);
  },
);

test('a step that reveals a plot does not move the text on a phone', async () => {
  const page = await open(
    `<descent-figure steps="scroll"><fit-line></fit-line><loss-surface id="s" hidden></loss-surface>
    <descent-step>One</descent-step><descent-step set="s.hidden: false">Two</descent-step></descent-figure>`,
    phone,
  );
  const before = await page.getByText('Two').boundingBox();
  await page.locator('descent-figure').evaluate((it) => ((it.step = 1), it.ready));
  await page.locator('#s .plot').waitFor();
  await expectIdle(page);
  expect(await page.getByText('Two').boundingBox()).toEqual(before);
});

test('in a frame that grows with its content, scrolling steps get buttons', async () => {
  host.server.pages['/inner.html'] = documentWith(
    `<descent-figure steps="scroll">${views}${steps}</descent-figure><script>
      new ResizeObserver(() => requestAnimationFrame(() => (frameElement.height = document.documentElement.offsetHeight)))
        .observe(document.documentElement)</script>`,
  );
  const page = await host.open(documentWith('<iframe src="inner.html" width="620"></iframe>', ''));
  await page.frameLocator('iframe').getByRole('button', { name: 'Next' }).waitFor();
  await poll(async () => (await page.locator('iframe').boundingBox()).height).toBeLessThan(1000);
});

test('axe finds no fault with steps, values and notes', async () => {
  const page = await open(
    `<main><h1>Title</h1><descent-figure>${views}${steps}<figcaption>Houses</figcaption></descent-figure></main>`,
  );
  await page.addScriptTag({ path: 'node_modules/axe-core/axe.min.js' });
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  expect(await page.getByRole('figure', { name: 'Houses' }).count()).toBe(1);
});

test('a reader who asks for less motion gets a cut', async () => {
  const page = await open(`<descent-figure>${views}${steps}</descent-figure>`, {
    reducedMotion: 'reduce',
  });
  await page.evaluate(() => {
    window.heights = new Set();
    document.addEventListener('state-change', ({ detail }) => window.heights.add(detail.b || 1));
  });
  await page.getByRole('button', { name: 'Next' }).press('Enter');
  await poll(() => page.getByRole('status').allTextContents()).toContain(
    'Step 2 of 3. Lift the line.',
  );
  await poll(() => page.evaluate(() => [...window.heights])).toEqual([1]);
});

test('without scripts, the steps are paragraphs', async () => {
  const page = await host.open(documentWith(`<descent-figure>${steps}</descent-figure>`, ''));
  expect(await page.locator('body').innerText()).toBe(
    'The slope is 1.\n\nLift the line.\n\nIt is a bowl.',
  );
});

test('every step in the site and the docs starts with a paragraph', () => {
  const files = ['.', 'demo', 'docs']
    .flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`))
    .filter((file) => /\.(html|md)$/.test(file));
  const starts = files.flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?<!`)<descent-step\b[^>]*>\s*(.{3})/g)].map(
      ([, start]) => start,
    ),
  );
  expect(new Set(starts)).toEqual(new Set(['<p>']));
});

describe('on a phone', () => {
  test('the line, the map and Play are in view together, and the tools unfold', async () => {
    const page = await open(`<descent-figure>${views}${player}</descent-figure>`, phone);
    const { y, height } = await page.locator('.play').boundingBox();
    // A browser's own bars take some of the screen.
    expect(y + height).toBeLessThan(680);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect((await page.locator('#f div.head').boundingBox()).height).toBe(44);
    await page.locator('#f .more').tap();
    await page.locator('#f .add-point').tap();
    expect(await page.locator('#f').evaluate((it) => it.state.points.y.length)).toBe(5);
  });

  test('a finger drags a value sideways, and scrolls the page up and down', async () => {
    const page = await open(
      `<descent-figure>${views}${steps}</descent-figure><p style="height: 2000px">`,
      phone,
    );
    const slope = () => page.locator('#f').evaluate((it) => it.w);
    const at = await centreOf(page.getByRole('spinbutton'));
    await stroke(page, at, [100, 0]);
    expect(await slope()).toBeCloseTo(2, 1);
    const before = await slope();
    await stroke(page, at, [0, -30]);
    await poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await slope()).toBe(before);
  });
});

test('the SVG export is shapes and text, and librsvg draws it as the PNG is drawn', async () => {
  const page = await open(`<descent-figure>${views}${player}</descent-figure>`, {
    viewport: { width: 900, height: 800 },
  });
  const figure = page.locator('descent-figure');
  const svg = await figure.evaluate(async (it) => (await it.exportImage({ type: 'svg' })).text());
  expect(svg.match(/<image /g)).toHaveLength(1);
  const paths = (text) => text.match(/<path /g).length;
  await page.locator('#s').evaluate((it) => (it.show = '-contours'));
  const plain = await figure.evaluate(async (it) => (await it.exportImage({ type: 'svg' })).text());
  expect(paths(svg) - paths(plain)).toBeGreaterThan(10);
  await page.locator('#s').evaluate((it) => (it.show = undefined));
  expect(svg).toMatch(/>L = 1\.25<\/text>/);
  expect(svg).not.toMatch(/>step \d+ of/);
  expect(svg).toContain('>Dear &#38; &#60;small&#62;</text>');

  const drawn = execFileSync(findProgram(['rsvg-convert'], ['librsvg2-bin']), { input: svg });
  const { ink, wrong } = await figure.evaluate(
    async (it, bytes) => {
      const files = [new Blob([new Uint8Array(bytes)]), await it.exportImage({ scale: 1 })];
      const [theirs, ours] = (await Promise.all(files.map((file) => createImageBitmap(file)))).map(
        (image) => {
          // At a third of the size, where letters need not match pixel for pixel.
          const pen = new OffscreenCanvas(image.width / 3, image.height / 3).getContext('2d');
          pen.imageSmoothingQuality = 'high';
          pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
          return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
        },
      );
      return {
        ink: ours.filter((value) => value < 190).length,
        wrong: ours.filter((value, i) => !(Math.abs(value - theirs[i]) < 65)).length,
      };
    },
    [...drawn],
  );
  expect(ink).toBeGreaterThan(5000);
  expect(wrong / ink).toBeLessThan(0.05);
});

// Each lesson figure's SVG, against its stored copy. `npm run test:pictures -- --update` rewrites them.
import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { lessonFigures, lessonIds } from '../support/lessons.js';
import { serve } from '../support/server.js';

/** The elements estimate the width of text, so at a fixed size nothing in a plot depends on a font. */
const fixedSize = `
  :is(fit-line, loss-surface, descent-curve, descent-player)::part(plot) {
    flex: none; width: 480px; height: 360px; min-height: 0; max-height: none; font-size: 12px;
  }
  descent-player:defined::part(plot) { height: 180px }`;

let server, browser, page;

beforeAll(async () => {
  server = await serve('dist');
  browser = await launchChromium();
  page = await browser.newPage({
    viewport: { width: 1200, height: 2000 },
    locale: 'en-US',
    reducedMotion: 'reduce',
  });
  await page.route('**/site/*.html', async (route) => {
    const html = await (await route.fetch()).text();
    await route.fulfill({
      contentType: 'text/html',
      body: html.replace('</head>', `<style>${fixedSize}</style></head>`),
    });
  });
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

/** Runs in the page: a figure's plots as one standalone SVG, with a line for each shape. */
async function pictureOf(figure) {
  figure.scrollIntoView();
  // The last step shows the most.
  figure.steps = 'buttons';
  figure.step = figure.querySelectorAll('descent-step').length;
  await figure.ready;
  const elements = [
    ...figure.querySelectorAll('fit-line, loss-surface, descent-curve, descent-player'),
  ];
  const plots = elements.flatMap(
    (element) => element.shadowRoot.querySelector('.plot > svg') ?? [],
  );

  const geometry = 'class transform x y cx cy r rx width height d'.split(' ');
  const inherited =
    'fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap paint-order font-size font-weight text-anchor'.split(
      ' ',
    );
  const rounded = (text) =>
    text.replace(/-?\d+\.\d{2,}(e-\d+)?/g, (number) => +(+number).toFixed(1));
  const escaped = (text) => text.replace(/[<&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

  function attributesOf(node, indent) {
    const [style, parentStyle] = [node, node.parentNode].map((one) => getComputedStyle(one));
    const look = inherited
      .filter((name) => node.localName === 'svg' || style[name] !== parentStyle[name])
      .map((name) => [name, style[name]]);
    if (style.opacity !== '1') look.push(['opacity', style.opacity]);
    const shape = geometry.flatMap((name) => {
      const value = node.getAttribute(name)?.trim();
      // A long path is broken before a command, so that a diff shows which stretch moved.
      return value ? [[name, rounded(value).replace(/(.{80,}?)(?=[ML])/g, `$1\n${indent}  `)]] : [];
    });
    return [...shape, ...look].map(([name, value]) => ` ${name}="${escaped(value)}"`).join('');
  }

  function linesOf(node, indent, extra = '') {
    if (getComputedStyle(node).display === 'none') return [];
    const tag = node.localName;
    const start = `${indent}<${tag}${extra}${attributesOf(node, indent)}`;
    if (tag === 'text') return `${start}>${escaped(node.textContent.trim())}</text>`;
    if (tag === 'path' && !node.getAttribute('d')) return [];
    if (tag !== 'g' && tag !== 'svg') return `${start}/>`;
    const children = [...node.children].flatMap((child) => linesOf(child, `${indent} `));
    return children.length ? [`${start}>`, ...children, `${indent}</${tag}>`] : [];
  }

  let top = 0;
  const lines = plots.flatMap((plot) => {
    const y = top;
    top += plot.viewBox.baseVal.height;
    return linesOf(plot, ' ', ` y="${y}" overflow="visible"`);
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="480" height="${top}" font-family="sans-serif">\n${lines.join('\n')}\n</svg>\n`;
}

test.each(lessonFigures)('$id looks as it is stored', async ({ id, page: name }) => {
  if (!page.url().endsWith(name)) await page.goto(`${server.url}/site/${name}`);
  const picture = await page.locator(`#${id}`).evaluate(pictureOf);
  await expect(picture).toMatchFileSnapshot(`../pictures/${id}.svg`);
});

test('no stored picture has lost its figure', () => {
  const stored = readdirSync('tests/pictures').map((file) => file.replace('.svg', ''));
  expect(stored.filter((id) => !lessonIds.includes(id))).toEqual([]);
});

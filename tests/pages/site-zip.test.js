// The zip that the site offers, unpacked and opened from disk.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { findFirefox } from '../support/browsers.js';
import { write } from '../support/project.js';
import { serve } from '../support/server.js';
import { fragmentOf } from '../unit/activity/support.js';
import { startMoodle } from './moodle.js';
import {
  answer,
  code,
  download,
  field,
  first,
  openFile,
  press,
  states,
  useSite,
  workbook,
} from './teacher.js';

const world = useSite();
let folder, pages, moodle;

beforeAll(async () => {
  const page = await world.open(`${world.site}/builder.html`);
  const [zip] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('.site-zip a').click(),
  ]);
  const files = unzipSync(readFileSync(await zip.path()));
  folder = join(world.folder, 'Téléchargements (1)');
  write(folder, files);
  pages = Object.keys(files).filter((name) => name.endsWith('.html'));
  moodle = await startMoodle();
});
afterAll(() => moodle.close());

const addressOf = (name) => pathToFileURL(join(folder, name)).href;
const fromDisk = (name, rest = '') => world.open(addressOf(name) + rest, { offline: true });

const quiz = ({ noise, ...more } = {}) =>
  `#${fragmentOf({
    blocks: [
      { type: 'figure', cells: [[{ tag: 'fit-line', attributes: { id: 'p', w: '1', noise } }]] },
      { type: 'task', attributes: { for: 'p', ask: 'loss' }, text: 'What is the loss?' },
    ],
    ...more,
  })}`;

it('every page loads all that it asks for, and links only to what the zip holds', async () => {
  expect(pages).toEqual(expect.arrayContaining(['index.html', 'builder.html', 'gallery.html']));
  const page = await world.open('about:blank', { offline: true });
  const failed = [];
  page.on('requestfailed', (request) => failed.push(request.url()));
  for (const name of pages) {
    await page.goto(addressOf(name));
    const links = await page.$$eval('a[href]', (all) => all.map(({ href }) => href));
    for (const link of links.filter((href) => href.startsWith('file:')))
      expect(() => readFileSync(new URL(link)), link).not.toThrow();
  }
  expect(failed).toEqual([]);
});

it('the gallery reads its data files, and its figures open in the builder', async () => {
  const online = await states(await world.open(`${world.site}/gallery.html`));
  const page = await fromDisk('gallery.html');
  const pointsOf = (all) => all.map(({ status, x, y }) => ({ status, x, y }));
  expect(pointsOf(await states(page))).toEqual(pointsOf(online));
  await page.locator('#penguins + details summary').click();
  await page.locator('#penguins + details .to-builder').click();
  await page.waitForURL(/builder\.html#/);
  expect((await first(page)).y).toHaveLength(342);
});

it('the builder makes a SCORM package that an LMS can grade', async () => {
  const page = await fromDisk('builder.html', quiz());
  moodle.reset().files = unzipSync(await download(page, 'Download the SCORM zip'));
  const student = await world.open(`${moodle.url}/player.html`);
  const frame = student.frameLocator('iframe').frameLocator('iframe');
  await answer(frame.locator('descent-task'), '1.25');
  await expect.poll(moodle.grade, { timeout: 20_000 }).toBe(100);
});

it('its files are those that the site makes, for homework in Chinese too', async () => {
  const rest = quiz({ homework: true, noise: '0.5', lang: 'zh' });
  const both = [await fromDisk('builder.html', rest)];
  both.push(await world.open(`${world.site}/builder.html${rest}`));
  const made = [];
  for (const page of both) {
    await field(page, 'Ids or names for the answer key, one on each line').fill('ada\nben');
    const zip = unzipSync(await download(page, 'Download the SCORM zip'));
    const others = [];
    for (const name of ['Download the HTML file', 'Download the answer key'])
      others.push(await download(page, name));
    made.push([...Object.values(zip), ...others].map((bytes) => `${Buffer.from(bytes)}`));
  }
  expect(made[0]).toEqual(made[1]);
});

it('it reads a workbook, and keeps the work through a reload', async () => {
  const page = await fromDisk('builder.html');
  const rows = [1, 2, 4].map((x, at) => [x, [7, 9, 8][at]]);
  await openFile(page, 'marks.xlsx', workbook({ A: rows }));
  await page.getByText('Using 3 points from marks.xlsx.').waitFor();
  await page.reload();
  expect(await first(page)).toMatchObject({ x: [1, 2, 4], y: [7, 9, 8] });
});

it('it says why it makes no code for a web page, which it does once it is on a host', async () => {
  const page = await fromDisk('builder.html', quiz());
  for (const name of ['Get the iframe code', 'Get the HTML snippet']) {
    await press(page, name);
    const route = page.locator('.route', { hasText: name });
    await route.getByText('a file on your own computer').waitFor();
    expect(await route.getByRole('textbox').count()).toBe(0);
  }
  const host = await serve(folder);
  try {
    const hosted = await world.open(`${host.url}/builder.html${quiz()}`);
    expect(await code(hosted, 'Get the iframe code')).toContain(`${host.url}/embed.html#`);
  } finally {
    host.close();
  }
});

it('the benchmark says that it needs a server', async () => {
  const page = await fromDisk('benchmark.html');
  await page.locator('#controls button').first().click();
  await page.getByText('needs a web server').waitFor();
});

it.skipIf(!findFirefox())('in Firefox too, the builder makes a SCORM package', async () => {
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: findFirefox() });
  try {
    const page = await browser.newPage();
    await page.goto(addressOf('builder.html'));
    await page.waitForSelector('#preview fit-line');
    // The file is taken as it is handed to the browser to save.
    await page.evaluate(() => {
      const { createObjectURL } = URL;
      URL.createObjectURL = (file) => createObjectURL((window.saved = file));
      document.querySelector('.route button').click();
    });
    await page.waitForFunction('window.saved');
    const bytes = await page.evaluate(async () => [...(await window.saved.bytes())]);
    const files = unzipSync(Uint8Array.from(bytes));
    expect(Object.keys(files)).toContain('imsmanifest.xml');
    expect(`${Buffer.from(files['descent-elements.js'])}`).toBe(
      readFileSync('dist/site/descent-elements.js', 'utf8'),
    );
    expect(await page.evaluate('location.hash')).toMatch(/^#v=2&z=/);
  } finally {
    await browser.close();
  }
});

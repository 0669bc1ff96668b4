// What the tests of the builder, the embed page and SCORM share.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inflateSync } from 'node:zlib';
import axe from 'axe-core';
import { strToU8, zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';
import { fragmentOf } from '../unit/activity/support.js';

export const elements = 'fit-line, loss-surface, descent-player, descent-curve, descent-task';

/** Text that would do harm, or vanish, wherever it was taken for markup. */
export const awkward = `"Q" 'q' <b>&amp;</b> </script><script>ran=1</script> <!-- {{ x }} [y] $&`;

/** A browser, the built site under a sub-path, and another origin that stands in for an LMS or a blog. */
export function useSite() {
  const world = { errors: [], contexts: [] };
  beforeAll(async () => {
    world.folder = mkdtempSync(join(tmpdir(), 'descent-site-'));
    symlinkSync(resolve('dist/site'), join(world.folder, 'my course'));
    world.server = await serve(world.folder);
    world.site = `${world.server.url}/my%20course`;
    world.host = await serve(join(world.folder, 'nothing'));
    world.browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of world.contexts.splice(0)) await context.close();
    expect(world.errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await world.browser.close();
    world.server.close();
    world.host.close();
    rmSync(world.folder, { recursive: true });
  });
  world.open = async (url, options) => {
    const context = await world.browser.newContext({
      viewport: { width: 1300, height: 900 },
      ...options,
    });
    world.contexts.push(context);
    context.setDefaultTimeout(20_000);
    context.on('weberror', (failure) => world.errors.push(failure.error().stack));
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
  /** Opens markup as a page of the other origin. */
  world.hostPage = (markup, options) => {
    world.host.pages['/page.html'] =
      `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="data:,">${markup}`;
    return world.open(`${world.host.url}/page.html`, options);
  };
  return world;
}

/** Waits for every element of a page or frame, and resolves to their states. */
export async function states(frame) {
  await frame.locator(elements).first().waitFor({ state: 'attached' });
  return frame.locator(elements).evaluateAll(async (all) => {
    await Promise.all(all.map((element) => element.ready));
    return all.map(({ state: { points, ...state } }) => ({
      ...state,
      x: Array.from(points.x, (item) => (item.length ? [...item] : item)),
      y: [...points.y],
    }));
  });
}

export const first = async (page) => (await states(page))[0];

/** The site, and ways into its builder and from there to the embed page. */
export function useBuilder() {
  const world = useSite();
  const builder = (rest = '', options) => world.open(`${world.site}/builder.html${rest}`, options);
  const withViews = (...views) =>
    builder(`#${fragmentOf({ blocks: [{ type: 'figure', cells: views.map((view) => [view]) }] })}`);
  const embedded = async (page) =>
    world.open(`${world.site}/embed.html${await page.evaluate(() => location.hash)}`);
  return { world, builder, withViews, embedded };
}

export const press = (page, name) =>
  page.getByRole('button', { name, exact: true }).first().click();
export const unfold = (page, title) => page.locator('summary', { hasText: title }).click();
export const field = (page, label) => page.getByLabel(label, { exact: true });

export const openFile = (page, name, content) =>
  page
    .getByLabel('Open your own file')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

/** A small .xlsx. A cell is text, a number, or `{ day }` for a date's serial number. */
export function workbook(sheets) {
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (value, at) =>
    typeof value === 'string'
      ? `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${at}" s="${value.day ? 1 : 0}"><v>${value.day ?? value}</v></c>`;
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, 'ABCD'[column] + (index + 1))).join('')}</row>`;
  const names = Object.keys(sheets);
  const files = {
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relations}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => `<Relationship Id="r${i}" Type="${relations}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join('')}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': `<styleSheet ${main}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  for (const [i, rows] of Object.values(sheets).entries()) {
    files[`xl/worksheets/sheet${i}.xml`] =
      `<worksheet ${main}><sheetData>${rows.map(row).join('')}</sheetData></worksheet>`;
  }
  return zipSync(
    Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])),
  );
}

/** All that the builder's address holds. */
export async function activityIn(page) {
  const packed = (await page.evaluate(() => location.hash)).split('z=')[1];
  return JSON.parse(inflateSync(Buffer.from(packed, 'base64url')));
}

export async function answer(task, text) {
  await task.getByRole('textbox').fill(text);
  await task.getByRole('button', { name: 'Check' }).click();
}

export async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name }).click(),
  ]);
  return readFileSync(await file.path());
}

export async function code(page, name) {
  const route = page.locator('.route', { has: page.getByRole('button', { name }) });
  await route.getByRole('button', { name }).click();
  return route.getByLabel('Code to paste').inputValue();
}

export async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  return violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' | ')}`,
  );
}

// Takes the manual's pictures from the built site, by doing what the manual tells its reader to do.
import { readFileSync } from 'node:fs';
import { launchChromium } from '../../tests/support/browsers.js';
import { serve } from '../../tests/support/server.js';

const [, readmeFigure] = /^```html\n([^]*?)^```/m.exec(readFileSync('README.md', 'utf8'));
const marks = 'Hours,Mark\n1,48\n2,55\n3,54\n4,66\n5,71\n6,absent\n7,78\n8,87';

const server = await serve('dist/site', {
  pages: { '/readme.html': `<!doctype html><body style="font: 16px system-ui">${readmeFigure}` },
});
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 860, height: 1100 } });

/** Of an element with a margin around it, or else of the window. */
async function take(name, target) {
  await target?.evaluate((element) => element.scrollIntoView({ block: 'center' }));
  await page.evaluate(() => document.activeElement.blur());
  await page.mouse.move(0, 0);
  await page.$$eval('descent-figure', (all) => Promise.all(all.map(({ ready }) => ready)));
  const box = await target?.boundingBox();
  const margin = 8;
  const clip = box && {
    x: box.x - margin,
    y: box.y - margin,
    width: box.width + 2 * margin,
    height: box.height + 2 * margin,
  };
  await page.screenshot({ path: `docs/pictures/${name}.png`, clip, animations: 'disabled' });
}

const field = (label) => page.getByLabel(label, { exact: true });
const press = (name) => page.getByRole('button', { name, exact: true }).click();

await page.goto(`${server.url}/readme.html`);
await take('three-elements', page.locator('descent-figure'));

await page.setViewportSize({ width: 1100, height: 720 });
await page.goto(`${server.url}/builder.html`);
await page.locator('#preview fit-line').waitFor();
await take('builder');

await page.setViewportSize({ width: 1100, height: 1100 });
const file = { name: 'marks.csv', mimeType: 'text/csv', buffer: Buffer.from(marks) };
await page.getByLabel('Open your own file').setInputFiles(file);
await page.getByText('Using 7 points').waitFor();
await take(
  'builder-data',
  page.locator('.fields', { has: page.getByLabel('Open your own file') }).last(),
);

await press('Add a question');
await field('Students must').selectOption('best-w');
await field('Tries allowed').fill('3');
await take('builder-question', page.locator('.card.task'));

await field('Give each student their own data').check();
await page.getByLabel('Ids or names').fill('ada\nben\nchidi');
await press('Check it for 30 students');
await page.getByText('for all 30 students').waitFor();
await take('builder-homework', page.locator('.homework'));

await take('builder-exports', page.locator('#exports'));

await browser.close();
server.close();

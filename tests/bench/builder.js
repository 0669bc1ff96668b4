// `node tests/bench/builder.js [small|large]`: how long a teacher waits in the built site's builder.
import { deflateSync } from 'node:zlib';
import { launchChromium } from '../support/browsers.js';
import { serve } from '../support/server.js';

const sizes = { small: 40, large: 100_000 };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sizes);

const task = (attributes) => ({ type: 'task', attributes: { for: 'p', ...attributes }, text: '?' });
const view = (tag, attributes) => [{ tag, attributes }];
const figure = [
  view('fit-line', { id: 'p', scaling: 'standardize' }),
  view('loss-surface', { for: 'p' }),
  view('descent-player', { for: 'p' }),
];
const blocks = [
  { type: 'figure', cells: figure },
  ...[{ goal: 'fit' }, { ask: 'loss' }, { ask: 'best-w' }, { goal: 'diverge' }].map(task),
];
const fragment = `v=2&z=${deflateSync(JSON.stringify({ blocks })).toString('base64url')}`;

function csv(rows) {
  const row = (_, i) => {
    const size = 50 + 200 * Math.random();
    return `${i + 1},${size.toFixed(1)},${(3 * size + 150 * Math.random()).toFixed(2)}`;
  };
  return Buffer.from(`id,size,price\n${Array.from({ length: rows }, row).join('\n')}`);
}

const server = await serve('dist/site');
const browser = await launchChromium();

for (const size of chosen) {
  console.log(`${sizes[size].toLocaleString('en')} points`);
  const page = await browser.newPage({ viewport: { width: 1300, height: 900 } });
  page.setDefaultTimeout(600_000);
  await page.addInitScript(() => {
    window.tasks = [];
    const keep = (list) => window.tasks.push(...list.getEntries().map((it) => it.duration));
    new PerformanceObserver(keep).observe({ type: 'longtask' });
  });
  // Searching the preview for a locator would take longer than what is timed.
  const form = page.locator('#form');
  const press = (name) =>
    page.locator('.form').getByRole('button', { name, exact: true }).dispatchEvent('click');
  const painted = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const drawn = async () => {
    await page.waitForSelector('#preview fit-line');
    await page.$$eval('#preview fit-line, #preview loss-surface, #preview descent-player', (all) =>
      Promise.all(all.map(({ ready }) => ready)),
    );
  };

  /** Prints the time to the frame that shows the result, and the longest task up to a second later. */
  async function time(name, act) {
    await page.waitForTimeout(100);
    await page.evaluate(() => window.tasks?.splice(0));
    const from = performance.now();
    await act();
    await painted();
    const took = Math.round(performance.now() - from);
    await page.waitForTimeout(1000);
    const longest = Math.max(0, ...(await page.evaluate(() => window.tasks.splice(0))));
    console.log(`  ${name}: ${took} ms; longest task ${longest || 'under 50'} ms`);
  }

  async function timeKey(name, label) {
    await form.getByLabel(label, { exact: true }).first().press('End');
    await painted();
    await time(name, () => page.keyboard.press('1'));
  }

  const timeDownload = (name) =>
    time(name, () => Promise.all([page.waitForEvent('download'), press(name)]));

  await time('Open', async () => {
    await page.goto(`${server.url}/builder.html#${fragment}`);
    await drawn();
  });
  const file = { name: 'houses.csv', mimeType: 'text/csv', buffer: csv(sizes[size]) };
  await time('Import', async () => {
    await form.getByLabel('Open your own file').setInputFiles(file);
    await form.getByText('from houses.csv').waitFor();
    await drawn();
  });
  await time('Reload', () => page.reload().then(drawn));
  await timeKey('A key in the title', 'Title');
  await form.locator('summary', { hasText: 'Model, loss' }).click();
  await timeKey('A key in the starting slope', 'Starting slope w');
  await timeDownload('Download the SCORM zip');
  await time('Turn homework on', async () => {
    await form.getByLabel('Give each student their own data').dispatchEvent('click');
    await drawn();
  });
  await time('Check it for 30 students', async () => {
    await press('Check it for 30 students');
    await form.getByText('Working:').waitFor({ state: 'detached' });
  });
  await timeDownload('Download the SCORM zip');
  const ids = Array.from({ length: 500 }, (_, i) => `s${i}`);
  await form.getByLabel('Ids or names').fill(ids.join('\n'));
  await timeDownload('Download the answer key');
  await page.close();
}

await browser.close();
server.close();

import { csvParse } from 'd3-dsv';
import { describe, expect, it } from 'vitest';
import { download, useSite, violations } from './teacher.js';

const world = useSite();

const open = (options) => world.open(`${world.site}/benchmark.html`, options);
const press = (page, name) => page.getByRole('button', { name }).click();
const racesRun = (page, least) =>
  page.waitForFunction((n) => document.querySelector('progress').value >= n, least, {
    timeout: 120_000,
  });
const status = (page, text, timeout) =>
  page.getByRole('status').filter({ hasText: text }).innerText({ timeout });

describe('the benchmark page', () => {
  it('runs every race, finds that the answers agree, and fills every figure', async () => {
    const page = await open();
    expect(await page.getByRole('button', { name: 'Download CSV' }).isDisabled()).toBe(true);
    await press(page, 'Run the benchmark');
    expect(await status(page, /Finished|could not/, 590_000)).toContain('Every answer agreed');

    const { complete, results, loadTimes } = JSON.parse(await download(page, 'Download JSON'));
    expect(complete).toBe(true);
    expect(await page.locator('#overall').innerText()).toMatch(/^On this device, SIMD/);
    expect(await page.locator('#coverage').innerText()).toContain('every loss and job');
    expect(Object.keys(loadTimes)).toEqual(['js', 'wasm', 'simd']);
    for (const model of ['textbook', 'mse', 'mae', 'huber', 'log', 'formula']) {
      for (const job of ['Loss', 'Gradient', 'Sweep', 'Descent']) {
        const series = results.filter(({ group, work }) => group === model && work === job);
        expect(series.map(({ size }) => size)).toEqual([10, 100, 1e3, 1e4, 1e5, 1e6]);
        expect(Object.keys(series[5].timings)).toEqual(['plain', 'js', 'wasm', 'simd']);
      }
    }

    const widths = results.filter(({ group }) => group === 'features').map(({ size }) => size);
    expect(widths).toEqual([2, 4, 8, 16, 32, 63, 2, 4, 8, 16, 32, 63]);
    expect(await page.locator('#features .chart .line').count()).toBe(8);

    for (const summary of await page.locator('summary').all()) await summary.click();
    for (const choice of await page.getByRole('radio').all()) {
      await choice.check();
      expect(await page.locator('#models .chart .line').count()).toBe(16);
      expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|Infinity|undefined|Not run/);
    }
    expect(await violations(page)).toEqual([]);
  }, 600_000);

  it('stops, keeps what it has, frees its memory and can start again', async () => {
    const page = await open();
    await press(page, 'Run the benchmark');
    await racesRun(page, 3);
    await press(page, 'Stop');
    const [, run] = /after (\d+) of/.exec(await status(page, 'Stopped'));

    const { complete, results } = JSON.parse(await download(page, 'Download JSON'));
    const rows = csvParse(String(await download(page, 'Download CSV')));
    expect([complete, results.length, rows.length]).toEqual([false, +run, 4 * run]);
    expect(rows[3]).toMatchObject({ work: 'Loss', size: '10', contender: 'simd', agrees: 'true' });
    expect(+rows[3].median_ms).toBe(results[0].timings.simd.median);
    const held = () => globalThis.DescentElements.createEngine().then((it) => it.bytesInUse);
    expect(await page.evaluate(held)).toBe(0);

    expect(await page.locator('#overall').innerText()).not.toContain('On this device');
    expect(await page.locator('main').innerText()).not.toContain('every loss and job');

    await press(page, 'Run again');
    await status(page, 'Running');
  });

  it('takes a double click on Run or Stop as one press', async () => {
    const page = await open();
    await page.getByRole('button', { name: 'Run the benchmark' }).dblclick();
    await racesRun(page, 2);
    await page.getByRole('button', { name: 'Stop' }).dblclick({ delay: 100 });
    expect(await status(page, 'Stopped')).toMatch(/after [1-9]/);
  });

  it('claims no agreement before a race has ended', async () => {
    const page = await open();
    await page.locator('button.primary').evaluate((button) => [button.click(), button.click()]);
    expect(await status(page, 'Stopped')).toBe('Stopped before the first race ended.');
  });

  it('makes its batches long enough for a coarse clock', async () => {
    const page = await open();
    await page.evaluate(() => {
      const now = performance.now.bind(performance);
      performance.now = () => 16 * Math.floor(now() / 16);
    });
    await press(page, 'Run the benchmark');
    await racesRun(page, 1);
    await press(page, 'Stop');
    expect(await status(page, 'Stopped')).toMatch(/every 16\sms/);
    const { results } = JSON.parse(await download(page, 'Download JSON'));
    for (const { batch } of Object.values(results[0].timings)) expect(batch).toBeGreaterThan(1);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|Infinity/);
  });

  it('says why it cannot run without WebAssembly', async () => {
    const page = await open();
    await page.evaluate(() => delete globalThis.WebAssembly);
    await press(page, 'Run the benchmark');
    expect(await status(page, 'could not go on')).toContain('WebAssembly');
  });

  for (const [width, colorScheme] of [
    [1300, 'light'],
    [320, 'dark'],
  ]) {
    it(`passes axe and fits ${width} px, ${colorScheme}`, async () => {
      const page = await open({ viewport: { width, height: 900 }, colorScheme });
      expect(await violations(page)).toEqual([]);
      await press(page, 'Run the benchmark');
      await racesRun(page, 12);
      await press(page, 'Stop');
      await status(page, 'Stopped');
      await page.locator('summary').first().click();
      expect(await violations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  }
});

// `npm run bench [filter]`: runs the rows whose text matches, in Chromium and Firefox.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import puppeteer from 'puppeteer-core';
import { chromiumFlags, findChromium, findFirefox } from '../support/browsers.js';
import { checkout } from '../support/project.js';
import { isShort, printRow, writeTable } from './report.js';
import { serveBenchmark, suites, viewport } from './site.js';

process.chdir(checkout);
const filter = process.argv.slice(2).join(' ');
const wanted = RegExp(filter, 'i');
const names = (process.env.BROWSERS ?? 'chromium,firefox').split(',');

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildIfStale(product, folder, script) {
  const files = readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);
  if (files.some((file) => changedAt(file) > changedAt(product)))
    execSync(`npm run --silent ${script}`, { stdio: 'inherit' });
}

/** Only the rows about loading need these. */
function buildPages() {
  buildIfStale('dist/lazy/descent-elements.js', 'components', 'build:lazy');
  buildIfStale('dist/locales/zh.js', 'components/locales', 'build:locales');
  for (const folder of ['components', 'demo/lessons'])
    buildIfStale('dist/site/descent-elements.js', folder, 'build:site');
}

const launchOptions = {
  chromium: async () => ({
    executablePath: await findChromium(),
    // WebGL for Plotly where there is no GPU, and memory measured at once.
    args: [
      ...chromiumFlags,
      '--enable-unsafe-swiftshader',
      '--enable-blink-features=ForceEagerMeasureMemory',
    ],
  }),
  firefox: () => ({ browser: 'firefox', executablePath: findFirefox() }),
};

let coldLoads = 0;

/** Each load is from a loopback name of its own, so that it finds no cached file or compiled code. */
const coldAddress = (url) => url.replace('127.0.0.1', `load-${++coldLoads}.localhost`);

async function coldLoad(browser, url) {
  const page = await browser.newPage();
  await page.goto(coldAddress(url));
  // A new tab has work of its own to finish first.
  await new Promise((resolve) => setTimeout(resolve, 300));
  return page.evaluate('load()').finally(() => page.close());
}

/** What each task takes over 50 ms, added up from navigation until all is drawn and a second has had no long one. */
async function blockingTime(browser, url) {
  const page = await browser.newPage();
  await page.setViewport({ width: 375, height: 667, deviceScaleFactor: 2, isMobile: true });
  await page.emulateCPUThrottling(4);
  await page.evaluateOnNewDocument(() => {
    window.longTasks = [];
    const observer = new PerformanceObserver((list) => window.longTasks.push(...list.getEntries()));
    observer.observe({ type: 'longtask' });
  });
  await page.goto(coldAddress(url));
  const blocked = page.evaluate(async () => {
    // Asking for `ready` would have a figure drawn sooner than the page itself does.
    const isDone = ({ shadowRoot }) =>
      shadowRoot?.querySelector('.plot svg') && !shadowRoot.querySelector('[part~="progress"]');
    const figures = [...document.querySelectorAll('fit-line, loss-surface, descent-curve')];
    if (!figures.length) throw new Error('The page has no figure.');
    for (let seen; seen !== window.longTasks.length || !figures.every(isDone);) {
      if (performance.now() > 60_000) throw new Error('A figure was not drawn.');
      seen = window.longTasks.length;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    return window.longTasks.reduce((sum, { duration }) => sum + duration - 50, 0);
  });
  return blocked.finally(() => page.close());
}

/** A page with a suite's rows, which can ask for what only the browser's driver can do. */
async function openSuite(browser, url, [name, deviceScaleFactor]) {
  const page = await browser.newPage();
  await page.setViewport({ ...viewport, deviceScaleFactor });
  await page.goto(`${url}/rows.html`);
  const runner = {
    press: (x, y) => page.mouse.move(Math.round(x), Math.round(y)).then(() => page.mouse.down()),
    release: () => page.mouse.up(),
    coldLoad: (path) => coldLoad(browser, url + path).finally(() => page.bringToFront()),
    blockingTime: (path) => blockingTime(browser, url + path).finally(() => page.bringToFront()),
  };
  for (const [key, act] of Object.entries(runner)) await page.exposeFunction(key, act);
  const rows = await page.evaluate(async (name) => {
    const { press, release, coldLoad, blockingTime } = window;
    window.runner = { press, release, coldLoad, blockingTime };
    window.rows = (await import(`/${name}.js`)).rows;
    return JSON.stringify(window.rows);
  }, name);
  return { page, rows: JSON.parse(rows) };
}

buildIfStale('components/engine/generated/kernels.ts', 'assembly', 'build:core');
buildIfStale('dist/descent-elements.js', 'components', 'build:script');
const server = await serveBenchmark();
const table = new Map();
const browsers = [];
const tally = { met: 0, short: 0, failed: 0 };

for (const name of names) {
  const options = await launchOptions[name]();
  if (!options.executablePath) {
    console.warn('Firefox was not found, so it is left out. Set FIREFOX_PATH to run it.');
    continue;
  }
  // A driver that watches the network has the page decode every response as text, which no reader's does.
  const browser = await puppeteer.launch({
    ...options,
    defaultViewport: viewport,
    networkEnabled: false,
  });
  const title = `${name[0].toUpperCase()}${name.slice(1)} ${/\d+/.exec(await browser.version())}`;
  browsers.push(title);
  console.log(title);
  try {
    for (const suite of suites) {
      const { page, rows } = await openSuite(browser, server.url, suite);
      for (const [index, row] of rows.entries()) {
        if (!wanted.test(row.work.replaceAll('`', ''))) continue;
        if (suite[0] === 'load-rows') buildPages();
        const result = await page
          .evaluate(`rows[${index}].measure()`)
          .catch((error) => ({ missing: error.message.split('\n')[0], failed: true }));
        if (result.failed) tally.failed++;
        else if (!result.missing) tally[isShort(row, result) ? 'short' : 'met']++;
        printRow(row, result, !!filter);
        if (!table.has(row.work)) table.set(row.work, { ...row, suite: suite[0], results: {} });
        table.get(row.work).results[title] = result;
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
server.close();

const seconds = Math.round(process.uptime());
console.log(`${tally.met} met, ${tally.short} short and ${tally.failed} failed, in ${seconds} s.`);
if (!table.size) console.error(`No row matches "${filter}".`);
if (tally.failed || !table.size) process.exitCode = 1;
else if (!filter && browsers.length === 2)
  await writeTable('docs/performance.md', [...table.values()], browsers);

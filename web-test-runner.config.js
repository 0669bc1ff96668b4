import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { chromiumFlags, findChromium, findFirefox } from './tests/support/browsers.js';

const wanted = (process.env.BROWSERS ?? 'chromium,firefox').split(',');

const browsers = [];
if (wanted.includes('chromium')) {
  const launchOptions = {
    executablePath: await findChromium(),
    args: chromiumFlags,
  };
  browsers.push(chromeLauncher({ launchOptions }));
}
if (wanted.includes('firefox')) {
  const executablePath = findFirefox();
  const launchOptions = { browser: 'firefox', executablePath };
  if (executablePath)
    browsers.push(Object.assign(chromeLauncher({ launchOptions }), { name: 'Firefox' }));
  else
    console.warn('Firefox was not found, so its tests are skipped. Set FIREFOX_PATH to run them.');
}

/** A real finger: down at the first position, through the others, and up. */
const touch = {
  name: 'touch',
  async executeCommand({ command, payload, session }) {
    if (command !== 'touch') return;
    const [first, ...rest] = payload;
    const { touchscreen } = session.browser.getPage(session.id);
    await touchscreen.touchStart(...first);
    for (const position of rest) await touchscreen.touchMove(...position);
    await touchscreen.touchEnd();
    return true;
  },
};

/** Two real fingers, level with each other, that spread from one distance to another about a spot. */
const pinch = {
  name: 'pinch',
  async executeCommand({ command, payload, session }) {
    if (command !== 'pinch') return;
    const [[x, y], from, to] = payload;
    const { touchscreen } = session.browser.getPage(session.id);
    const left = await touchscreen.touchStart(x - from / 2, y);
    const right = await touchscreen.touchStart(x + from / 2, y);
    await left.move(x - to / 2, y);
    await right.move(x + to / 2, y);
    await left.end();
    await right.end();
    return true;
  },
};

/** /reference/NAME is a file of REFERENCE_DATA; /slow/MS/TEXT answers with that text after a wait. */
async function fixtures(context, next) {
  const [, kind, first, second] = context.path.split('/').map(decodeURIComponent);
  if (kind === 'reference' && process.env.REFERENCE_DATA) {
    context.body = await readFile(join(process.env.REFERENCE_DATA, first));
  } else if (kind === 'slow') {
    await new Promise((resolve) => setTimeout(resolve, Number(first)));
    context.body = Buffer.from(second);
  } else await next();
}

export default {
  files: 'tests/elements/**/*.test.js',
  nodeResolve: { exportConditions: ['browser', 'default'], browser: true },
  browsers,
  // Real pointer and key input needs the one page that has the focus.
  concurrency: 1,
  concurrentBrowsers: 1,
  plugins: [sendMousePlugin(), sendKeysPlugin(), setViewportPlugin(), touch, pinch],
  middleware: [fixtures],
  testFramework: { config: { timeout: 30_000 } },
  testsFinishTimeout: 600_000,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <title>Element tests</title>
      <script src="/dist/descent-elements.js"></script>
      <script type="module" src="${framework}"></script>
    </html>`,
};

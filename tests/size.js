// Prints what readers download, and fails where that has grown past its limit.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { launchChromium } from './support/browsers.js';
import { allReady, lazyTag, readmeFigure, scriptsOf } from './support/lazy.js';
import { chunksOfLoneFigure } from './support/lone-figure.js';
import { serve } from './support/server.js';

const gzipped = (file) => gzipSync(file, { level: 9 }).length / 1000;
const built = (path) => readFileSync(`dist/${path}`);

/** Sizes are in kB. A budget that is out of reach has a `ceiling`, just over the size reached. */
function report(name, files, budget, ceiling = budget) {
  const size = files.reduce((sum, file) => sum + gzipped(file), 0);
  const verdicts = [`${size.toFixed(1)} kB gzipped`];
  if (budget) verdicts.push(`${size > budget ? 'MISSES' : 'within'} its budget of ${budget} kB`);
  if (size > budget && ceiling > budget)
    verdicts.push(`${size > ceiling ? 'OVER' : 'within'} its ceiling of ${ceiling} kB`);
  console.log(`${name}: ${verdicts.join('; ')}`);
  if (size > ceiling) process.exitCode = 1;
}

/** Every script that a page fetches through the lazy entry, until it is drawn and idle. */
async function fetchedFor(browser, body) {
  const server = await serve('dist', { pages: { '/': `<!doctype html>${lazyTag()}${body}` } });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
    const paths = scriptsOf(page);
    await page.goto(server.url);
    await allReady(page);
    await page.locator('.plot svg').last().waitFor();
    await page.waitForLoadState('networkidle');
    return paths;
  } finally {
    server.close();
  }
}

report('dist/descent-elements.js', [built('descent-elements.js')], 160, 267);
const browser = await launchChromium();
try {
  const paths = await fetchedFor(browser, readmeFigure);
  report('The README’s figure, by the lazy entry', paths.map(built), 80, 149);
  for (const path of paths) console.log(`  ${gzipped(built(path)).toFixed(1).padStart(5)} ${path}`);
  const lone = await fetchedFor(browser, '<fit-line></fit-line>');
  report('A lone <fit-line>, by the lazy entry', lone.map(built));
  const chunks = await chunksOfLoneFigure(browser);
  report(
    'A lone <fit-line>, bundled',
    chunks.map((chunk) => chunk.code ?? chunk.source),
  );
} finally {
  await browser.close();
}

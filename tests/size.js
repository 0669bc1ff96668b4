// Prints what readers download, beside each budget.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { launchChromium } from './support/browsers.js';
import { chunksOfLoneFigure } from './support/lone-figure.js';

function report(name, budget, files) {
  const size = files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0) / 1000;
  const verdict = size > budget ? 'over' : 'within';
  console.log(`${name}: ${size.toFixed(1)} kB gzipped, ${verdict} its budget of ${budget} kB`);
}

const browser = await launchChromium();
const chunks = await chunksOfLoneFigure(browser).finally(() => browser.close());

report('dist/descent-elements.js', 75, [readFileSync('dist/descent-elements.js')]);
report(
  'A bundled <fit-line> with inline data',
  35,
  chunks.map((chunk) => chunk.code ?? chunk.source),
);

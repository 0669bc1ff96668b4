// Writes the widget as a wheel. It holds nothing to compile, so building it needs no Python.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { bundle, importSource, project, writeArchive } from '../packaging.js';

const here = 'hosts/notebook';
const name = 'descent_elements';
const release = `${name}-${project.version}`;
const { rules } = await importSource(`${here}/rules.ts`);

const fields = (...lines) => `${lines.join('\n')}\n`;

const sources = readdirSync(`${here}/${name}`)
  .filter((file) => /\.(py|typed|css)$/.test(file))
  .map((file) => [`${name}/${file}`, readFileSync(`${here}/${name}/${file}`)]);
const script = readFileSync('dist/descent-elements.js', 'utf8');

const files = {
  ...Object.fromEntries(sources),
  [`${name}/widget.js`]: `${script}\n${bundle(`${here}/widget.ts`, { format: 'esm' })}`,
  [`${name}/rules.json`]: JSON.stringify(rules),
  [`${release}.dist-info/LICENSE`]: readFileSync('LICENSE'),
  [`${release}.dist-info/METADATA`]: fields(
    'Metadata-Version: 2.1',
    `Name: ${project.name}`,
    `Version: ${project.version}`,
    'Summary: Interactive figures of regression and gradient descent, in a notebook.',
    `License: ${project.license}`,
    'Requires-Python: >=3.10',
    'Requires-Dist: anywidget>=0.9',
    'Requires-Dist: ipywidgets>=8',
    'Requires-Dist: numpy>=1.23',
    'Requires-Dist: traitlets>=5.10',
  ),
  [`${release}.dist-info/WHEEL`]: fields(
    'Wheel-Version: 1.0',
    `Generator: ${project.name}`,
    'Root-Is-Purelib: true',
    'Tag: py3-none-any',
  ),
};

const record = `${release}.dist-info/RECORD`;
const entries = Object.entries(files).map(([path, content]) => {
  const hash = createHash('sha256').update(content).digest('base64url');
  return `${path},sha256=${hash},${Buffer.byteLength(content)}`;
});

writeArchive(`${release}-py3-none-any.whl`, {
  ...files,
  [record]: fields(...entries, `${record},,`),
});

// Writes the plugin as a zip that WordPress installs.
import { readdirSync, readFileSync } from 'node:fs';
import { bundle, importSource, project, writeArchive } from '../packaging.js';

const here = 'hosts/wordpress';
const { settings } = await importSource(`${here}/settings.ts`);

const sources = readdirSync(`${here}/plugin`).map((name) => [
  name,
  readFileSync(`${here}/plugin/${name}`, 'utf8').replace('{version}', project.version),
]);
const scripts = [
  'descent-elements.js',
  ...readdirSync('dist/locales').map((it) => `locales/${it}`),
];

const files = [
  ...sources,
  ...scripts.map((name) => [name, readFileSync(`dist/${name}`)]),
  ['activity.js', bundle(`${here}/activity.ts`)],
  ['editor.js', bundle(`${here}/editor.js`)],
  ['settings.json', JSON.stringify(settings)],
  ['LICENSE', readFileSync('LICENSE')],
];

writeArchive(
  'descent-elements-wordpress.zip',
  Object.fromEntries(files.map(([name, content]) => [`descent-elements/${name}`, content])),
);

// Packs dist/site as a zip whose pages work from disk, where a browser loads no module and fetches no file.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';

const site = 'dist/site';
const zipName = 'descent-elements-site.zip';

/** What pages fetch: the gallery's data, and what the builder puts in its exports. */
const fetched = /^(data\/|locales\/|(descent-elements|homework|scorm)\.js$|activity\.css$)/;
const moduleTag = /<script type="module"[^>]* src="([^"]+)"><\/script>/g;

/** One classic script that runs these modules. */
const classic = (modules, resolveDir) =>
  buildSync({
    stdin: { contents: modules.map((path) => `import '${path}';`).join(''), resolveDir },
    // Vite's preloader asks where its module is, to find chunks that are all in here.
    define: { 'import.meta.url': 'location.href', 'import.meta.resolve': 'undefined' },
    target: ['chrome105', 'firefox110', 'safari16.4'],
    bundle: true,
    // The package's `sideEffects` does not list the site's built files.
    ignoreAnnotations: true,
    minify: true,
    write: false,
  }).outputFiles[0].text;

/** A page that has modules, and the script that takes their place, by their names. */
function withoutModules(name, page) {
  const modules = [...page.matchAll(moduleTag)].map(([, path]) => path);
  if (!modules.length) return { [name]: page };
  const script = `assets/${name.replace(/html$/, 'js')}`;
  return {
    [script]: classic(modules, site),
    [name]: page
      .replace(moduleTag, '')
      .replace(/<link rel="modulepreload"[^>]*>/g, '')
      .replaceAll(' crossorigin', '')
      .replace('<script', '<script src="from-disk.js"></script>$&')
      .replace('</head>', `<script defer src="${script}"></script>$&`)
      // The zip does not hold itself.
      .replace(/<p class="site-zip">.*?<\/p>/gs, ''),
  };
}

const files = { 'from-disk.js': classic(['./from-disk.ts'], import.meta.dirname) };
const texts = {};
for (const path of readdirSync(site, { recursive: true })) {
  const name = path.replaceAll(sep, '/');
  if (name === zipName || /^assets\/.*\.js$/.test(name)) continue;
  if (statSync(join(site, path)).isDirectory()) continue;
  const content = readFileSync(join(site, path));
  if (fetched.test(name)) texts[name] = `${content}`;
  Object.assign(
    files,
    name.endsWith('.html') ? withoutModules(name, `${content}`) : { [name]: content },
  );
}
files['site-texts.js'] = `var siteTexts = ${JSON.stringify(texts)};`;
files.LICENSE = readFileSync('LICENSE');

const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
writeFileSync(join(site, zipName), zipSync(Object.fromEntries(entries)));

import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { path as referencePath, reference } from '../../docs/tools/api.js';
import { useHost } from '../support/host.js';
import { chunksOfLoneFigure } from '../support/lone-figure.js';
import { checkout, folderWith, install, pack, remove, run, write } from '../support/project.js';
import { serve } from '../support/server.js';
import { expectWorking, threeElements } from '../support/visit.js';

const readJson = (file) => JSON.parse(readFileSync(join(checkout, file), 'utf8'));
const tool = (name) => join(checkout, 'node_modules/.bin', name);
const node = (folder, script) => run(folder, 'node', '--input-type=module', '--eval', script);

const host = useHost();
const oneEach = ['/fit-line', '/loss-surface', '/descent-player'];
let scratch, tarball;

beforeAll(async () => {
  scratch = folderWith();
  tarball = await pack(scratch);
});

afterAll(() => remove(scratch));

/** A repository of the files as they are now, committed or not, and none of what is built. */
async function gitUrl() {
  const repository = join(scratch, 'repository');
  const files = await run(checkout, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const file of files.split('\0').filter((file) => file && existsSync(file))) {
    cpSync(file, join(repository, file));
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const command of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Snapshot']]) {
    await run(repository, 'git', ...command);
  }
  return `git+${pathToFileURL(repository)}`;
}

describe.each([
  ['tarball', () => tarball],
  ['git', gitUrl],
])('installed from %s into an empty project', (name, source) => {
  let project;

  beforeAll(async () => {
    project = join(scratch, name);
    write(project, { 'package.json': '{ "private": true, "type": "module" }' });
    await install(project, await source());
  });

  function writePage(...entries) {
    const imports = entries.map((entry) => `import 'descent-elements${entry}';`).join('');
    write(project, {
      'index.html': `<!doctype html>${threeElements}<script type="module">${imports}</script>`,
    });
  }

  test.each([
    ['the root entry', ['']],
    ['one entry for each', oneEach],
    ['the classic script', ['/descent-elements.js']],
  ])('Vite bundles three working elements from %s', async (_, entries) => {
    writePage(...entries);
    await run(project, tool('vite'), 'build');
    const server = await serve(join(project, 'dist'));
    onTestFinished(() => server.close());
    await expectWorking(await host.visit(server.url));
  });

  test('they work under Vite’s dev server', async () => {
    writePage(...oneEach);
    const server = await createServer({
      root: project,
      configFile: false,
      logLevel: 'error',
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    await expectWorking(await host.visit(server.resolvedUrls.local[0]));
  });

  test('the classic script finds its scalar WebAssembly beside it', async () => {
    const server = await serve(project, {
      pages: {
        '/': '<script src="node_modules/descent-elements/dist/descent-elements.js"></script>',
      },
    });
    onTestFinished(() => server.close());
    const page = await host.visit(server.url);
    const load = async () =>
      (await window.DescentElements.createEngine({ backend: 'wasm' })).backend;
    expect(await page.evaluate(load)).toBe('wasm');
  });

  test('the engine and the file parser run in plain Node', async () => {
    const printed = await node(
      project,
      `import { createEngine } from 'descent-elements/engine';
      import { readPoints } from 'descent-elements/data';
      const { x, y } = await readPoints('size;price\\n1;1,5\\n2;3,5\\n3;3,5\\n4;5,5');
      const fits = [];
      for (const backend of [undefined, 'wasm', 'js']) {
        const engine = await createEngine({ backend });
        fits.push({ backend: engine.backend, ...engine.problem({ x, y }).best() });
      }
      console.log(JSON.stringify(fits));`,
    );
    const best = { w: expect.closeTo(1.2, 12), b: expect.closeTo(0.5, 12) };
    expect(JSON.parse(printed)).toMatchObject(
      ['simd', 'wasm', 'js'].map((backend) => ({ backend, ...best })),
    );
  });

  test('a server imports every entry without a crash, a word or a pretend browser', async () => {
    const locales = join(project, 'node_modules/descent-elements/dist/locales');
    const entries = Object.keys(readJson('package.json').exports)
      .filter((entry) => !/\*|json$/.test(entry))
      .concat(existsSync(locales) ? readdirSync(locales).map((file) => `./locales/${file}`) : []);
    const printed = await node(
      project,
      `process.stderr.write = (text) => process.stdout.write(text);
      WebAssembly.instantiate = () => console.log('compiled at import');
      for (const entry of ${JSON.stringify(entries)}) await import(entry.replace('.', 'descent-elements'));
      console.log(typeof window, typeof document, typeof HTMLElement, !!globalThis.customElements?.get('fit-line'));`,
    );
    expect(printed).toBe('undefined undefined undefined false\n');
  });

  test('every link in its README and docs leads to a file that it holds', () => {
    const root = join(project, 'node_modules/descent-elements');
    const pages = readdirSync(join(root, 'docs')).filter((file) => file.endsWith('.md'));
    const links = ['README.md', ...pages.map((file) => `docs/${file}`)].flatMap((page) =>
      [...readFileSync(join(root, page), 'utf8').matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(
        ([, target]) => join(page, '..', target),
      ),
    );
    expect(links).toContain('docs/embedding.md');
    expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
  });

  test('its types pass a strict check, libraries included', async () => {
    cpSync(join(import.meta.dirname, 'package-consumer.js'), join(project, 'consumer.js'));
    const strict = ['--strict', '--skipLibCheck', 'false', '--allowJs', '--checkJs', '--noEmit'];
    await expect(
      run(project, tool('tsc'), ...strict, '--module', 'nodenext', 'consumer.js'),
    ).resolves.toBe('');
  });
});

test('publint has nothing to say', async () => {
  const { buffer } = new Uint8Array(readFileSync(tarball));
  expect((await publint({ pack: { tarball: buffer } })).messages).toEqual([]);
});

test('a lone <fit-line> loads no file parser, formulas, other backend or other element', async () => {
  const modules = (await chunksOfLoneFigure(host.browser)).flatMap((chunk) => chunk.moduleIds);
  expect(modules).toContainEqual(expect.stringMatching(/generated\/simd/));
  const unwanted =
    /data\/(read|split|fetch)|d3-dsv|engine\/formula\/|jsep|generated\/(js|wasm)|modules\/(loss-surface|descent-player|descent-task)/;
  expect(modules.filter((id) => unwanted.test(id))).toEqual([]);
});

test('the manifest describes every attribute of every element, and each can be assigned', async () => {
  const described = readJson('custom-elements.json')
    .modules.flatMap((module) => module.declarations)
    .filter((declaration) => declaration.tagName);
  const classes = Object.entries(await import('../../dist/modules/index.js')).filter(
    ([, exported]) => exported.observedAttributes,
  );
  expect(described.map(({ name }) => name).sort()).toEqual(classes.map(([name]) => name).sort());
  for (const [name, { observedAttributes, prototype }] of classes) {
    const { attributes } = described.find((element) => element.name === name);
    const observed = observedAttributes.filter((attribute) => attribute !== 'id');
    expect(attributes.map((it) => it.name).sort()).toEqual(observed.sort());
    for (const { fieldName, description } of attributes) {
      expect(description, fieldName).toBeTruthy();
      // React throws on a property that has only a getter.
      expect(prototype.__lookupSetter__(fieldName), fieldName).toBeDefined();
    }
  }
});

test('docs/api.md is what `npm run docs` writes', async () => {
  expect(readFileSync(referencePath, 'utf8')).toBe(await reference());
});

test('no lockfile names a registry', async () => {
  const lockfiles = (await run(checkout, 'git', 'ls-files', '*package-lock.json')).trim();
  for (const file of lockfiles.split('\n')) {
    const pinned = Object.values(readJson(file).packages).filter((entry) => entry.resolved);
    expect(pinned, file).toEqual([]);
  }
});

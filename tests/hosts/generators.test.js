// The recipes of docs/embedding.md in Quarto, Jekyll and MkDocs. Each post is in a folder below the top.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, remove, run } from '../support/project.js';
import { recipes } from '../support/recipes.js';
import { serve } from '../support/server.js';
import { expectWorking } from '../support/visit.js';
import { useBrowser } from './support/browser.js';
import { quarto } from './support/packages.js';

const visit = useBrowser();
const script = readFileSync('dist/descent-elements.js');
const [figure, scriptTag] = recipes('Markdown');

const post = (markup, settings = '') =>
  `---\ntitle: Houses\n${settings}\n---\n\nDrag the _line_.\n\n${markup}\n\nThe end.\n`;

function site(files) {
  const folder = folderWith(files);
  onTestFinished(() => remove(folder));
  return folder;
}

async function expectWorkingAt(folder, path) {
  const server = await serve(folder);
  onTestFinished(() => server.close());
  const page = await visit(server.url + path);
  await expectWorking(page);
  return page;
}

describe('Quarto', () => {
  const [rawBlock] = recipes('Pandoc');

  /** It finds its own tools by the variables that its environment sets. */
  async function render(folder, ...args) {
    const command =
      'for it in "$0"/etc/conda/activate.d/*.sh; do . "$it"; done; quarto render "$@"';
    const prefix = await quarto();
    const variables = [`CONDA_PREFIX=${prefix}`, `PATH=${prefix}/bin:${process.env.PATH}`];
    await run(folder, 'env', ...variables, 'bash', '-c', command, prefix, ...args);
  }

  test('a website that is served below the root', async () => {
    const task = '<descent-task answer="6">What is 1*2*3?</descent-task>';
    const markup = rawBlock.replace('src="', 'src="/').replace('<fit-line', `${task}<fit-line`);
    const folder = site({
      '_quarto.yml': 'project:\n  type: website\n',
      'posts/houses.qmd': post(markup),
      'descent-elements.js': script,
    });
    await render(folder);
    const page = await expectWorkingAt(folder, '/_site/posts/houses.html');
    expect(await page.locator('descent-task').textContent()).toBe('What is 1*2*3?');
  });

  test('one document with the script inside', async () => {
    const folder = site({
      'houses.qmd': post(rawBlock, 'embed-resources: true'),
      'descent-elements.js': script,
    });
    await render(folder, 'houses.qmd');
    remove(join(folder, 'descent-elements.js'));
    await expectWorking(await visit(pathToFileURL(join(folder, 'houses.html')).href));
  });
});

test.each([
  ['at the root', '', scriptTag],
  ['under a baseurl', '/course', recipes('Jekyll')[0]],
])('Jekyll, %s', async (_, base, tag) => {
  const folder = site({
    'source/_config.yml': `baseurl: "${base}"\n`,
    'source/_layouts/post.html': '<!doctype html><meta charset="utf-8">{{ content }}',
    'source/_posts/2024-01-31-houses.md': post(`${tag}\n${figure}`, 'layout: post'),
    'source/descent-elements.js': script,
  });
  await run(folder, 'jekyll', 'build', '--source', 'source', '--destination', `public${base}`);
  await expectWorkingAt(join(folder, 'public'), `${base}/2024/01/31/houses.html`);
});

test('MkDocs, served below the root', async () => {
  // Its theme would fetch a highlighter from another site.
  const base = 'site_name: Course\ntheme:\n  name: mkdocs\n  highlightjs: false\n';
  const folder = site({
    'mkdocs.yml': base + recipes('MkDocs')[0],
    'docs/posts/houses.md': post(figure),
    'docs/descent-elements.js': script,
  });
  await run(folder, 'mkdocs', 'build');
  await expectWorkingAt(folder, '/site/posts/houses/');
});

// Posts that site generators build from Markdown, by the recipes in docs/embedding.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/browsers.js';
import { useHost } from '../support/host.js';
import { folderWith, remove, run } from '../support/project.js';
import { recipes } from '../support/recipes.js';
import { serve } from '../support/server.js';
import { expectWorking, threeElements } from '../support/visit.js';

const host = useHost();
const script = readFileSync('dist/descent-elements.js');
const [figure, scriptTag] = recipes('Markdown');
const post = (markup) => `---\ntitle: Houses\n---\n\nDrag the _line_.\n\n${markup}\n\nThe end.\n`;

function site(files) {
  const folder = folderWith(files);
  onTestFinished(() => remove(folder));
  return folder;
}

const hugo = findProgram(['hugo'], ['hugo']);

describe.skipIf(!hugo)('Hugo', () => {
  const [shortcode, usage, unsafe] = recipes('Hugo');
  const base = 'baseURL = "/"\ndisableKinds = ["home", "section", "taxonomy", "term"]\n';

  test.each([
    ['a shortcode', base, usage],
    ['raw HTML', base + unsafe, `${scriptTag}\n${figure}`],
  ])('a post with %s, minified', async (_, config, markup) => {
    const folder = site({
      'config.toml': config,
      'content/posts/houses.md': post(markup),
      'layouts/_default/single.html': '<!doctype html><title>{{ .Title }}</title>{{ .Content }}',
      'layouts/shortcodes/descent.html': shortcode,
      'static/descent-elements.js': script,
    });
    await run(folder, hugo, '--minify');
    const server = await serve(join(folder, 'public'));
    onTestFinished(() => server.close());
    await expectWorking(await host.visit(`${server.url}/posts/houses/`));
  });
});

const pandoc = findProgram(['pandoc'], ['pandoc']);

describe.skipIf(!pandoc)('Pandoc', () => {
  const [rawBlock, command] = recipes('Pandoc');
  const beside = scriptTag.replace('"/', '"');

  async function convert(markup, ...flags) {
    const folder = site({ 'post.md': post(markup), 'descent-elements.js': script });
    await run(folder, pandoc, ...command.trim().split(' ').slice(1), ...flags);
    if (flags.length) remove(join(folder, 'descent-elements.js'));
    return host.visit(pathToFileURL(join(folder, 'post.html')).href);
  }

  test.each([
    ['in a raw block', rawBlock, []],
    ['in a div', `${beside}\n${figure}`, []],
    ['left bare, and so wrapped in a paragraph', `${beside}\n${threeElements}`, []],
    ['with the script inlined', rawBlock, ['--self-contained']],
  ])('a post with the tags %s', async (_, markup, flags) => {
    await expectWorking(await convert(markup, ...flags));
  });

  test('a raw block keeps the stars of a question', async () => {
    const task = '<descent-task answer="6">What is 1*2*3?</descent-task>';
    const page = await convert(rawBlock.replace('<fit-line', `${task}<fit-line`));
    expect(await page.locator('descent-task').textContent()).toBe('What is 1*2*3?');
  });
});

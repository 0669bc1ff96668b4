import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { checkout, folderWith, remove } from './project.js';
import { serve } from './server.js';

/** Bundles a page of one `<fit-line>` with inline data; resolves to the chunks that a browser asks for. */
export async function chunksOfLoneFigure(browser) {
  const root = folderWith({
    'index.html': `<!doctype html><fit-line data="1,1.5 2,3.5 3,3.5 4,5.5" w="1"></fit-line>
      <script type="module">import 'descent-elements/fit-line';</script>`,
  });
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(checkout, join(root, 'node_modules/descent-elements'), 'junction');
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    resolve: { conditions: ['browser', 'production'] },
  });
  const server = await serve(join(root, 'dist'));
  const page = await browser.newPage();
  try {
    const asked = [];
    page.on('request', (request) => asked.push(request.url()));
    await page.goto(server.url);
    await page.locator('fit-line .loss').waitFor();
    await page.waitForLoadState('networkidle');
    return output.filter((file) => asked.includes(`${server.url}/${file.fileName}`));
  } finally {
    await page.close();
    server.close();
    remove(root);
  }
}

// The four apps in demo/frameworks/ are the same app, so one reader's visit tests them all.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browsers.js';
import { poll, settled } from '../support/host.js';
import { checkout, folderWith, install, pack, remove, run, write } from '../support/project.js';
import { recipes } from '../support/recipes.js';
import { serve } from '../support/server.js';
import { coloursIn, drag, stateOf } from '../support/visit.js';

let browser, scratch, tarball;

beforeAll(async () => {
  browser = await launchChromium();
  scratch = folderWith();
  tarball = await pack(scratch);
});

afterAll(async () => {
  await browser.close();
  remove(scratch);
});

/** The line and the points that an element shows. */
async function contentsOf(element) {
  const { w, b, points } = await stateOf(element);
  return { w, b, x: [...points.x], y: [...points.y] };
}

/** Drags a point and then the line, and resolves to the result. */
async function edit(figure) {
  const before = await contentsOf(figure);
  await drag(figure.locator('.point-1'), 0, 50);
  await drag(figure.locator('.shift-line'), 0, -30);
  const after = await contentsOf(figure);
  expect(after.y[1]).toBeLessThan(before.y[1]);
  expect(after.b).toBeGreaterThan(before.b);
  return after;
}

describe.each([
  ['React 19', 'react', 'tsx'],
  ['Vue 3', 'vue', 'vue'],
  ['Svelte 5', 'svelte', 'svelte'],
  ['Angular 21', 'angular', 'ts'],
])('%s', (heading, framework, extension) => {
  let app, server, page, houses, errors;
  const press = (name) => page.getByRole('button', { name, exact: true }).click();

  beforeAll(async () => {
    app = join(scratch, framework);
    const filter = (path) => !/[\\/](node_modules|dist)$/.test(path);
    cpSync(join(checkout, 'demo/frameworks', framework), app, { recursive: true, filter });
    // The build checks the types of the docs' shorter example too.
    write(app, { [`src/DocsExample.${extension}`]: recipes(heading)[0] });
    await install(app, tarball);
    await run(app, 'npm', 'run', 'build');
    server = await serve(join(app, 'dist'), { pages: { '/favicon.ico': '' } });
  });

  afterAll(() => server?.close());

  beforeEach(async () => {
    page = await browser.newPage({ viewport: { width: 700, height: 2200 } });
    errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(server.url);
    houses = page.locator('#houses');
    await houses.locator('.shift-line').waitFor();
    await settled(page);
  });

  afterEach(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });

  test('state flows in', async () => {
    const surface = page.locator('loss-surface');
    const loss = () => houses.locator('.loss').textContent();
    expect(await loss()).toBe('L = 1.25');
    await press('Best line');
    await poll(loss).toBe('L = 0.2');
    await press('Other points');
    await poll(() => contentsOf(surface)).toEqual({ w: 1.2, b: 0.5, x: [1, 2, 3], y: [1, 3, 2] });
    expect(await coloursIn(surface)).toBeGreaterThan(20);
    expect(await page.locator('descent-player').evaluate((it) => it.run.rate)).toBe(0.05);
  });

  test('a drag flows out', async () => {
    const { w, b } = await edit(houses);
    await poll(() => page.locator('output').innerText()).toBe(`${w}, ${b}`);
  });

  test('a re-render wipes no edit, no undo history and no step', async () => {
    const [sketch, player] = [page.locator('#sketch'), page.locator('descent-player')];
    const edits = [await edit(houses), await edit(sketch)];
    await player.locator('.step-forward').click();
    await page.getByLabel('Axis title').fill('Floor area');
    await sketch.getByText('Floor area').waitFor();
    expect(await player.evaluate((it) => it.step)).toBe(1);
    await player.locator('.rewind').click();
    expect([await contentsOf(houses), await contentsOf(sketch)]).toEqual(edits);
    await houses.locator('.undo').click();
    await poll(async () => (await contentsOf(houses)).y).toEqual([1.5, 3.5, 3.5, 5.5]);
  });

  test('a recreated element restores from the state, and its followers find it', async () => {
    const edited = await edit(houses);
    await press('Show or hide');
    await houses.waitFor({ state: 'detached' });
    await press('Show or hide');
    expect(await contentsOf(houses)).toEqual(edited);
    expect(await contentsOf(page.locator('loss-surface'))).toEqual(edited);
  });

  if (framework !== 'react') return;

  test('a server renders the tags with their attributes', async () => {
    write(app, {
      'server.tsx': `import { renderToString } from 'react-dom/server';
        import { App } from './src/App';
        console.log(renderToString(<App />));`,
    });
    await run(app, 'npx', 'vite', 'build', '--ssr', 'server.tsx', '--outDir', 'server');
    expect(await run(app, 'node', 'server/server.js')).toContain(
      '<fit-line id="houses" editable="" data="1,1.5 2,3.5 3,3.5 4,5.5" w="1" b="0" x-label="Size">',
    );
  });

  test('the JSX types take text for any value, and catch mistakes', async () => {
    write(app, {
      'src/typed.tsx': `
        <fit-line w="1" xRange={[0, 5]} y-range="0 9" huberDelta={2} className="wide" ref={(it) => it?.reset()} />;
        // @ts-expect-error
        <fit-line loss="hinge" />;
        // @ts-expect-error
        <descent-player playing />;
        // @ts-expect-error
        <descent-player batch-size={[]} />;
        // @ts-expect-error
        <descent-task ontask-result={({ detail }) => detail.w} />;`,
    });
    await expect(run(app, 'npx', 'tsc')).resolves.toBe('');
  });
});

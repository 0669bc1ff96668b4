// The wheel, installed and used in JupyterLab.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createEngine } from '../../components/engine/index.js';
import { poll } from '../support/host.js';
import { write } from '../support/project.js';
import { recipes } from '../support/recipes.js';
import { centreOf, coloursIn, drag, expectWorking, stateOf } from '../support/visit.js';
import { useBrowser } from './support/browser.js';
import { notebookIn, notebookOf, startJupyter } from './support/jupyter.js';

const visit = useBrowser();
let lab;

beforeAll(async () => void (lab = await startJupyter()));
afterAll(() => lab?.stop());

async function open(name, content) {
  write(lab.folder, { [name]: content });
  return notebookIn(await visit(lab.addressOf(name)));
}

const close = (value) => expect.closeTo(value, 9);

/** The line in a cell's output, once it is in view and drawn. */
async function lineIn(cell) {
  const line = cell.locator('fit-line');
  await centreOf(line);
  await line.locator('.loss').waitFor();
  return line;
}

const shownIn = (line) => poll(async () => (await stateOf(line)).parameters);

function verdictIn(cell, place = 1) {
  const player = cell.locator('descent-player').nth(place);
  return poll(async () => {
    await centreOf(player);
    return player.locator('[part~=diagnosis]').textContent();
  });
}

describe('the Python', () => {
  const sources = ['.', resolve('tests/hosts')];
  const config = '--config=pyproject.toml';

  test('passes Ruff', async () => {
    await lab.tool('hosts/notebook', 'ruff', 'check', '--no-cache', config, ...sources);
    await lab.tool('hosts/notebook', 'ruff', 'format', '--no-cache', '--diff', config, ...sources);
  });

  test('passes mypy', () => lab.tool('hosts/notebook', 'mypy'));

  test('passes its own tests', () =>
    lab.tool(lab.folder, 'pytest', '--quiet', resolve('tests/hosts/test_figure.py')));

  test('refuses the formulas that the engine refuses, in the same words', async () => {
    const engine = await createEngine();
    const verdictOn = (model) => {
      try {
        return engine.problem({ x: [1, 2], y: [3, 4], model }).dispose() ?? '';
      } catch ({ message }) {
        return message;
      }
    };
    const pieces = 'w* x+ b x 2 .5e3 pi π q ln( exp( max( max(w, sin ( ) ) , - − * ** ^ ÷ . [ é';
    const piece = fc.constantFrom(...pieces.split(' '), ' ', '\u00a0');
    const formulas = fc
      .sample(fc.array(piece, { maxLength: 6 }), { numRuns: 5000, seed: 1 })
      .map((parts) => `w+${parts.join('')}`);
    write(lab.folder, {
      'formulas.json': JSON.stringify(formulas),
      'formulas.py': `import json, descent_elements as de
figure = de.Figure([1, 2], [3, 4])
for model in json.load(open("formulas.json")):
    try: print(figure.update(model=model) or "")
    except ValueError as error: print(error)`,
    });
    const verdicts = formulas.map(verdictOn);
    expect(verdicts.filter((it) => !it).length).toBeGreaterThan(50);
    const printed = await lab.tool(lab.folder, 'python', '-X', 'utf8', 'formulas.py');
    expect(printed.split('\n').slice(0, -1)).toEqual(verdicts);
  });
});

describe('in JupyterLab', () => {
  let notebook;
  const asked = (source) => poll(() => notebook.ask(source));

  beforeAll(async () => {
    notebook = await open('widget.ipynb', notebookOf([{ source: '' }]));
    await notebook.cell(`import descent_elements as de, numpy as np, pandas as pd
x, y = [1, 2, 3, 4], [1.5, 3.5, 3.5, 5.5]`);
  });
  afterAll(() => notebook?.page.close());

  test('w and b follow the reader, and assigning moves the figure', async () => {
    const cell = await notebook.cell('one = de.show(x, y, loss="mse", rate=0.05, w=1)');
    const line = await lineIn(cell);
    await expectWorking(cell);
    const { w, b } = await stateOf(line);
    await asked('one.w, one.b, one.best').toEqual([w, b, { w: close(1.2), b: close(0.5) }]);

    // These are the values that it was given at first.
    expect(await notebook.ask('one.w, one.b = 1, 0\none.w, one.b')).toEqual([1, 0]);
    await shownIn(line).toEqual({ w: 1, b: 0 });
    await cell.locator('[part~="step-forward"]').click();
    await asked('one.w, one.b').toEqual([close(1.275), close(0.1)]);
    await notebook.ask('one.update(w=1, b=0)');
    await shownIn(line).toEqual({ w: 1, b: 0 });
  });

  test('points follow the reader, and assigning brings the first ones back', async () => {
    const line = await lineIn(await notebook.cell('edited = de.show(x, y)'));
    const heights = () => line.evaluate((it) => [...it.state.points.y]);
    await drag(line.locator('.point-3'), 0, 60);
    const dragged = await heights();
    expect(dragged[3]).toBeLessThan(5);
    await asked('edited.points.y').toEqual(dragged);
    await notebook.ask('edited.update(points=(x, y))');
    await poll(heights).toEqual([1.5, 3.5, 3.5, 5.5]);
  });

  test('points and a start that are assigned apart get the axes that they would together', async () => {
    const options = 'colormap="gray", equal_scale=True';
    const cornerOf = async (cell) => {
      await lineIn(cell);
      return cell
        .locator('loss-surface')
        .evaluate((it) => it.ready.then(() => it.fromPixel(99, 99)));
    };
    const together = await cornerOf(await notebook.cell(`de.show(x, y, w=1, b=2, ${options})`));
    const cell = await notebook.cell(
      `late = de.show(x, np.array(y) * 1e3, w=2e3, b=9e2, ${options})`,
    );
    const line = await lineIn(cell);
    for (const assignment of ['points = x, y', 'w = 1', 'b = 2']) {
      await notebook.ask(`late.${assignment}\nNone`);
      await asked('late.best and late.best["w"]').toEqual(close(1.2));
    }
    await poll(() => cornerOf(cell)).toEqual(together);

    // A slider that is linked to it must not shake the axes.
    await notebook.ask('late.update(w=1.1)');
    await shownIn(line).toEqual({ w: 1.1, b: 2 });
    expect(await cornerOf(cell)).toEqual(together);
  });

  test('a figure follows a change of theme, and back', async () => {
    const { page } = notebook;
    const figure = (await lineIn(await notebook.cell('de.show(x, y)'))).locator('.figure');
    for (const theme of ['Dark', 'Light']) {
      await page.getByRole('menuitem', { name: 'Settings', exact: true }).click();
      await page.locator('.lm-Menu').getByText('Theme', { exact: true }).click();
      await page.locator('.lm-Menu').getByText(`JupyterLab ${theme}`, { exact: true }).click();
      await poll(() => figure.evaluate((it) => it.matches('.dark'))).toBe(theme === 'Dark');
      await page.locator('#jupyterlab-splash').waitFor({ state: 'detached' });
    }
  });

  test('a typed rate reaches Python, and its keys are no commands to the notebook', async () => {
    const cell = await notebook.cell('typed = de.show(x, y, rate=0.05); typed');
    await lineIn(cell);
    const player = cell.locator('descent-player');
    await player.locator('input:not([type=range])').first().selectText();
    await notebook.page.keyboard.type('0.012\n');
    await asked('typed.rate').toBe(0.012);
    await notebook.ask('typed.update(rate=0.05)');
    await poll(() => player.evaluate((it) => it.rate)).toBe(0.05);
  });

  test('two figures keep apart, and two outputs of one keep together', async () => {
    const cell = await notebook.cell(
      'a, b = de.Figure(x, y), de.Figure(y, x, w=2)\ndisplay(a, b, a)',
    );
    await poll(() => cell.locator('fit-line').count()).toBe(3);
    const [first, other, again] = await cell.locator('fit-line').all();
    await drag(first.locator('.shift-line'), 0, -40);
    const { parameters } = await stateOf(first);
    expect(parameters.b).toBeGreaterThan(0);
    await shownIn(again).toEqual(parameters);
    await shownIn(other).toEqual({ w: 2, b: 0 });
    await asked('a.parameters, b.parameters').toEqual([parameters, { w: 2, b: 0 }]);
  });

  test('a DataFrame gives several features their names, and the fit is NumPy’s', async () => {
    const cell = await notebook.cell(`rng = np.random.default_rng(1)
table = pd.DataFrame({"<b>size</b>": rng.normal(2000, 500, 50), "rooms": rng.integers(1, 6, 50)})
price = (table @ [140, -8000] + rng.normal(9e4, 2e4, 50)).rename("price")
many = de.show(table, price, scaling="standardize")`);
    const line = await lineIn(cell);
    expect(await stateOf(line)).toMatchObject({ xLabel: '<b>size</b>', yLabel: 'price' });
    expect(await coloursIn(cell.locator('loss-surface'))).toBeGreaterThan(20);
    const fit = 'np.linalg.lstsq(np.c_[table, np.ones(50)], price)[0]';
    await asked(`many.best and list(many.best.values()) / ${fit}`).toEqual([1, 1, 1].map(close));
    await notebook.ask('many.update(w=[100, -5], b=7)');
    await shownIn(line).toEqual({ w1: 100, w2: -5, b: 7 });
  });

  test('a million points go there, and come back with an edit', async () => {
    const cell = await notebook.cell(`rng = np.random.default_rng(2)
xs = rng.uniform(0, 10, 1_000_000); ys = 3 * xs + 2 + rng.normal(size=xs.size)
large = de.show(xs, ys)`);
    const line = await lineIn(cell);
    const ratios = 'large.best and list(large.best.values()) / np.polyfit(xs, ys, 1)';
    await asked(ratios).toEqual([1, 1].map(close));
    await line.locator('.plot').click({ position: { x: 120, y: 40 } });
    await asked('len(large.points.y)').toBe(1_000_001);
    expect(await notebook.ask('np.array_equal(large.points.y[:-1], ys)')).toBe(true);
  });

  test('a mistake that only the browser finds is raised at the next use, until it is put right', async () => {
    const cell = await notebook.cell('wrong = de.show(x, y, marks="A")');
    const words = await cell.locator('fit-line [role=alert]').textContent();
    expect(words).toContain('marks="A" is not allowed');
    await asked('wrong.w').toBe(`ValueError: ${words}`);
    await notebook.ask('wrong.update(marks="A:1,0")');
    await asked('wrong.best and wrong.best["w"]').toEqual(close(1.2));
  });

  test('the recipe with no widget works', async () => {
    write(lab.folder, { 'descent-elements.js': readFileSync('dist/descent-elements.js') });
    const line = await lineIn(await notebook.cell(recipes('Jupyter')[0]));
    expect((await stateOf(line)).best.w).toBeCloseTo(1, 12);
  });
});

test('a notebook that is not trusted shows text', async () => {
  const source = 'import descent_elements as de\nde.show([1, 2, 3], [2, 4, 5])';
  write(lab.folder, { 'sent.ipynb': notebookOf([{ source }]) });
  await lab.tool(lab.folder, 'jupyter-execute', '--inplace', 'sent.ipynb');
  const { page } = await open('received.ipynb', readFileSync(join(lab.folder, 'sent.ipynb')));
  const output = page.locator('.jp-OutputArea-output');
  await poll(() => output.innerText()).toContain(
    'Interactive figure of 3 points. To see it, trust',
  );
  await page.close();
});

test('in the example, the student’s mistake is named, and the corrected run is the engine’s', async () => {
  const notebook = await open('race.ipynb', readFileSync('hosts/notebook/race.ipynb'));
  await notebook.command('notebook:run-all-cells');
  const race = notebook.page.locator('.jp-CodeCell').last();
  await verdictIn(race).toContain('a missing 2 in the gradient');
  const runs = await race
    .locator('descent-player')
    .evaluateAll((all) => all.map(({ run }) => [run.w.length, run.w[1]]));
  // The gradient at (0, 0) is (−20.5, −7).
  expect(runs).toEqual([
    [41, close(1.025)],
    [41, close(0.5125)],
  ]);

  const corrected = await notebook.cell(`def gradient(w, b):
    errors = w * x + b - y
    return 2 * np.mean(errors * x), 2 * np.mean(errors)
race = de.show(x, y, rate=rate, path=descend(0, 0, rate, steps=40))`);
  await verdictIn(corrected).toContain('matches the engine’s at every step');
  // After 400 steps the loss is as good as the lowest, and the parameters are not yet.
  for (const [steps, engines, arrives] of [
    [400, 'not be there by step 400', false],
    [900, 'converge within', true],
  ]) {
    await notebook.ask(`race.update(path=descend(0, 0, rate, steps=${steps}))`);
    await verdictIn(corrected, 0).toMatch(engines);
    await verdictIn(corrected).toMatch(arrives ? /reaches the lowest loss/ : /digits tell\.\s*$/);
  }
  await notebook.ask('race.update(rate=1, path=descend(0, 0, 1, steps=400))');
  await verdictIn(corrected).toContain('diverges');
  await notebook.ask('race.update(path=None)');
  await poll(() => corrected.locator('descent-player').count()).toBe(1);
});

import { describe, expect, it } from 'vitest';
import { lessonFigures } from '../support/lessons.js';
import { drag } from '../support/visit.js';
import {
  activityIn,
  code,
  download,
  elements,
  field,
  first,
  openFile,
  press,
  states,
  unfold,
  useBuilder,
  violations,
  workbook,
} from './teacher.js';

const { world, builder, withViews } = useBuilder();

describe('the builder', () => {
  it('starts from every figure of the lessons, with the numbers that it has there', async () => {
    expect(lessonFigures.length).toBeGreaterThan(20);
    const lesson = await world.open('about:blank');
    const page = await builder();
    const summary = (all) =>
      all
        .map(({ status, parameters, loss, y }) =>
          [status, ...Object.entries(parameters), loss, y.length].join(),
        )
        .sort();
    const lastStep = (figure) =>
      figure.evaluate(async (figure, elements) => {
        figure.step = figure.querySelectorAll('descent-step').length;
        await figure.ready;
        const all = [
          ...figure.querySelectorAll(`:is(${elements}, descent-note):not(descent-task)`),
        ];
        return all
          .map(({ state, show, view, hidden }) => [state?.loss, show, view, hidden].join())
          .sort();
      }, elements);
    for (const { id, page: file } of lessonFigures) {
      if (!lesson.url().endsWith(file)) await lesson.goto(`${world.site}/${file}`);
      await page.goto(`${world.site}/builder.html?figure=${id}`);
      expect(summary(await states(page)), id).toEqual(
        summary(await states(lesson.locator(`#${id}`))),
      );
      expect(await lastStep(page.locator('descent-figure')), id).toEqual(
        await lastStep(lesson.locator(`#${id}`)),
      );
      expect(await page.locator('#preview [part~=error]').allTextContents(), id).toEqual([]);
      expect(await page.locator('#form').getByRole('alert').allTextContents(), id).toEqual([]);
    }
  }, 360_000);

  it('shows each setting in the preview, and keeps it in its address', async () => {
    const page = await builder();
    await page.getByLabel('Start from a figure').selectOption('two-dials');
    await page.locator('loss-surface').waitFor({ state: 'detached' });
    await unfold(page, 'Model, loss');
    await page.getByLabel('Starting slope').fill('1,200');
    await page.getByText('no thousands separator').waitFor();
    await page.getByLabel('Starting slope').clear();
    await page.getByLabel('Starting slope').pressSequentially('1,5');
    await page.getByLabel('Loss', { exact: true }).selectOption('half-mse');
    await page.locator('summary', { hasText: 'Points and line' }).click();
    await page.getByLabel('The best line').check();
    await press(page, 'Add text');
    await page.keyboard.type('Look closely.');
    await press(page, 'Move Text up');
    for (const copy of [page, await world.open(page.url())]) {
      await copy.reload();
      expect(await first(copy)).toMatchObject({ w: 1.5, loss: expect.closeTo(0.1875, 12) });
      expect(await copy.locator('fit-line').evaluate(({ show }) => show)).toEqual([
        'line',
        'residuals',
        'equation',
        'best',
        'sliders',
      ]);
      expect(await copy.locator('.sheet > :nth-child(2)').textContent()).toBe('Look closely.');
    }
  });

  it('keeps views and questions linked as views come and go, and undoes it', async () => {
    const page = await builder('?figure=typing-error');
    await press(page, 'Add a question');
    await unfold(page, 'Add a view');
    await press(page, '+ Descent player');
    await page.locator('summary', { hasText: 'Points and line' }).click();
    await page.getByRole('button', { name: 'Remove this view' }).first().click();
    const lastPrices = async () => (await states(page)).map(({ y }) => y.at(-1));
    expect(await lastPrices()).toEqual([9.5, 9.5, 9.5]);
    await press(page, 'Remove Figure');
    await page.getByText('Choose the figure that this question is about').waitFor();
    await press(page, 'Undo');
    await press(page, 'Undo');
    expect(await lastPrices()).toEqual([9.5, 9.5, 9.5, 9.5]);
    await press(page, 'Redo');
    expect(await page.locator(elements).count()).toBe(3);
  });

  it('swaps a lesson’s questions with its figure, and keeps the teacher’s', async () => {
    const page = await builder('?figure=fit-by-hand');
    await press(page, 'Add a question');
    await page.getByLabel('Wording').last().fill('Mine');
    await page.getByLabel('Start from a figure').selectOption('typing-error');
    await page.locator('loss-surface').waitFor();
    expect(await page.getByLabel('Start from a figure').inputValue()).toBe('typing-error');
    expect(await page.locator('descent-task > p').allTextContents()).toEqual(['Mine']);
    expect((await states(page)).at(-1).y.at(-1)).toBe(9.5);
  });

  it('takes a line that was moved in the preview only when asked', async () => {
    const page = await builder('?figure=two-dials');
    const before = (await states(page), page.url());
    await page.locator('fit-line .field').first().fill('2');
    await page.keyboard.press('Enter');
    expect(page.url()).toBe(before);
    await press(page, 'Start students from here');
    await page.reload();
    expect((await first(page)).w).toBe(2);
  });

  it('explains a broken address, and leaves it to be mended', async () => {
    const page = await builder('#v=1&z=eJyrVkpU');
    await page.getByText('cut off').waitFor();
    await states(page);
    expect(page.url()).toContain('#v=1&z=eJyrVkpU');
  });

  for (const [colorScheme, width] of [
    ['light', 1300],
    ['dark', 320],
  ]) {
    it(`passes axe and fits ${width} px, ${colorScheme}`, async () => {
      const page = await builder('?figure=loss-by-hand', {
        colorScheme,
        viewport: { width, height: 800 },
      });
      await openFile(page, 'points.csv', 'a,b,c\n1,2,3\n2,5,7\n3,4,4');
      await page.getByText('Using 3 points').waitFor();
      await code(page, 'Get the iframe code');
      await page.locator('details').evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
      await states(page);
      expect(await violations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  }
});

describe('a teacher’s own data', () => {
  it('is read from any sheet of a workbook, whose library loads only then', async () => {
    const page = await builder();
    await states(page);
    const file = workbook({
      Notes: [['Collected in class']],
      Plants: [
        ['Day', 'Height', 'Leaves'],
        [{ day: 45292 }, 1.234, 2],
        [{ day: 45323 }, 2.345, 6],
      ],
    });
    await Promise.all([page.waitForRequest(/workbook.*\.js/), openFile(page, 'plants.xlsx', file)]);
    await page.getByLabel('Sheet', { exact: true }).selectOption('Plants');
    await page.getByText('Using 2 points').waitFor();
    expect(await first(page)).toMatchObject({ x: [19723, 19754], y: [1.234, 2.345] });
    await page.getByLabel('Column for y').selectOption('Leaves');
    await expect
      .poll(() => first(page), { timeout: 20_000 })
      .toMatchObject({ x: [19723, 19754], y: [2, 6] });
  });

  it('is asked about where it is ambiguous, and changes nothing where it fails', async () => {
    const page = await builder();
    await openFile(page, 'broken.xlsx', 'not a workbook');
    await page.getByText('could not be read').waitFor();
    await unfold(page, 'Paste or type');
    await page
      .getByLabel('Cells from a spreadsheet')
      .fill('when\tmm\n01/02/2024\t3\n02/03/2024\t4');
    await press(page, 'Use these points');
    await page.getByText(/01\/02\/2024.*Which is it/).waitFor();
    expect((await first(page)).x).toEqual([1, 2, 3, 4]);
    await press(page, /^The day comes first/);
    await page.getByText('Using 2 points').waitFor();
    expect((await first(page)).x).toEqual([19754, 19784]);
  });

  it('that is too large for a link survives a reload and goes out as a file', async () => {
    const page = await builder('?figure=two-dials');
    const rows = Array.from({ length: 15_000 }, (_, i) => `${Math.sin(i)},${Math.cos(i * i)}`);
    await openFile(page, 'many.csv', `x,y\n${rows.join('\n')}`);
    await page.getByText('too large for this page’s address').waitFor();
    await page.reload();
    expect((await first(page)).x).toHaveLength(15_000);
    await press(page, 'Get the iframe code');
    await page.getByText('makes the link too long').waitFor();
    expect(String(await download(page, 'Download the HTML file'))).toContain(rows.at(-1));
  });
});

describe('the builder loses nothing', () => {
  const line = (attributes) => ({ tag: 'fit-line', attributes: { id: 'p', ...attributes } });

  async function typeSlope(page, slope) {
    await states(page);
    await page.locator('fit-line .field').first().fill(slope);
    await page.keyboard.press('Enter');
  }

  async function keepAndReload(page) {
    await press(page, 'Start students from here');
    expect(await page.getByText('You changed the preview').count()).toBe(0);
    await page.reload();
    return first(page);
  }

  it.each([
    ['a preset', () => ({}), { xLabel: 'size (1,000 sq ft)', yLabel: 'price ($100,000)' }],
    [
      'a file with dates',
      () => ({ src: `${world.server.url}/river.csv` }),
      { xLabel: 'Day', yLabel: 'Depth', xIsDate: true },
    ],
  ])('of %s whose points were edited in the preview', async (_, source, kept) => {
    world.server.pages['/river.csv'] =
      'Day,Depth\n2024-01-01,2\n2024-02-01,5\n2024-03-01,4\n2024-04-01,7';
    const page = await withViews(line({ editable: '', ...source() }));
    await states(page);
    await press(page, 'Add a point');
    const { x, y } = await first(page);
    expect(x).toHaveLength(5);
    const after = await keepAndReload(page);
    expect(after).toMatchObject({ ...kept, y, x: x.map((value) => expect.closeTo(value, 6)) });
  });

  it('of a player’s start that was moved', async () => {
    const page = await withViews(line(), {
      tag: 'descent-player',
      attributes: { for: 'p', start: '1,1' },
    });
    await states(page);
    await drag(page.locator('fit-line .shift-line'), 0, 30);
    const start = () => page.locator('descent-player').evaluate((player) => player.start);
    const moved = await start();
    expect(moved.b).toBeLessThan(1);
    await keepAndReload(page);
    expect(await start()).toEqual(moved);
  });

  it('of a line moved in the preview, whatever else is edited', async () => {
    const page = await builder('?figure=two-dials');
    await typeSlope(page, '2');
    for (const label of ['Title', 'Title of the x axis'])
      await field(page, label).pressSequentially('ab');
    await unfold(page, 'Add a view');
    await press(page, '+ Loss surface');
    await unfold(page, 'Model, loss');
    await page.getByLabel('Starting intercept').fill('0.25');
    await expect.poll(() => first(page)).toMatchObject({ w: 2, b: 0.25, xLabel: 'ab' });
    expect(await keepAndReload(page)).toMatchObject({ w: 2, b: 0.25, xLabel: 'ab' });
    await typeSlope(page, '3');
    await press(page, 'Put it back');
    expect((await first(page)).w).toBe(2);
  });

  it('when arrow keys pass through a menu', async () => {
    const page = await withViews(line({ model: 'w*x^b', w: '1', b: '1', loss: 'mae' }));
    const arrow = async (menu, keys) => {
      for (const key of keys) await field(page, menu).press(`Arrow${key}`);
    };
    await unfold(page, 'Model, loss');
    await arrow('Model', ['Up', 'Up', 'Down', 'Down']);
    expect(await page.getByLabel('Formula in x').inputValue()).toBe('w*x^b');
    expect(await field(page, 'Loss').inputValue()).toBe('mae');
    await press(page, 'Add a question');
    await field(page, 'Students must').selectOption('choice');
    await page.getByLabel('Answer 1').fill('Uphill');
    await arrow('Students must', ['Up', 'Up', 'Down', 'Down']);
    expect(await page.getByLabel('Answer 1').inputValue()).toBe('Uphill');
  });

  it('when arrow keys pass through the lessons’ figures', async () => {
    const page = await withViews(line({ data: '1,4 2,9', 'x-label': 'Mine' }));
    const menu = page.getByLabel('Start from a figure');
    for (const key of ['Down', 'Down', 'Up', 'Up']) {
      const before = page.url();
      await menu.press(`Arrow${key}`);
      await expect.poll(() => page.url()).not.toBe(before);
    }
    expect(await states(page)).toMatchObject([{ y: [4, 9], xLabel: 'Mine' }]);
  });

  const player = (attributes) => ({
    tag: 'descent-player',
    attributes: { for: 'p', ...attributes },
  });
  const tuned = { 'x-label': 'Mine', 'y-range': '0 20', b: '0.75' };

  async function paste(page, text) {
    await unfold(page, 'Paste or type');
    await page.getByLabel('Cells from a spreadsheet').fill(text);
    await press(page, 'Use these points');
    await page.getByText(/Using \d+ points/).waitFor();
  }

  /** Goes down a menu and up again, and expects the activity to have changed and to be as it was. */
  async function expectRoundTrip(page, menu, entries) {
    const before = await activityIn(page);
    for (const key of ['ArrowDown', 'ArrowUp']) {
      for (let i = 0; i < entries; i++) {
        await field(page, menu).press(key);
        await page.getByText('Reading…').waitFor({ state: 'detached' });
      }
      if (key === 'ArrowDown') expect(await activityIn(page)).not.toEqual(before);
    }
    await expect.poll(() => activityIn(page)).toEqual(before);
  }

  async function askForPrediction(page, x) {
    await press(page, 'Add a question');
    await field(page, 'Students must').selectOption('prediction');
    await field(page, 'At x').fill(x);
  }

  it.each([
    ['its own points', { data: '1,4 2,9 3,8', model: 'w*x^2+b', loss: 'mae' }, 6],
    ['its own labels', { data: '1,0 2,1 3,0 4,1', model: 'logistic' }, 6],
    ['a preset', { preset: 'houses-typo', loss: 'huber' }, 4],
    ['the default points', {}, 5],
  ])('of a figure with %s, when arrow keys pass through “Points”', async (_, source, entries) => {
    const page = await withViews(line({ ...source, ...tuned }), player({ rate: '0.02' }));
    await askForPrediction(page, '100');
    await expectRoundTrip(page, 'Points', entries);
  });

  it.each([
    ['Column for x', 3],
    ['Column for y', 2],
    ['Sheet', 2],
  ])('when arrow keys pass through “%s”', async (menu, entries) => {
    const page = await withViews(line(), player());
    const rows = (scale) => [
      ['Week', 'Height', 'Name', 'Mass'],
      ...[2, 3, 5].map((week) => [week, scale * (week + 0.5) ** 2, 'fern', 900 * week + 7]),
    ];
    await openFile(page, 'plants.xlsx', workbook({ A: rows(1), Notes: [['None']], B: rows(5) }));
    await page.getByText('Using 3 points').waitFor();
    for (const title of ['Model, loss', 'Points and line', 'Descent player'])
      await unfold(page, title);
    const typed = {
      'Title of the x axis': 'Time',
      'Title of the y axis': 'Growth',
      'Starting intercept b': '0.75',
      'Range of x': '0 to 5',
      'Range of y': '0 to 20',
      'Learning rate': '0.02',
    };
    for (const [label, text] of Object.entries(typed))
      await field(page.locator('#form'), label).fill(text);
    await askForPrediction(page, '4.5');
    await expectRoundTrip(page, menu, entries);
  });

  it('in silence, when new points clear what was tuned to the last', async () => {
    const page = await withViews(line({ b: '0.75' }), player({ rate: '0.02' }));
    await paste(page, '1,40\n2,90\n3,80');
    await page
      .getByText('last points: Starting intercept b (0.75), Learning rate (0.02).')
      .waitFor();
    await press(page, 'Bring these back');
    expect(await first(page)).toMatchObject({ y: [40, 90, 80], b: 0.75 });
    expect(await page.locator('descent-player').getAttribute('rate')).toBe('0.02');
    expect(await page.getByText('Cleared along').count()).toBe(0);
  });

  it('of what was moved in the preview, when keeping it is undone', async () => {
    const page = await withViews(line({ editable: '', show: '+sliders', w: '1' }));
    await typeSlope(page, '2');
    await press(page, 'Add a point');
    const { x, y } = await first(page);
    await press(page, 'Start students from here');
    await states(page);
    await press(page, 'Undo');
    expect(await first(page)).toMatchObject({ w: 2, x, y });
    expect((await activityIn(page)).blocks[0].cells[0][0].attributes).toMatchObject({ w: '1' });
    expect(await keepAndReload(page)).toMatchObject({ w: 2, y });
  });

  it.each([4000, 15_000])('of the last edit before a reload, with %i points', async (count) => {
    const page = await builder('?figure=two-dials');
    const rows = Array.from({ length: count }, (_, i) => `${Math.sin(i)},${Math.cos(i * i)}`);
    await openFile(page, 'many.csv', `x,y\n${rows.join('\n')}`);
    await page.getByText(/Using [\d,]+ points/).waitFor();
    await Promise.all([
      page.waitForEvent('load'),
      field(page, 'Title').evaluate((input) => {
        input.value = 'Last words';
        input.dispatchEvent(new Event('input'));
        location.reload();
      }),
    ]);
    expect(await field(page, 'Title').inputValue()).toBe('Last words');
    expect((await first(page)).x).toHaveLength(count);
  });

  it('of points that were shared by a view that is removed', async () => {
    const borrower = (id) => line({ id, 'points-from': 'p' });
    const page = await withViews(line({ data: '1,4 2,9' }), borrower('q'), borrower('r'));
    await unfold(page, 'Points and line 1');
    await press(page, 'Remove this view');
    expect((await states(page)).map(({ y }) => y)).toEqual([
      [4, 9],
      [4, 9],
    ]);
  });
});

describe('the builder’s words', () => {
  it('take the place of an element’s, which name ids and attributes', async () => {
    const page = await builder('?figure=fit-by-hand');
    await unfold(page, 'Model, loss');
    await page.getByLabel('Starting slope').fill('steep');
    await page.locator('#preview').getByText('Starting slope w: “steep”').waitFor();
    await press(page, 'Remove Figure');
    await page.locator('#preview').getByText('The figure that it belongs to').waitFor();
    expect(await page.locator('[part=error]:visible').count()).toBe(0);
    await press(page, 'Undo');
    await press(page, 'Undo');
    await states(page);
    expect(await page.locator('#preview').getByRole('alert').count()).toBe(0);
  });

  it('take the place of the browser’s, when a part of the site cannot be fetched', async () => {
    const page = await builder();
    await states(page);
    await page.context().setOffline(true);
    await openFile(page, 'plants.xlsx', workbook({ Plants: [[1, 2]] }));
    await page.locator('#form').getByText('Check your connection').waitFor();
    for (const name of ['Get the iframe code', 'Download the SCORM zip']) {
      await press(page, name);
      await page.locator('.route', { hasText: name }).getByText('Check your connection').waitFor();
    }
  });

  it('give the elements’ own defaults', async () => {
    const page = await builder('?figure=two-dials');
    await unfold(page, 'Add a view');
    await press(page, '+ Descent player');
    await page.locator('summary', { hasText: 'Descent player' }).click();
    await field(page, 'Method').selectOption('momentum');
    const momentum = await page.locator('descent-player').evaluate((player) => player.momentum);
    expect(await page.getByRole('textbox', { name: 'Momentum' }).getAttribute('placeholder')).toBe(
      `${momentum}`,
    );
  });
});

// Figures, steps, notes and live values, from the builder's form to a link and a snippet.
import sanitize from 'sanitize-html';
import { describe, expect, it } from 'vitest';
import { fragmentOf } from '../unit/activity/support.js';
import {
  activityIn,
  code,
  field,
  first,
  press,
  states,
  unfold,
  useBuilder,
  violations,
} from './teacher.js';

const { world, builder, withViews, embedded } = useBuilder();
const line = { tag: 'fit-line', attributes: { id: 'p', w: '1', b: '0', show: '+sliders' } };
const surface = { tag: 'loss-surface', attributes: { for: 'p' } };
const loss = { values: { loss: { for: 'p', of: 'loss' } } };
const story = {
  type: 'figure',
  cells: [[line], [surface]],
  steps: [
    { text: 'At first [[loss]].', ...loss },
    { text: 'Then [[loss]].', ...loss, set: { p: { b: '1' } } },
  ],
};
const withBlocks = (...blocks) => builder(`#${fragmentOf({ blocks })}`);
const stepCard = (page, number) => page.getByRole('group', { name: `Step ${number}`, exact: true });

/** Every live value, once the figures have come to rest. */
const values = (page) =>
  page.locator('descent-figure, descent-value').evaluateAll(async (all) => {
    await Promise.all(all.map(({ ready }) => ready));
    return all.filter((one) => one.matches('descent-value')).map(({ value }) => +value.toFixed(9));
  });

async function typeSlope(page, slope) {
  await states(page);
  await page.locator('fit-line .field').first().fill(slope);
  await page.keyboard.press('Enter');
}

describe('a teacher who writes no code', () => {
  it('puts live numbers in a text, one of which moves the figure', async () => {
    const page = await withViews(line);
    await press(page, 'Add text');
    await page.keyboard.type('At slope  twice the loss is [[2*loss]].');
    const text = page.getByRole('group', { name: 'Text', exact: true });
    await text.locator('textarea').evaluate((area) => area.setSelectionRange(9, 9));
    await unfold(text, 'Live numbers');
    await press(text, 'Insert w');
    await field(text, 'Students can drag it').check();
    expect(await text.locator('textarea').inputValue()).toMatch(/^At slope \[\[w]] twice/);
    const student = await embedded(page);
    expect(await values(student)).toEqual([1, 2.5]);
    await student.locator('descent-value input').fill('1.5');
    await student.keyboard.press('Enter');
    expect(await values(student)).toEqual([1.5, 0.75]);
  });

  it('makes steps from the preview and from the form, with a note and a caption', async () => {
    const page = await withViews(line, surface);
    await unfold(page, 'Points and line');
    await page.getByRole('button', { name: '+ A note on the plot' }).first().click();
    await page.keyboard.type('The dearest');
    await field(page, 'Points at: across, up').fill('4, 5.5');
    await typeSlope(page, '2');
    await press(page, 'Make this a step');
    await page.keyboard.type('Steeper.');
    await press(page, 'Get the HTML snippet');
    await page.getByText('Write what step 1 says.').waitFor();
    await field(stepCard(page, 1), 'What it says').fill('Start.');
    await field(page.getByRole('group', { name: 'Note 1' }), 'Hidden').check();
    await press(page, '+ A step');
    await page.keyboard.type('A bowl.');
    const last = stepCard(page, 3);
    for (const change of ['2 view', '1 hidden']) {
      await field(last, 'Something for it to change').selectOption(change);
      await press(last, 'Add');
    }
    await field(last, 'Drawn as').selectOption('3d');
    await unfold(page, 'Caption and layout');
    await field(page, 'Caption').fill('Four houses.');
    expect(await violations(page)).toEqual([]);

    const student = await embedded(page);
    const seen = async () => {
      await values(student);
      return student.evaluate(() => [
        document.querySelector('fit-line').w,
        document.querySelector('loss-surface').view,
        document.querySelector('descent-note').hidden,
      ]);
    };
    expect(await seen()).toEqual([1, 'map', true]);
    await press(student, 'Next');
    expect(await seen()).toEqual([2, 'map', true]);
    await press(student, 'Next');
    expect(await seen()).toEqual([2, '3d', false]);
    expect(await student.locator('figcaption').textContent()).toBe('Four houses.');
  });

  it('sets digits and symbols', async () => {
    const page = await withViews(line);
    await unfold(page, 'Symbols and digits');
    await field(page, 'Significant digits').fill('2');
    await field(page, 'Symbol for w').fill('φ₁');
    await field(page, 'Symbol for the loss').fill('RSS');
    const student = await embedded(page);
    await states(student);
    expect(
      await student.locator('fit-line').evaluate((plot) => [plot.digits, plot.symbols]),
    ).toEqual([2, { w: 'φ₁', loss: 'RSS' }]);
  });
});

describe('the preview', () => {
  it('shows the step that is being edited, and undoes it on the way back', async () => {
    const page = await withBlocks(story);
    await unfold(page, 'Steps');
    await field(stepCard(page, 2), 'Starting intercept b').fill('2');
    await expect.poll(() => first(page)).toMatchObject({ b: 2 });
    await field(stepCard(page, 1), 'What it says').focus();
    await expect.poll(() => first(page)).toMatchObject({ b: 0 });
  });

  it('keeps steps and live values when the view that they name is removed', async () => {
    const page = await withBlocks(story);
    await unfold(page, 'Points and line');
    await press(page, 'Remove this view');
    expect((await activityIn(page)).blocks[0].cells).toHaveLength(1);
    const student = await embedded(page);
    await press(student, 'Next');
    expect(await values(student)).toEqual([0.25, 0.25]);
  });

  it('lets no live value with an error go out', async () => {
    const page = await withBlocks(story, { type: 'text', text: '' });
    await field(page, 'Plain text, a paragraph on each line').fill('[[slope]]');
    await press(page, 'Download the HTML file');
    await page.getByText(/Text is not ready.*slope/).waitFor();
  });
});

describe('a link', () => {
  it('has a button of its own', async () => {
    const page = await withViews(line);
    await press(page, 'Get the link');
    const student = await world.open(await field(page, 'Link to paste').inputValue());
    expect(await first(student)).toMatchObject({ w: 1, b: 0 });
  });

  it('keeps two plots with no attributes as two problems', async () => {
    const cells = [[{ tag: 'fit-line', attributes: { w: '1' } }], [{ tag: 'fit-line' }]];
    const page = await embedded(await withBlocks({ type: 'figure', cells }));
    expect((await states(page)).map(({ w }) => w)).toEqual([1, 0]);
  });
});

describe('a view that a step brings in', () => {
  it('takes no room until then', async () => {
    const hidden = { ...surface, attributes: { ...surface.attributes, id: 's', hidden: '' } };
    const steps = [{ text: 'Alone.' }, { text: 'Both.', set: { s: { hidden: 'false' } } }];
    const page = await embedded(
      await withBlocks({ type: 'figure', cells: [[line], [hidden]], steps }),
    );
    const width = async () => (
      await values(page),
      (await page.locator('fit-line').boundingBox()).width
    );
    const alone = await width();
    await press(page, 'Next');
    expect(await width()).toBeLessThan(0.8 * alone);
    expect(await page.locator('loss-surface').isVisible()).toBe(true);
  });
});

describe('the snippet', () => {
  it('has no layout of its own, and leaves a picture and each step’s numbers in a feed', async () => {
    const page = await withBlocks(story);
    const snippet = await code(page, 'Get the HTML snippet');
    expect(snippet.replace(/<img.*?>/, '')).not.toContain('style=');
    const feed = await world.hostPage(
      sanitize(snippet, { allowedTags: ['p', 'img'], allowedSchemes: ['data'] }),
    );
    expect(await feed.getByText(/At first|Then/).allTextContents()).toEqual([
      'At first 1.25.',
      'Then 0.25.',
    ]);
    expect(await feed.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(600);

    await typeSlope(page, '2');
    expect(await code(page, 'Get the HTML snippet')).toBe(snippet);
    const post = await world.hostPage(snippet);
    await states(post);
    expect(await post.locator('img').isVisible()).toBe(false);
  });
});

// The builder's snippet, after the programs that rewrite a post have been through it.
import { execFileSync } from 'node:child_process';
import sanitize from 'sanitize-html';
import { beforeAll, describe, expect, it } from 'vitest';
import { findProgram } from '../support/browsers.js';
import { findWordPress } from '../support/wordpress.js';
import { fragmentOf } from '../unit/activity/support.js';
import { answer, awkward, code, states, useSite } from './teacher.js';

const world = useSite();
const pandoc = findProgram(['pandoc'], ['pandoc']);
const wordPress = findWordPress();

const question = 'Is 3*w*2 _the_ `loss` of $x$ and $y$, a^2^ ~b~ \\(c\\) @d -- e... [f](g)?';
const options = ['1. One', '- 3', '# Two', 'a) Three', '    Four', '-0.5', '---', awkward];
const solution = 'Square each *error*.\nThen average them.';
const views = [
  {
    tag: 'fit-line',
    attributes: { id: 'p', w: '1', data: '1,1.5 2,3.5 3,3.5 4,5.5', model: 'w*x*1+b' },
  },
  { tag: 'loss-surface', attributes: { for: 'p' } },
];
views[0].notes = [{ text: 'A *note*', attributes: { at: '2, 3.5' } }];
const values = { '2*b': { for: 'p', of: '2*b' } };
const steps = [
  { text: 'First.\nSecond.' },
  { text: 'Twice *b* is [[2*b]].', values, set: { p: { b: '4', show: 'line best' } } },
];
const dated = { tag: 'fit-line', attributes: { data: '19723,-3 19754,4e-7' }, dates: true };
const blocks = [
  { type: 'figure', cells: [views, [dated]], steps, caption: { text: awkward } },
  { type: 'text', text: question },
  { type: 'task', attributes: { for: 'p', ask: 'loss' }, text: question, solution },
  {
    type: 'task',
    attributes: {},
    text: 'Which?',
    options: options.map((text, index) => ({ text, correct: !index })),
  },
];

let post;
beforeAll(async () => {
  const page = await world.open(
    `${world.site}/builder.html#${fragmentOf({ title: 'A *title*', blocks })}`,
  );
  post = `Before.\n\n${await code(page, 'Get the HTML snippet')}\n\nAfter.\n`;
});

const open = (markup) => world.hostPage(`<meta charset="utf-8">${markup}`);

async function expectWhole(markup) {
  const page = await open(markup);
  const all = await states(page);
  expect(all.map(({ status }) => status)).toEqual(Array(5).fill('ready'));
  expect(all[2]).toMatchObject({ x: [19723, 19754], y: [-3, 4e-7] });
  expect(await page.getByRole('heading').innerText()).toBe('A *title*');
  expect(await page.locator('figcaption').innerText()).toBe(awkward);
  await page.getByText('A *note*').last().waitFor();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.waitForFunction(() => document.querySelector('descent-value').value === 8);
  expect(await page.getByText('Second.').isVisible()).toBe(false);
  await page.getByRole('button', { name: 'Back' }).click();
  await page.waitForFunction(() => document.querySelector('descent-value').value !== 8);
  const [loss, choice] = await page.locator('descent-task').all();
  expect((await loss.textContent()).trim().replace(/\s+/g, ' ')).toBe(question);
  const items = await choice.locator('li').allTextContents();
  expect(items.map((text) => text.trim().replace(/\s+/g, ' '))).toEqual(
    options.map((text) => text.trim()),
  );
  expect(await page.getByText('Then average').count()).toBe(0);
  await answer(loss, '1.25');
  await loss.getByText('Correct.').waitFor();
  await loss.getByRole('button', { name: 'Show the solution' }).click();
  for (const line of solution.split('\n')) await loss.getByText(line, { exact: true }).waitFor();
}

async function expectQuestionsOnly(markup) {
  const text = await (await open(markup)).locator('body').innerText();
  for (const part of ['An interactive plot', 'Is 3*w*2', '1. One']) expect(text).toContain(part);
  expect(markup).not.toContain('average');
}

describe('the snippet', () => {
  it('prints no solution where a feed strips it', () => expectQuestionsOnly(sanitize(post)));

  it.skipIf(!pandoc).each(['markdown', 'gfm'])('is whole after Pandoc reads it as %s', (format) =>
    expectWhole(execFileSync(pandoc, ['--from', format], { input: post, encoding: 'utf8' })),
  );

  it.skipIf(!wordPress)('is whole in a WordPress administrator’s classic post', () =>
    expectWhole(wordPress(post, 'administrator')),
  );

  it.skipIf(!wordPress)('prints no solution in a WordPress author’s', () =>
    expectQuestionsOnly(wordPress(post, 'author')),
  );
});

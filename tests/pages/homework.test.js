import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { csvParseRows } from 'd3-dsv';
import { describe, expect, it } from 'vitest';
import { leastSquares } from '../support/by-hand.js';
import stored from '../unit/activity/stored-homework.json';
import { fragmentOf } from '../unit/activity/support.js';
import {
  activityIn,
  answer,
  code,
  download,
  field,
  first,
  openFile,
  press,
  states,
  unfold,
  useBuilder,
  violations,
} from './teacher.js';

const { world, builder, embedded } = useBuilder();
const theSwitch = 'Give each student their own data';

const figure = (attributes) => ({
  type: 'figure',
  cells: [[{ tag: 'fit-line', attributes: { id: 'p', ...attributes } }]],
});
const task = (attributes) => ({
  type: 'task',
  attributes: { for: 'p', ...attributes },
  text: 'What?',
});
const building = (...blocks) => builder(`#${fragmentOf({ blocks })}`);
const ownerIn = async (page) => (await activityIn(page)).blocks[0].cells[0][0].attributes;

async function start(page, name) {
  await field(page, 'Your name or id').fill(name);
  await press(page, 'Start');
  return first(page);
}

describe('homework outside an LMS', () => {
  const routes = {
    link: () => world.open(`${world.site}/embed.html#${stored.fragment}`),
    async file() {
      const path = join(world.folder, 'homework.html');
      writeFileSync(
        path,
        await download(await builder(`#${stored.fragment}`), 'Download the HTML file'),
      );
      return world.open(pathToFileURL(path).href, { offline: true });
    },
    snippet: async () =>
      world.hostPage(
        `<main><h1>Blog</h1>${await code(await builder(`#${stored.fragment}`), 'Get the HTML snippet')}</main>`,
      ),
  };

  it.each(Object.keys(routes))(
    'as a %s goes by a name, and keeps its used tries',
    async (route) => {
      const page = await routes[route]();
      const requests = [];
      page.on('request', (request) => requests.push(request.url()));
      await field(page, 'Your name or id').waitFor();
      expect([await page.locator('descent-task').count(), await violations(page)]).toEqual([0, []]);
      expect((await start(page, ' Ben  LEE')).y).toEqual(stored.heights['ben lee']);
      const question = page.locator('descent-task').first();
      await answer(question, '99');
      await question.getByText('Tries left: 1').waitFor();

      await page.reload();
      expect((await start(page, 'ben lee')).y).toEqual(stored.heights['ben lee']);
      await question.getByText('too high').waitFor();
      expect(await question.getByRole('textbox').inputValue()).toBe('99');
      await answer(question, '99');
      await question.getByText('Tries left: 1').waitFor();
      const kept = await page.evaluate(() =>
        JSON.stringify([localStorage, sessionStorage, location.href]),
      );
      expect(kept + requests).not.toMatch(/ben(\s|%20)+lee/i);

      await page.reload();
      expect((await start(page, 'Ada')).y).toEqual(stored.heights.ada);
      await question.getByText('Tries left: 2').waitFor();
    },
  );

  it('takes a name in a frame that may only run scripts', async () => {
    const link = `${world.site}/embed.html#${stored.fragment}`;
    const page = await world.hostPage(
      `<iframe sandbox="allow-scripts" width="900" height="900" src="${link}"></iframe>`,
    );
    expect((await start(page.frameLocator('iframe'), 'ada')).y).toEqual(stored.heights.ada);
  });

  it('keeps used tries with no data of one’s own, and asks no name', async () => {
    const blocks = [figure(), task({ ask: 'best-w', attempts: '1' })];
    const page = await world.open(`${world.site}/embed.html#${fragmentOf({ blocks })}`);
    await answer(page.locator('descent-task'), '3');
    await page.getByText('no tries left').waitFor();
    await page.reload();
    await page.getByText('no tries left').waitFor();
  });

  it('keeps two draws of one formula apart', async () => {
    const draw = (variant) => figure({ id: `p${variant}`, generate: 'x', noise: '1', variant });
    const link = fragmentOf({ homework: true, blocks: [draw('1'), draw('2')] });
    const page = await world.open(`${world.site}/embed.html#${link}`);
    await start(page, 'ada');
    const [one, other] = await states(page);
    expect(one.y).not.toEqual(other.y);
  });
});

describe('homework in the builder', () => {
  it('is one switch, which follows the points and leaves nothing behind', async () => {
    const page = await building(figure(), task({ ask: 'best-w' }));
    await field(page, theSwitch).check();
    expect((await ownerIn(page)).noise).toBe('0.35');
    await field(page, 'Preview as this student').fill('Ada');
    await expect.poll(async () => (await first(page)).y).toEqual(stored.heights.ada);
    expect(await violations(page)).toEqual([]);
    expect(JSON.stringify(await activityIn(page))).not.toMatch(/ada/i);
    await field(page, 'Points').selectOption('town');
    expect(+(await ownerIn(page)).noise).toBeGreaterThan(10);
    await field(page, 'Points').selectOption('exam');
    expect(await ownerIn(page)).toMatchObject({ test: '0.20' });
    await field(page, 'Points').selectOption('houses');
    expect(await ownerIn(page)).toEqual({ id: 'p', noise: '0.35' });
    await field(page, theSwitch).uncheck();
    expect(await ownerIn(page)).toEqual({ id: 'p' });
  });

  it('suits its noise to the column of y', async () => {
    const page = await building(figure(), task({ ask: 'best-w' }));
    const file = 'dose,share,price\n1,0.11,210000\n2,0.19,290000\n3,0.32,420000\n4,0.52,610000';
    const noise = () => expect.poll(async () => +((await ownerIn(page)).noise ?? 0));
    await openFile(page, 'doses.csv', file);
    await field(page, 'Column for y').selectOption('price');
    await expect.poll(async () => (await ownerIn(page)).data).toContain('610000');
    await field(page, theSwitch).check();
    // A quarter of each column's standard deviation.
    await noise().toBe(38_000);
    await field(page, theSwitch).uncheck();
    await noise().toBe(0);
    await field(page, theSwitch).check();
    await field(page, 'Column for y').selectOption('share');
    await noise().toBe(0.039);
    await field(page, theSwitch).uncheck();
    await noise().toBe(0);
    await field(page, 'Column for y').selectOption('price');
    await expect.poll(async () => (await ownerIn(page)).data).toContain('610000');
    await noise().toBe(0);
  });

  it('makes the key from a file as it is now', async () => {
    const page = await builder();
    let unit = 1;
    await page.route('**/points.csv', (route) =>
      route.fulfill({ body: `x,y\n1,${2 * unit}\n2,${4 * unit}\n3,${6 * unit}\n4,${8 * unit}\n` }),
    );
    const source = figure({ src: `${world.site}/points.csv`, test: '25%' });
    const fragment = fragmentOf({ homework: true, blocks: [source, task({ ask: 'best-w' })] });
    await page.goto('about:blank');
    await page.goto(`${world.site}/builder.html#${fragment}`);
    await page.getByLabel(/answer key/).fill('Ada');
    for (unit of [1, 10]) {
      const text = (await download(page, 'Download the answer key')).toString();
      expect(+csvParseRows(text)[1][1]).toBeCloseTo(2 * unit, 8);
    }
  });

  it('gives a key that holds for each student', async () => {
    const page = await builder(`#${stored.fragment}`);
    await page.getByLabel(/answer key/).fill('Ada\n\nBen Lee\tgroup 2\n=1+1\n007\n');
    const text = (await download(page, 'Download the answer key')).toString();
    const [header, ...rows] = csvParseRows(text.slice(1));
    expect(header[1]).toBe('Question 1: What is the best slope?');
    expect(rows.map(([id]) => id)).toEqual(['Ada', 'Ben Lee', "'=1+1", "'007"]);
    expect(rows[0].slice(2)).toEqual(['2·(w·x + b − y)·x', 'a,c: A; C', '']);
    Object.values(stored.heights).forEach((y, at) =>
      expect(+rows[at][1]).toBeCloseTo(leastSquares({ x: [1, 2, 3, 4], y }).w, 8),
    );
    const student = await embedded(page);
    await start(student, '007');
    await answer(student.locator('descent-task').first(), rows[3][1]);
    await student.getByText('Correct.').waitFor();
  });

  it('names what only some students would meet, before any export', async () => {
    const page = await building(
      figure({ w: '1.25' }),
      task({ ask: 'best-w', tolerance: '0.05' }),
      task({ answer: '1.2' }),
      task({ ask: 'best-loss' }),
      task({ answer: 'mean.x' }),
      task({ goal: 'formula', ask: 'gradient-w' }),
    );
    await field(page, theSwitch).check();
    await press(page, 'Check it for 30 students');
    const panel = page.getByRole('group', { name: 'Homework' });
    await panel.getByText('Question 4: one answer passes for 30 of 30').waitFor();
    await panel
      .getByText('Question 5 asks for a formula, which is the same for everyone')
      .waitFor();
    const doubts = await panel.getByRole('alert').allTextContents();
    expect(doubts).toEqual([
      expect.stringMatching(/^Question 1 is already solved for 1?\d of 30 sample students/),
      expect.stringMatching(/^Question 2 has the one answer 1.2/),
    ]);
    await field(page, 'Preview as this student').fill(/“(.*)”/.exec(doubts[0])[1]);
    await expect
      .poll(() =>
        page
          .locator('descent-task')
          .first()
          .evaluate((one) => one.review()),
      )
      .toBe('solved');
    await page.getByText('once every question is passed or out of tries').waitFor();
    await press(page, 'Download the SCORM zip');
    await page.locator('.route').getByText(doubts[0]).waitFor();
  });

  it('sets every attribute of a question, on any parameters', async () => {
    const page = await building(figure({ data: '1,1,4.5 2,1,5.5 1,3,1.5 2,3,4.5' }));
    const attributes = async () => (await activityIn(page)).blocks[1].attributes;
    const pick = (kind) => field(page, 'Students must').selectOption(kind);
    await press(page, 'Add a question');
    await field(page, 'Tries allowed').fill('3');
    await field(page, 'Worth, in points').fill('2');
    await unfold(page, 'Feedback and solution');
    await field(page, 'A wrong answer gets a hint').uncheck();
    const shared = { attempts: '3', points: '2', show: '-hints' };
    await pick('formula-w1');
    await field(page, 'Parameter').selectOption('w2');
    expect(await attributes()).toEqual({
      for: 'p',
      goal: 'formula',
      ask: 'gradient-w2',
      ...shared,
    });
    const key = () => page.locator('#preview descent-task').evaluate((one) => one.key());
    await pick('best-w2');
    expect(await key()).toBeCloseTo(-1, 9);
    await page.getByText('To find: w₂').waitFor();
    await pick('prediction');
    expect([(await attributes()).predict, await key()]).toEqual(['3, 4', 0]);
    await pick('quantity');
    await field(page, 'The right answer, as a formula').fill('2');
    await field(page, 'The right answer, as a formula').pressSequentially('*best.w1');
    await expect.poll(key).toBeCloseTo(4, 9);
    await pick('choice');
    await field(page, 'Students must pick all that are right').check();
    expect(await attributes()).toEqual({ goal: 'choice', multiple: '', ...shared });
  });
});

import { strFromU8, unzipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import homework from '../unit/activity/stored-homework.json';
import stored from '../unit/activity/stored-progress.json';
import { fragmentOf } from '../unit/activity/support.js';
import { startMoodle } from './moodle.js';
import { answer, awkward, download, states, useSite, violations } from './teacher.js';

const world = useSite();

const figureWith = (attributes) => ({
  type: 'figure',
  cells: [[{ tag: 'fit-line', attributes: { id: 'p', w: '1', ...attributes } }]],
});
const figure = figureWith();
const task = (ask, text) => ({ type: 'task', attributes: { for: 'p', ask }, text });
const tasks = [task('loss', 'What is the loss?'), task('best-w', 'What is the best slope?')];
const answers = ['1.25', '1.2'];

async function exported(blocks, homework) {
  const page = await world.open(
    `${world.site}/builder.html#${fragmentOf({ title: awkward, blocks, homework })}`,
  );
  const files = unzipSync(await download(page, 'Download the SCORM zip'));
  await page.close();
  return files;
}

let moodle, files;
beforeAll(async () => {
  moodle = await startMoodle();
  files = await exported([figure, ...tasks]);
});
beforeEach(() => void Object.assign(moodle.reset(), { files }));
afterAll(() => moodle.close());

const visits = [];
// Every value that the package wrote, in any test, was one that SCORM allows.
afterEach(async () => {
  for (const page of visits.splice(0).filter((one) => !one.isClosed()))
    expect((await page.evaluate(() => window.calls)).filter(({ error }) => error !== '0')).toEqual(
      [],
    );
});

/** A visit in a new browser, or in another tab of an earlier visit's. */
async function visit(earlier) {
  const page = earlier ? await earlier.page.context().newPage() : await world.open('about:blank');
  await page.goto(`${moodle.url}/player.html`);
  visits.push(page);
  const frame = page.frameLocator('iframe').frameLocator('iframe');
  await states(frame);
  const all = frame.locator('descent-task');
  return {
    page,
    frame,
    tasks: await all.all(),
    warning: frame.locator('main > [role=alert]'),
    passed: () => all.evaluateAll((elements) => elements.map((element) => element.passed)),
    async pass(index) {
      await answer(all.nth(index), answers[index]);
      await all.nth(index).getByText('Correct.').waitFor();
    },
    async leave() {
      await page.locator('iframe').evaluate((element) => (element.src = 'about:blank'));
      await page.waitForFunction(() => window.calls.at(-1).name === 'Finish');
    },
  };
}

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const expectGrade = (grade) => eventually(moodle.grade).toBe(grade);

/** The LMS's report: a line for each answer. */
const reported = () =>
  Object.keys(moodle.record)
    .filter((name) => /^cmi\.interactions\.\d+\.id$/.test(name))
    .map((_, place) =>
      ['id', 'type', 'weighting', 'student_response', 'result']
        .map((field) => moodle.record[`cmi.interactions.${place}.${field}`])
        .join(' '),
    );

/** In the part of the window that shows, and right under the task. */
async function expectWarningAt({ page, warning, tasks }, index, text) {
  await warning.getByText(text).waitFor();
  await eventually(async () => {
    const [box, above] = [await warning.boundingBox(), await tasks[index].boundingBox()];
    const gap = box.y - above.y - above.height;
    return gap >= 0 && gap < 40 && box.y + box.height <= page.viewportSize().height + 1;
  }).toBe(true);
}

describe('a SCORM package', () => {
  it('has a manifest that lists exactly what is in the zip', async () => {
    const page = await world.hostPage('');
    const manifest = await page.evaluate((xml) => {
      const root = new DOMParser().parseFromString(xml, 'application/xml');
      const all = (name) => [...root.getElementsByTagName(name)];
      const [resource] = all('resource');
      return {
        errors: all('parsererror').length,
        version: all('schemaversion')[0].textContent,
        titles: all('title').map((title) => title.textContent),
        type: resource.getAttribute('type'),
        kind: resource.getAttributeNS('http://www.adlnet.org/xsd/adlcp_rootv1p2', 'scormtype'),
        start: resource.getAttribute('href'),
        linked:
          all('item')[0].getAttribute('identifierref') === resource.getAttribute('identifier'),
        files: ['imsmanifest.xml', ...all('file').map((file) => file.getAttribute('href'))],
      };
    }, strFromU8(files['imsmanifest.xml']));
    expect(manifest).toEqual({
      ...{ errors: 0, version: '1.2', titles: [awkward, awkward], type: 'webcontent', kind: 'sco' },
      ...{ start: 'index.html', linked: true, files: Object.keys(files) },
    });
    expect(strFromU8(files['index.html'])).not.toContain('http');
  });

  it('reports one task, resumes, and meets Moodle’s completion rule with the other', async () => {
    const first = await visit();
    expect(await first.frame.locator('h1').textContent()).toBe(awkward);
    await answer(first.tasks[0], '2');
    expect(moodle.record).toMatchObject({
      'cmi.core.lesson_status': 'incomplete',
      'cmi.core.exit': 'suspend',
    });
    expect(moodle.grade()).toBeNaN();
    await first.pass(0);
    await first.frame.getByText('Questions passed: 1 of 2. Score: 50%').waitFor();
    expect([moodle.grade(), moodle.meetsCompletionRule()]).toEqual([50, false]);
    await first.leave();

    const second = await visit();
    expect(await second.passed()).toEqual([true, false]);
    await second.pass(1);
    await second.frame.getByText('2 of 2. Score: 100%').waitFor();
    await second.leave();
    expect([moodle.grade(), moodle.meetsCompletionRule()]).toEqual([100, true]);
    const names = await second.page.evaluate(() => window.calls.map(({ name }) => name));
    expect(names.filter((name) => !name.endsWith('Value'))).toEqual([
      'Initialize',
      'Commit',
      'Commit',
      'Finish',
    ]);
  });

  it('keeps passes in a new package with the same data, and not with other data', async () => {
    await (await visit()).pass(0);
    const record = { ...moodle.record };
    moodle.files = await exported([
      figureWith({ 'x-label': 'Size' }),
      task('best-b', 'And the intercept?'),
      ...tasks.toReversed(),
    ]);
    expect(await (await visit()).passed()).toEqual([false, false, true]);
    Object.assign(moodle, {
      record,
      files: await exported([figureWith({ data: '1,2 2,7 3,5' }), ...tasks]),
    });
    const lesson = await visit();
    expect(await lesson.passed()).toEqual([false, false]);
    await lesson.frame
      .getByText('0 of 2. Score: 50%. That score is from an earlier visit.')
      .waitFor();
  });

  it('opens all of the progress that version 1 stored, and stores it as version 2', async () => {
    moodle.files = await exported(stored.blocks);
    moodle.record['cmi.suspend_data'] = stored.v1;
    const lesson = await visit();
    expect(await lesson.passed()).toEqual([true, true, false, false]);
    expect(await lesson.tasks[2].evaluate(({ revealed }) => revealed)).toBe(true);
    expect([moodle.grade(), moodle.record['cmi.suspend_data']]).toEqual([38, stored.v2]);
  });

  it.each(['passed', 'completed'])('never lowers a score or takes back “%s”', async (status) => {
    const earned = { 'cmi.core.lesson_status': status, 'cmi.core.score.raw': '80' };
    Object.assign(moodle, {
      mode: 'normal',
      record: { ...earned, 'cmi.suspend_data': 'unreadable' },
    });
    const lesson = await visit();
    await lesson.pass(0);
    await lesson.frame.getByText('1 of 2. Score: 80%').waitFor();
    await lesson.leave();
    expect(moodle.record).toMatchObject(earned);
  });

  it('gives half marks after a solution, even in a later visit', async () => {
    const first = await visit();
    await first.tasks[0].getByRole('button', { name: 'Show the solution' }).click();
    await first.leave();
    await (await visit()).pass(0);
    await expectGrade(25);
  });

  it('earns full marks once opened, where it has no tasks', async () => {
    moodle.files = await exported([figure]);
    await (await visit()).leave();
    expect([moodle.grade(), moodle.meetsCompletionRule()]).toEqual([100, true]);
  });

  it.each(['review', 'browse'])('says that nothing is recorded in %s mode', async (mode) => {
    const record = { 'cmi.core.lesson_status': 'completed', 'cmi.core.score.raw': '25' };
    Object.assign(moodle, { mode, record: { ...record } });
    const lesson = await visit();
    expect((await lesson.warning.boundingBox()).y).toBeLessThan(100);
    await lesson.pass(1);
    await expectWarningAt(lesson, 1, /1 of 2. Your recorded score stays at 25%.*not recorded/);
    await lesson.leave();
    expect(moodle.record).toEqual(record);
  });

  it('finds the LMS in the window that opened it', async () => {
    const { page } = await visit();
    await page.route('**/frame.html', (route) => route.fulfill({ body: '' }));
    await page.reload();
    const [popup] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => void open('/package/index.html')),
    ]);
    await answer(popup.locator('descent-task').first(), '1.25');
    await expectGrade(50);
  });

  it('works with no LMS, under a page of another origin, and says that nothing is saved', async () => {
    const address = `${moodle.url}/package/index.html`;
    const frame = (
      await world.hostPage(`<iframe width="900" height="800" src="${address}"></iframe>`)
    ).frameLocator('iframe');
    await answer(frame.locator('descent-task').first(), '1.25');
    await frame.getByText(/Score: 50%.*will not be saved/).waitFor();
    const page = await world.open(address);
    await states(page);
    expect(await violations(page)).toEqual([]);
  });
});

describe('homework in a SCORM package', () => {
  let packaged;
  beforeAll(async () => void (packaged = await exported(homework.blocks, true)));
  beforeEach(() => void (moodle.files = packaged));
  const heights = async ({ frame }) => (await states(frame))[0].y;

  it('has the data of the student’s id on any device, and keeps the id to itself', async () => {
    const first = await visit();
    expect(await heights(first)).toEqual(homework.heights.ada);
    await answer(first.tasks[0], '99');
    expect(await heights(await visit())).toEqual(homework.heights.ada);
    const kept = await first.page.evaluate(() => JSON.stringify([localStorage, document.cookie]));
    expect(kept + JSON.stringify(moodle.record)).not.toMatch(/\bada\b/);
    Object.assign(moodle, { student: 'Ben Lee', record: {} });
    expect(await heights(await visit())).toEqual(homework.heights['ben lee']);
  });

  it('keeps used tries, scores by points, and reports each answer', async () => {
    const first = await visit();
    await answer(first.tasks[0], '99');
    await answer(first.tasks[1], '2(wx+b-y)x');
    await first.tasks[1].getByText('Correct.').waitFor();
    await first.leave();

    const second = await visit();
    await second.tasks[0].getByText('too high').waitFor();
    await second.tasks[1].getByText('Correct.').waitFor();
    expect(await second.tasks[1].getByRole('textbox').inputValue()).toBe('2(wx+b-y)x');
    await answer(second.tasks[0], '99');
    await second.tasks[0].getByText('Tries left: 1').waitFor();
    await answer(second.tasks[0], '-1e-9');
    await second.tasks[0].getByText('no tries left').waitFor();
    expect([moodle.grade(), moodle.meetsCompletionRule()]).toEqual([33, false]);
    for (const name of ['A', 'C']) await second.tasks[2].getByRole('checkbox', { name }).check();
    await second.tasks[2].getByRole('button', { name: 'Check' }).click();
    await second.leave();
    expect([moodle.grade(), moodle.meetsCompletionRule()]).toEqual([50, true]);
    expect(reported()).toEqual([
      'question-1 numeric 3 99 wrong',
      'question-2 fill-in 2 2(wx+b-y)x correct',
      'question-1 fill-in 3 -1e-9 wrong',
      'question-3 choice 1 a,c correct',
    ]);
    const expected = JSON.parse(homework.progress);
    const lasts = [
      [2, '-1e-9'],
      [1, '2(wx+b-y)x'],
      [1, '1,3'],
    ];
    Object.values(expected.tasks).forEach((record, at) => (record.last = lasts[at]));
    expect(JSON.parse(moodle.record['cmi.suspend_data'])).toEqual(expected);
  });

  it('asks for a name where the LMS gives no id', async () => {
    const page = await world.open(`${moodle.url}/package/index.html`);
    await page.getByLabel('Your name or id').fill('ADA');
    await page.keyboard.press('Enter');
    expect(await heights({ frame: page })).toEqual(homework.heights.ada);
    await page.getByText(/will not be saved/).waitFor();
  });
});

describe('a pass that does not reach the LMS', () => {
  const setState = (state) => (_, broken) => (moodle.state = broken ? state : 'up');
  const faults = {
    'the commit is refused': setState('refusing'),
    'the commit throws': ({ page }, broken) => page.evaluate((on) => (window.throws = on), broken),
    'the server is down': setState('down'),
    'the student was signed out': setState('signed-out'),
    'the browser is offline': ({ page }, broken) => page.context().setOffline(broken),
  };

  /** The first pass is saved, and the second is not. */
  async function failing(fault) {
    const lesson = await visit();
    await lesson.pass(0);
    await fault(lesson, true);
    await lesson.pass(1);
    await expectWarningAt(lesson, 1, 'could not be saved');
    expect(moodle.grade()).toBe(50);
    return lesson;
  }

  async function expectAllSaved() {
    await expectGrade(100);
    await eventually(moodle.meetsCompletionRule).toBe(true);
    expect(await (await visit()).passed()).toEqual([true, true]);
    await eventually(() => reported().slice(0, 2)).toEqual([
      'question-1 numeric 1 1.25 correct',
      'question-2 numeric 1 1.2 correct',
    ]);
  }

  it.each(Object.keys(faults))('because %s is told, and sent again', async (name) => {
    const lesson = await failing(faults[name]);
    await lesson.pass(1);
    expect(await lesson.warning.count()).toBe(1);
    await faults[name](lesson, false);
    await lesson.pass(1);
    await lesson.warning.waitFor({ state: 'detached' });
    await expectAllSaved();
  });

  it.each(['the browser is offline', 'the commit is refused'])(
    'because %s is sent unasked when that ends',
    async (name) => {
      const lesson = await failing(faults[name]);
      await faults[name](lesson, false);
      await lesson.warning.waitFor({ state: 'detached' });
      await expectAllSaved();
    },
  );

  it('is sent on leaving', async () => {
    const lesson = await failing(faults['the commit is refused']);
    moodle.state = 'up';
    await lesson.leave();
    await expectAllSaved();
  });

  it('is sent on that student’s return, and on nobody else’s', async () => {
    const lesson = await failing(faults['the commit throws']);
    await lesson.page.close();
    const { record } = moodle;
    Object.assign(moodle, { state: 'up', student: 'ben', record: {} });
    expect(await (await visit(lesson)).passed()).toEqual([false, false]);
    Object.assign(moodle, { student: 'ada', record });
    await visit(lesson);
    await expectAllSaved();
  });
});

describe('in one browser', () => {
  it('two tabs add to each other’s passes', async () => {
    const first = await visit();
    const second = await visit(first);
    await first.pass(0);
    await second.pass(1);
    for (const tab of [second, first]) {
      await tab.frame.getByText('2 of 2. Score: 100%').waitFor();
      await tab.leave();
    }
    await expectGrade(100);
    expect(await (await visit()).passed()).toEqual([true, true]);
    expect(reported().map((line) => line.split(' ')[0])).toEqual(['question-1', 'question-2']);
  });

  it('a solution seen in one tab halves the marks in the other', async () => {
    const first = await visit();
    const second = await visit(first);
    await first.tasks[0].getByRole('button', { name: 'Show the solution' }).click();
    await second.tasks[0].locator('[part=solution]').waitFor();
    await second.pass(0);
    await expectGrade(25);
  });

  it('a new attempt starts afresh', async () => {
    const first = await visit();
    await first.pass(0);
    await first.page.waitForFunction(() =>
      Object.values(localStorage).join().includes('"saved":true'),
    );
    await first.leave();
    moodle.record = {};
    expect(await (await visit(first)).passed()).toEqual([false, false]);
  });
});

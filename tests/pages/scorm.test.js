import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { fragmentOf } from '../unit/activity/support.js';
import { answer, awkward, download, states, useSite, violations } from './teacher.js';

const world = useSite();

const figure = { type: 'figure', cells: [[{ tag: 'fit-line', attributes: { id: 'p', w: '1' } }]] };
const task = (ask, text) => ({ type: 'task', attributes: { for: 'p', ask }, text });
const tasks = [task('loss', 'What is the loss?'), task('best-w', 'What is the best slope?')];

/** Exports a package and puts its files on the stand-in LMS. */
async function upload(folder, blocks) {
  const page = await world.open(
    `${world.site}/builder.html#${fragmentOf({ title: awkward, blocks })}`,
  );
  const files = unzipSync(await download(page, 'Download the SCORM zip'));
  for (const [name, bytes] of Object.entries(files))
    world.host.pages[`/${folder}/${name}`] = Buffer.from(bytes);
  return files;
}

/** A visit to a package, two frames below a fresh scorm-again run-time that starts from `cmi`. */
async function visit(folder, cmi = {}) {
  world.host.pages['/runtime.js'] = readFileSync('node_modules/scorm-again/dist/scorm12.min.js');
  world.host.pages['/player.html'] =
    `<iframe title="Activity" width="1000" height="850" src="/${folder}/index.html"></iframe>`;
  const page = await world.hostPage(`<script src="/runtime.js"></script><script>
    runtime = new Scorm12API({ logLevel: 5 });
    runtime.loadFromJSON(${JSON.stringify({ cmi })}, '');
    calls = [];
    API = {};
    for (const name of ['Initialize', 'GetValue', 'SetValue', 'Commit', 'Finish']) {
      API['LMS' + name] = (...input) => {
        const refused = name === 'Commit' && window.offline;
        const output = refused ? 'false' : runtime['LMS' + name](...input);
        calls.push({ name, input, output, error: runtime.LMSGetLastError() });
        // Only what has been committed outlives the visit.
        if (name === 'Commit' && !refused) window.kept = JSON.parse(JSON.stringify(runtime.cmi));
        return output;
      };
    }
  </script><iframe title="Player" width="1100" height="880" src="/player.html"></iframe>`);
  const frame = page.frameLocator('iframe').frameLocator('iframe');
  await states(frame);
  const close = async () => {
    await page.locator('iframe').evaluate((element) => (element.src = 'about:blank'));
    await page.waitForFunction(() => window.calls.at(-1).name === 'Finish');
    const { calls, kept } = await page.evaluate(() => ({ calls: window.calls, kept: window.kept }));
    expect(calls.filter(({ error }) => error !== '0')).toEqual([]);
    const { lesson_status, score } = kept.core;
    return {
      calls,
      cmi: { suspend_data: kept.suspend_data, core: { lesson_status, score, entry: 'resume' } },
    };
  };
  return { page, frame, close, tasks: await frame.locator('descent-task').all() };
}

const passed = ({ frame }) =>
  frame.locator('descent-task').evaluateAll((all) => all.map((one) => one.passed));

const brief = ({ name, input: [key, value] }) =>
  [name, key.replace(/^cmi\.(core\.)?/, ''), /suspend_data|time/.test(key) ? '' : value]
    .join(' ')
    .trim();

describe('a SCORM package', () => {
  let files;
  beforeAll(async () => {
    files = await upload('two', [figure, ...tasks]);
  });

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

  it('reports one task, resumes, and reports the other', async () => {
    const opening = [
      'Initialize',
      ...['suspend_data', 'score.raw', 'lesson_status', 'lesson_mode'].map(
        (name) => `GetValue ${name}`,
      ),
    ];
    const saving = (status, score) => [
      'SetValue suspend_data',
      ...(score
        ? ['min 0', 'max 100', `raw ${score}`].map((part) => `SetValue score.${part}`)
        : []),
      ...[
        `SetValue lesson_status ${status}`,
        'SetValue exit suspend',
        'SetValue session_time',
        'Commit',
      ],
    ];
    const closing = ['SetValue session_time', 'Finish'];

    const first = await visit('two');
    expect(await first.frame.locator('h1').textContent()).toBe(awkward);
    await answer(first.tasks[0], '2');
    await answer(first.tasks[0], '1,25');
    await first.frame.getByText('1 of 2. Score: 50%').waitFor();
    const half = await first.close();
    expect(half.calls.map(brief)).toEqual([
      ...opening,
      ...saving('incomplete'),
      ...saving('incomplete', 50),
      ...closing,
    ]);
    // The key is part of the stored format: a package made later must find the same progress.
    expect(half.cmi.suspend_data).toBe('{"v":1,"tasks":{"1fnp6kx":"passed"}}');

    const second = await visit('two', half.cmi);
    expect(await passed(second)).toEqual([true, false]);
    await second.tasks[0].getByText('Correct.').waitFor();
    await answer(second.tasks[1], '1.2');
    await second.frame.getByText('2 of 2. Score: 100%').waitFor();
    const whole = await second.close();
    expect(whole.calls.map(brief)).toEqual([
      ...opening,
      ...saving('incomplete', 50),
      ...saving('passed', 100),
      ...closing,
    ]);
    expect(whole.cmi.core).toMatchObject({ lesson_status: 'passed', score: { raw: '100' } });

    await upload('reordered', [
      figure,
      task('best-b', 'And the intercept?'),
      ...tasks.toReversed(),
    ]);
    expect(await passed(await visit('reordered', half.cmi))).toEqual([false, false, true]);
  });

  it('never lowers a score or takes back a pass', async () => {
    const lesson = await visit('two', {
      suspend_data: 'unreadable',
      core: { lesson_status: 'passed', score: { raw: '80' } },
    });
    await answer(lesson.tasks[0], '1.25');
    await lesson.frame.getByText('1 of 2. Score: 80%').waitFor();
    expect((await lesson.close()).cmi.core).toMatchObject({
      lesson_status: 'passed',
      score: { raw: '80' },
    });
  });

  it('gives half marks after a solution, even in a later visit', async () => {
    const first = await visit('two');
    await first.tasks[0].getByRole('button', { name: 'Show the solution' }).click();
    const second = await visit('two', (await first.close()).cmi);
    await answer(second.tasks[0], '1.25');
    await second.frame.getByText('Score: 25%').waitFor();
  });

  it('tells the student when a result was not saved, and tries again', async () => {
    const lesson = await visit('two');
    await lesson.page.evaluate(() => (window.offline = true));
    await answer(lesson.tasks[0], '1.25');
    await lesson.frame.getByText('could not be saved').waitFor();
    await lesson.page.evaluate(() => (window.offline = false));
    await answer(lesson.tasks[0], '1.25');
    await lesson.frame.getByText('could not be saved').waitFor({ state: 'detached' });
    expect((await lesson.close()).cmi.core.score.raw).toBe('50');
  });

  it('is complete once opened, where it has no tasks', async () => {
    await upload('none', [figure]);
    const { cmi } = await (await visit('none')).close();
    expect(cmi.core).toMatchObject({ lesson_status: 'completed', score: { raw: '' } });
  });

  it('finds the LMS in the window that opened it', async () => {
    const { page } = await visit('two');
    await page.evaluate(() => (window.runtime = new window.Scorm12API({ logLevel: 5 })));
    const [popup] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => void open('/two/index.html')),
    ]);
    await answer(popup.locator('descent-task').first(), '1.25');
    await page.waitForFunction(() => window.kept.core.score.raw === '50');
  });

  it('works with no LMS, under a page of another origin, and says that nothing is saved', async () => {
    world.server.pages['/outer.html'] =
      `<iframe width="900" height="800" src="${world.host.url}/two/index.html"></iframe>`;
    const frame = (await world.open(`${world.server.url}/outer.html`)).frameLocator('iframe');
    await answer(frame.locator('descent-task').first(), '1.25');
    await frame.getByText(/Score: 50%.*will not be saved/).waitFor();
    const page = await world.open(`${world.host.url}/two/index.html`);
    await states(page);
    expect(await violations(page)).toEqual([]);
  });
});

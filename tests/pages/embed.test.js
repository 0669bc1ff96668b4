import { describe, expect, it } from 'vitest';
import stored from '../unit/activity/stored-link-v1.json';
import { fragmentOf } from '../unit/activity/support.js';
import { answer, awkward, states, useSite, violations } from './teacher.js';

const world = useSite();
const link = (fragment) => `${world.site}/embed.html#${fragment}`;
const figure = (attributes) => ({ type: 'figure', cells: [[{ tag: 'fit-line', attributes }]] });

describe('embed.html', () => {
  it('shows all of a link that was stored in version 1', async () => {
    const page = await world.open(link(stored.fragment), { timezoneId: 'Pacific/Auckland' });
    const all = await states(page);
    expect(all.map(({ status }) => status)).toEqual(Array(6).fill('ready'));
    expect(all[0]).toMatchObject({ w: 1, b: 0, loss: 1.25 });
    expect(all[4]).toMatchObject({ x: [19723, 19754.5, 19783], y: [3, 4, 6] });
    const dated = await page.locator('fit-line').last().locator('.axes').textContent();
    for (const text of ['Feb', '1960', '2013']) expect(dated).toContain(text);
    expect(await page.title()).toBe(stored.activity.title);
    expect(await page.locator('main > :is(h2, p)').allTextContents()).toEqual([
      'Part one',
      'First paragraph.',
      'Second, with <angle brackets>.',
    ]);
    expect(await page.locator('html').getAttribute('lang')).toBe('en-GB');
    expect(await page.locator('fit-line .figure.dark').count()).toBe(2);

    const [loss, choice] = await page.locator('descent-task').all();
    await answer(loss, '5/4');
    await loss.getByText('Correct.').waitFor();
    await loss.getByRole('button', { name: 'Show the solution' }).click();
    await page.getByText('Square, then average.').waitFor();
    await choice.getByLabel('Up').check();
    await choice.getByRole('button', { name: 'Check' }).click();
    await choice.getByText('That raises the loss.').waitFor();
    expect(await violations(page)).toEqual([]);
  });

  it('explains a link that it cannot open, and follows a new one', async () => {
    const page = await world.open(link(stored.fragment.slice(0, -20)));
    await page.getByRole('alert').getByText('cut off').waitFor();
    expect(await violations(page)).toEqual([]);
    await page.goto(link(`v=1&z=${'A'.repeat(200_000)}`));
    await page.getByRole('alert').getByText('too large').waitFor();
    await page.goto(link(fragmentOf({ blocks: [figure({ onclick: 'ran=1' })] })));
    await page.getByRole('alert').getByText('no attribute “onclick”').waitFor();
    await page.goto(link(stored.fragment));
    expect(await states(page)).toHaveLength(6);
  });

  it('keeps text as text, and ids away from globals', async () => {
    const blocks = [{ type: 'text', text: awkward }, figure({ id: 'API', 'x-label': awkward })];
    const page = await world.open(link(fragmentOf({ title: awkward, blocks })));
    await states(page);
    expect(await page.locator('main > :is(h1, p)').allTextContents()).toEqual([awkward, awkward]);
    expect(await page.evaluate(() => [typeof window.ran, typeof window.API])).toEqual([
      'undefined',
      'undefined',
    ]);
  });

  it('fetches src without cookies, even from its own origin', async () => {
    world.server.pages['/points.csv'] = 'a,b\n1,2\n2,5\n';
    const page = await world.open(link(''));
    await page.context().addCookies([{ name: 'login', value: 'secret', url: world.server.url }]);
    const [request] = await Promise.all([
      page.waitForRequest(/points\.csv$/),
      page.goto(link(fragmentOf({ blocks: [figure({ src: `${world.server.url}/points.csv` })] }))),
    ]);
    expect((await states(page))[0].y).toEqual([2, 5]);
    expect(await request.allHeaders()).not.toHaveProperty('cookie');
  });

  it('reads src with the link’s stand-ins for a missing value and its encoding', async () => {
    // 身高,体重 in GBK.
    const header = Buffer.from('c9edb8df2ccce5d6d8', 'hex');
    world.server.pages['/gbk.csv'] = Buffer.concat([
      header,
      Buffer.from('\n150,45\n160,0\n170,62\n'),
    ]);
    const src = `${world.server.url}/gbk.csv`;
    const blocks = [figure({ src, encoding: 'gbk', missing: '0' }), figure({ src })];
    const [told, untold] = await states(await world.open(link(fragmentOf({ blocks }))));
    expect(told).toMatchObject({ xLabel: '身高', yLabel: '体重', x: [150, 170], y: [45, 62] });
    expect(untold).toMatchObject({ xLabel: 'Éí¸ß', y: [45, 0, 62] });
  });

  it.each([
    ['y alone', '1,19723 2,19754.5 3,19783', { x: [1, 2, 3], xIsDate: false }],
    ['both axes', '365,19723 366,19754.5 367,19783', { x: [365, 366, 367], xIsDate: true }],
  ])('shows dates on %s', async (_, data, x) => {
    const view = { tag: 'fit-line', attributes: { data }, dates: x.xIsDate, yDates: true };
    const page = await world.open(
      link(fragmentOf({ blocks: [{ type: 'figure', cells: [[view]] }] })),
      { timezoneId: 'Pacific/Auckland' },
    );
    expect(await states(page)).toMatchObject([{ ...x, y: [19723, 19754.5, 19783], yIsDate: true }]);
    expect(await page.locator('fit-line .axes').textContent()).toMatch(/Feb|2024/);
  });

  it('asks its host for the height of its content, growing and shrinking', async () => {
    const page = await world.hostPage(`<script>
      heights = [];
      onmessage = ({ data, source }) => {
        const { subject, height } = JSON.parse(data);
        if (subject !== 'lti.frameResize') return;
        heights.push(document.querySelector('iframe').height = height);
        source.postMessage({ subject: 'lti.frameResize.response' }, '*');
      };
    </script><iframe title="Figure" width="900" height="5000" src="${link(stored.fragment)}"></iframe>`);
    const frame = page.frames()[1];
    const fitted = async () => {
      await states(frame);
      await frame.waitForFunction(() => Math.abs(innerHeight - document.body.offsetHeight) <= 1);
      return page.evaluate(() => window.heights.at(-1));
    };
    const tall = await fitted();
    await page
      .locator('iframe')
      .evaluate((element, src) => (element.src = src), link(fragmentOf({ blocks: [figure({})] })));
    await frame.locator('descent-task').first().waitFor({ state: 'detached' });
    expect(await fitted()).toBeLessThan(tall);
    const heights = await page.evaluate(() => window.heights);
    expect(heights.filter((height, index) => height === heights[index - 1])).toEqual([]);
  });

  it('can be used in a small, fixed, sandboxed frame', async () => {
    const page = await world.hostPage(
      `<iframe title="Figure" sandbox="allow-scripts" width="320" height="300" src="${link(stored.fragment)}"></iframe>`,
    );
    const frame = page.frameLocator('iframe');
    await states(frame);
    await answer(frame.locator('descent-task').first(), '1.25');
    await frame.getByText('Correct.').waitFor();
    expect(
      await frame.locator('html').evaluate((root) => root.scrollWidth - root.clientWidth),
    ).toBe(0);
  });
});

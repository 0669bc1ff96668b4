// The plugin's zip, installed in WordPress by an administrator and used by an Author.
import { deflateSync } from 'node:zlib';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { presets } from '../../components/data/presets.js';
import { poll } from '../support/host.js';
import { run } from '../support/project.js';
import { expectWorking, stateOf, threeElements } from '../support/visit.js';
import { useBrowser } from './support/browser.js';
import { password, startWordPress } from './support/wordpress.js';

const visit = useBrowser();
let site, admin, editor;

const linkTo = (activity, version = 1) =>
  `https://figures.example/builder.html#v=${version}&z=${deflateSync(JSON.stringify(activity)).toString('base64url')}`;
const figureOf = (...views) => ({ type: 'figure', cells: views.map((view) => [view]) });
const lineWith = (attributes) => figureOf({ tag: 'fit-line', attributes });

const shortcode = (link) => `[descent link="${link}"]`;
const block = (attributes) => `<!-- wp:descent-elements/figure ${JSON.stringify(attributes)} /-->`;
const both = (link) => `${block({ link })}\n\n${shortcode(link)}`;

const houses = linkTo({
  title: 'House prices',
  blocks: [
    figureOf(
      {
        tag: 'fit-line',
        attributes: { id: 'p', data: '1,1.5 2,3.5 3,3.5 4,5.5', w: '1', 'x-label': 'Size' },
      },
      { tag: 'loss-surface', attributes: { for: 'p' } },
      { tag: 'descent-player', attributes: { for: 'p', rate: '0.05' } },
    ),
  ],
});

async function logIn(user, path) {
  const page = await visit(`${site.url}/readme.html`);
  const form = { log: user, pwd: password };
  await page.request.post(`${site.url}/wp-login.php`, { form, maxRedirects: 0 });
  await page.goto(`${site.url}/wp-admin/${path}`);
  return page;
}

/** A user saves a post, through the filters of their role. Resolves to its address. */
const publish = (content, user = editor) =>
  user.evaluate(async (content) => {
    const data = { title: 'A post', status: 'publish', content };
    return (await window.wp.apiFetch({ path: '/wp/v2/posts', method: 'POST', data })).link;
  }, content);

async function read(url, options) {
  const page = await visit(url, options);
  onTestFinished(() => page.close());
  return page;
}

const textAt = async (url) => (await fetch(url)).text();

/** The newest post's HTML in the RSS feed. */
const inFeed = async () =>
  (await textAt(`${site.url}/?feed=rss2`)).match(/<content:encoded><!\[CDATA\[([^]*?)]]>/)[1];

/** The points of each of its tables. */
const tablesInFeed = async () =>
  (await inFeed())
    .match(/<table.*?<\/table>/g)
    .map((table) => [...table.matchAll(/<td>(.*?)<\/td><td>(.*?)</g)].map(([, x, y]) => [+x, +y]));

const rowsOf = (name) => presets[name].x.slice(0, 20).map((x, at) => [x, presets[name].y[at]]);

beforeAll(async () => {
  site = await startWordPress();
  admin = await logIn('administrator', 'plugin-install.php?tab=upload');
  await admin.setInputFiles('#pluginzip', 'dist/hosts/descent-elements-wordpress.zip');
  await admin.click('#install-plugin-submit');
  await admin.getByRole('link', { name: 'Activate Plugin' }).click();
  await admin.getByText('Plugin activated.').waitFor();
  await admin.goto(`${site.url}/wp-admin/post-new.php`);
  editor = await logIn('author', 'post-new.php');
  await editor.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
});

afterEach(() =>
  expect(site.logged().filter((line) => /plugins\/descent-elements|Fatal/.test(line))).toEqual([]),
);
afterAll(() => site?.stop());

test('the PHP follows PSR-12', () => run('hosts/wordpress', 'phpcs'));

describe('in the editor', () => {
  test('an Author picks a preset, and sees it', async () => {
    await editor.getByRole('textbox', { name: 'Add title' }).fill('Houses');
    await editor.keyboard.press('Enter');
    await editor.keyboard.type('/descent');
    await editor.getByRole('option', { name: 'Descent figure' }).click();
    await editor.getByLabel('Or pick a preset').selectOption('outlier');
    await editor.locator('fit-line .loss').waitFor();
    expect([...(await stateOf(editor.locator('fit-line'))).points.y]).toEqual(presets.outlier.y);
  });

  test('a link that is cut off says so, and a whole one works', async () => {
    const field = editor.getByLabel('Paste a link from the builder');
    await field.fill(houses.slice(0, -9));
    await editor.getByRole('alert').getByText('cut off or damaged').waitFor();
    await field.fill(houses);
    await expectWorking(editor);
  });

  test('it works in the iframe of the tablet preview', async () => {
    await editor.getByRole('button', { name: 'Preview', exact: true }).click();
    await editor.getByRole('menuitem', { name: 'Tablet' }).click();
    const loss = editor.frameLocator('[name=editor-canvas]').locator('fit-line .loss');
    expect(await loss.textContent()).toBe('L = 1.25');
    await editor.keyboard.press('Escape');
  });

  test('the published post shows the figure as the link has it, from this site alone', async () => {
    await editor.getByRole('button', { name: 'Publish', exact: true }).click();
    const panel = editor.getByRole('region', { name: 'Editor publish' });
    await panel.getByRole('button', { name: 'Publish', exact: true }).click();
    const post = await read(
      await panel.getByRole('link', { name: 'View Post' }).getAttribute('href'),
    );
    await expectWorking(post);
    expect(await post.getByRole('heading', { name: 'House prices' }).count()).toBe(1);
    const requested = await post.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    expect(requested.filter((url) => !url.startsWith(site.url))).toEqual([]);
    expect(requested.filter((url) => url.includes('/descent-elements.js'))).toHaveLength(1);
  });
});

describe('in a post', () => {
  test('the shortcode works in classic content', async () => {
    await expectWorking(await read(await publish(`Before.\n\n${shortcode(houses)}\n\nAfter.`)));
  });

  test('a page with no figure loads nothing of the plugin', async () => {
    expect(await textAt(await publish('No figure.'))).not.toContain('plugins/descent-elements');
  });

  test('each preset has its own points', async () => {
    const names = await editor.evaluate(() => Object.keys(window.descentElementsEditor.presets));
    expect(names).toContain('houses');
    const post = await read(
      await publish(names.map((it) => `[descent preset=${it}]`).join('\n\n')),
    );
    for (const [place, name] of names.entries()) {
      const { status, points } = await stateOf(post.locator('descent-player').nth(place));
      expect([status, ...points.y], name).toEqual(['ready', ...presets[name].y]);
    }
    expect(await tablesInFeed()).toEqual(names.map(rowsOf));
  });

  test('a link’s preset has its points in the feed, as has a view that names none', async () => {
    const blocks = [lineWith({ preset: 'exam', 'x-label': 'Hours' }), lineWith({})];
    await publish(block({ link: linkTo({ blocks }) }));
    expect(await tablesInFeed()).toEqual(['exam', 'houses'].map(rowsOf));
    expect(await inFeed()).toContain('<th>x: Hours</th><th>y: ');
  });

  test('a link that is cut off, or newer, says so in the feed', async () => {
    await publish(shortcode(houses.slice(0, -25)));
    expect(await inFeed()).toContain('cut off or damaged');
    await publish(shortcode(houses.replace(/v=\d/, 'v=9')));
    expect(await inFeed()).toContain('a newer version');
  });

  test('in the theme’s column the plots are tall, and the title is modest', async () => {
    const post = await read(await publish(both(houses)));
    await post.locator('fit-line .loss').first().waitFor();
    const heights = () =>
      post.locator('.plot').evaluateAll((all) => all.slice(0, 2).map((it) => it.clientHeight));
    expect(Math.min(...(await heights()))).toBeGreaterThan(300);
    const sizeOf = (it) => parseFloat(getComputedStyle(it).fontSize);
    const [text, title] = await Promise.all(
      ['', ' h2'].map((it) => post.locator(`descent-activity${it}`).first().evaluate(sizeOf)),
    );
    expect(title / text).toBeCloseTo(1.35, 2);
    await post.addStyleTag({ content: 'body { --descent-plot-height: 222px }' });
    await poll(heights).toEqual([222, 222]);
  });

  test('without scripts, the table’s headings stand apart', async () => {
    const post = await read(await publish(shortcode(houses)), { javaScriptEnabled: false });
    const gap = await post.locator('descent-activity th').evaluateAll((cells) => {
      const [first, second] = cells.map((cell) => {
        const text = document.createRange();
        return (text.selectNodeContents(cell), text.getBoundingClientRect());
      });
      return second.left - first.right;
    });
    expect(gap).toBeGreaterThanOrEqual(16);
  });

  test('the same link twice makes two separate figures', async () => {
    const post = await read(await publish(both(houses)));
    await post.locator('descent-player').nth(1).locator('[part~="step-forward"]').click();
    const states = await Promise.all((await post.locator('loss-surface').all()).map(stateOf));
    expect(states.map(({ w }) => w)).toEqual([1, expect.closeTo(1.275, 12)]);
  });

  test('a link near the greatest length arrives whole', async () => {
    const data = Array.from({ length: 32_000 }, (_, i) => `${i},${Math.sin(i).toFixed(4)}`);
    const link = linkTo({ blocks: [lineWith({ data: data.join(' ') })] });
    expect(link.length).toBeGreaterThan(150_000);
    const post = await read(await publish(both(link)));
    const counts = await post
      .locator('fit-line')
      .evaluateAll((all) =>
        Promise.all(all.map((it) => it.ready.then(() => it.state.points.x.length))),
      );
    expect(counts).toEqual([32_000, 32_000]);
    expect(await inFeed()).toContain('The first 20 points');
  });

  test('steps, live values and several features work, and have a fallback', async () => {
    const line = {
      tag: 'fit-line',
      attributes: { id: 'p', data: '1,19723,2 2,19725,4 4,19724,9' },
      features: [{ label: 'Size' }, { label: 'Sold', dates: true }],
    };
    const steps = [{ text: 'Flat.' }, { text: 'Lifted.', set: { p: { b: '5' } } }];
    const caption = { text: 'The mean is [[m]].', values: { m: { for: 'p', of: 'mean.y' } } };
    const link = linkTo({ blocks: [{ ...figureOf(line), steps, caption }] }, 2);
    const post = await read(await publish(shortcode(link)));
    await poll(() =>
      post.locator('descent-value').evaluate((it) => it.shadowRoot.textContent),
    ).toContain('5');
    await post.getByRole('button', { name: 'Next' }).click();
    await poll(() => post.locator('fit-line').evaluate((it) => it.state.b)).toBe(5);
    const feed = await inFeed();
    expect(feed).toContain('<th>x2: Sold</th><th>y</th></tr><tr><td>1</td><td>2024-01-01</td>');
    expect(feed).toContain('<p>Flat.</p><p>Lifted.</p><p>The mean is ….</p>');
  });

  test('homework gives each name its own points, and the feed none', async () => {
    const blocks = [lineWith({ data: '1,1.5 2,3.5 3,3.5 4,5.5', noise: '1' })];
    const url = await publish(block({ link: linkTo({ homework: true, blocks }, 2) }));
    const heights = [];
    for (const name of ['student 1', 'student 2', 'student 1']) {
      const post = await read(url);
      await post.locator('descent-activity label input').first().fill(name);
      await post.keyboard.press('Enter');
      heights.push([...(await stateOf(post.locator('fit-line'))).points.y]);
    }
    expect(heights[1]).not.toEqual(heights[0]);
    expect(heights[2]).toEqual(heights[0]);
    expect(await inFeed()).not.toContain('<table');
  });

  test('a Chinese link gets its translation from the plugin', async () => {
    const link = linkTo({ lang: 'zh', blocks: [lineWith({ show: '+table' })] });
    const post = await read(await publish(block({ link })));
    await poll(() => post.locator('fit-line .figure').getAttribute('lang')).toBe('zh');
  });
});

describe('what an Author supplies', () => {
  const markup = '"\'><img src=x onerror=alert(1)><script>alert(1)</script> &amp; [descent] ]]>';

  test('text stays text, with scripts and without, and in the feed', async () => {
    const link = linkTo({
      title: markup,
      blocks: [
        { type: 'text', text: markup },
        lineWith({ data: '1,2 3,4', 'x-label': markup }),
        { type: 'task', text: markup, options: [{ text: markup, correct: true }, { text: 'No' }] },
      ],
    });
    const url = await publish(both(link));
    const feed = await read('about:blank');
    await feed.setContent(await inFeed());
    for (const page of [await read(url), await read(url, { javaScriptEnabled: false }), feed]) {
      const figures = page.locator('.descent-elements, .wp-block-descent-elements-figure');
      expect(await figures.count()).toBe(2);
      expect(await figures.locator('img, script').count()).toBe(0);
      // WordPress curls the quotes.
      const shown = (await figures.locator('h2').allTextContents()).map((it) => it.slice(2));
      expect(shown).toEqual([markup.slice(2), markup.slice(2)]);
    }
  });

  test('anything but known elements and attributes is refused, with the reason', async () => {
    const refusals = [
      [linkTo({ blocks: [figureOf({ tag: 'script' })] }), /cannot be shown/],
      [linkTo({ blocks: [lineWith({ onclick: 'alert(1)' })] }), /no attribute “onclick”/],
      [linkTo({ blocks: [lineWith({ style: 'position: fixed' })] }), /no attribute “style”/],
      [linkTo({ blocks: [lineWith({ src: 'javascript:alert(1)' })] }), /http or https/],
      [linkTo({ title: 'x'.repeat(3_000_000) }), /too large/],
      [linkTo({ blocks: Array(400_000).fill([0]) }), /more than 100 items/],
      [linkTo({ title: [], blocks: [{ text: {}, attributes: 1, options: [[], 2] }] }), /be shown/],
      [linkTo('text'), /cannot be shown/],
      ['#%22%3E%3Cimg src=x%3E', /damaged/],
    ];
    const post = await read(await publish(refusals.map(([link]) => block({ link })).join('\n\n')));
    expect(await post.locator('descent-activity > *').allTextContents()).toEqual(
      refusals.map(([, reason]) => expect.stringMatching(reason)),
    );
    expect(await post.locator('main img').count()).toBe(0);
  });

  test('with no link and no known preset, it lists the presets', async () => {
    const content = `[descent]\n\n[descent preset="huts" onclick="x"]\n\n${block({ link: [1] })}`;
    const html = await textAt(await publish(content));
    expect(html.match(/one of these presets: houses, /g)).toHaveLength(3);
    expect(html.match(/There is no preset.*?\./g)).toEqual(['There is no preset “huts”.']);
    expect(html).not.toMatch(/onclick|plugins\/descent-elements/);
  });
});

test('a feed gets the prose, the points, the questions and a link, and no answer', async () => {
  const link = linkTo({
    title: 'Sales',
    blocks: [
      { type: 'heading', text: 'By month' },
      { type: 'text', text: '[[a]] is no [[b]]', values: { a: { of: 'loss' } } },
      figureOf({
        tag: 'fit-line',
        attributes: { data: '19723,-3 19754.5,4e-7', 'y-label': 'Profit' },
        dates: true,
      }),
      {
        type: 'task',
        text: 'Is it rising?',
        options: [{ text: 'Yes', correct: true, feedback: 'Secret' }, { text: 'No' }],
        solution: 'Secret',
      },
    ],
  });
  const url = await publish(both(link));
  const fallback = [
    '<h2>Sales</h2><p>An interactive figure of regression and gradient descent. ',
    `<a href="${url}">Open it in a browser.</a></p><h3>By month</h3>`,
    '<p>… is no &#091;&#091;b]]</p>',
    '<table cellpadding="8"><tr><th>x</th><th>y: Profit</th></tr>',
    '<tr><td>2024-01-01</td><td>-3</td></tr>',
    '<tr><td>2024-02-01 12:00:00</td><td>4e-7</td></tr></table>',
    '<p>Is it rising?</p><ul><li>Yes</li><li>No</li></ul>',
  ].join('');
  const contents = [...(await inFeed()).matchAll(/<div[^>]*>(.*?)<\/div>/g)];
  expect(contents.map(([, html]) => html)).toEqual([fallback, fallback]);
});

test('without the plugin’s block, an administrator can paste the tags, and an Author cannot', async () => {
  const script = `${site.url}/wp-content/plugins/descent-elements/descent-elements.js`;
  const content = `<!-- wp:html --><script src="${script}"></script>${threeElements}<!-- /wp:html -->`;
  await expectWorking(await read(await publish(content, admin)));
  expect(await textAt(await publish(content))).not.toContain('<fit-line');
});

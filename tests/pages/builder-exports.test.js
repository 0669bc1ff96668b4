import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import sanitize from 'sanitize-html';
import { beforeAll, describe, expect, it } from 'vitest';
import { fragmentOf } from '../unit/activity/support.js';
import { answer, awkward, code, download, states, useSite } from './teacher.js';

const world = useSite();

/** Windows-1252, a title row, semicolons, decimal commas, day-first dates and a gap. */
const messy = Buffer.from(
  'Messwerte 2024;;\r\n\r\nDatum;Ort;Höhe (m)\r\n13.01.2024;Süd;1,5\r\n14.01.2024;Süd;3,5\r\n15.01.2024;Nord;3,5\r\n16.01.2024;Nord;5,5\r\n17.01.2024;Nord;NA\r\n',
  'latin1',
);

/** Canvas keeps an http(s) iframe and a few attributes and styles, and no scripts or unknown tags. */
const likeCanvas = {
  allowedTags: [...sanitize.defaults.allowedTags, 'iframe'],
  allowedAttributes: { iframe: ['src', 'width', 'height', 'name', 'title', 'style'], a: ['href'] },
  allowedSchemes: ['http', 'https'],
  allowedStyles: { '*': { border: [/./], width: [/./], height: [/./] } },
};

function onDisk(name, bytes) {
  writeFileSync(join(world.folder, name), bytes);
  return pathToFileURL(join(world.folder, name)).href;
}

/** Goes through the activity as a student would. */
async function study(frame) {
  const all = await states(frame);
  expect(all.map(({ status }) => status)).toEqual(Array(5).fill('ready'));
  expect(all[0]).toMatchObject({ x: [19735, 19736, 19737, 19738], y: [1.5, 3.5, 3.5, 5.5] });
  expect(await frame.getByRole('heading').allTextContents()).toEqual([awkward]);
  const axes = await frame.locator('fit-line .axes').textContent();
  for (const text of ['Jan', 'Datum', '<b>"Höhe"</script>']) expect(axes).toContain(text);
  const [slope, choice] = await frame.locator('descent-task').all();
  await answer(slope, '1,2');
  await slope.getByText('Correct.').waitFor();
  await choice.getByLabel(awkward).check();
  await choice.getByRole('button', { name: 'Check' }).click();
  await choice.getByText('Correct.').waitFor();
  expect(await frame.locator('html').evaluate(() => typeof window.ran)).toBe('undefined');
}

describe('a messy file with two tasks', () => {
  const made = {};
  beforeAll(async () => {
    const page = await world.open(`${world.site}/builder.html`);
    await page
      .getByLabel('Open your own file')
      .setInputFiles({ name: 'river.csv', mimeType: 'text/csv', buffer: messy });
    await page.getByText(/Using 4 points.*1 row was left out.*line 8/).waitFor();
    await page.getByLabel('Title', { exact: true }).fill(awkward);
    await page.getByLabel('Title of the y axis').fill('<b>"Höhe"</script>');
    for (const kind of ['Work out the best slope', 'Pick from several answers']) {
      await page.getByRole('button', { name: 'Add a question' }).click();
      await page.getByLabel('Students must').last().selectOption({ label: kind });
    }
    await page.getByLabel('Wording').last().fill('Which?');
    await page.getByLabel('Answer 1').fill(awkward);
    await page.getByLabel('Answer 2').fill('Neither');
    await page.reload();
    made.snippet = await code(page, 'Get the HTML snippet');
    made.frame = await code(page, 'Get the iframe code');
    made.warnings = await page.locator('#exports').getByRole('alert').allTextContents();
    made.file = await download(page, 'Download the HTML file');
    made.zip = await download(page, 'Download the SCORM zip');
    made.picture = await download(page, 'Download a PNG');
  });

  it('works as a snippet on another origin', async () => {
    expect(made.snippet).not.toMatch(/\n\s*\n|{{/);
    await study(await world.hostPage(made.snippet));
  });

  it('leaves its points and questions where a feed strips the snippet', async () => {
    const page = await world.hostPage(sanitize(made.snippet));
    const text = await page.locator('body').innerText();
    for (const part of [awkward, 'An interactive plot', '2024-01-16\t5.5', 'Which?'])
      expect(text).toContain(part);
  });

  it('works as an iframe after a sanitizer like Canvas’s, with no need to scroll', async () => {
    const page = await world.hostPage(
      `<div style="width: 860px">${sanitize(made.frame, likeCanvas)}</div>`,
    );
    expect(await page.locator('iframe').getAttribute('title')).toBe(awkward);
    const frame = page.frameLocator('iframe');
    await study(frame);
    const spare = await frame.locator('body').evaluate((body) => innerHeight - body.offsetHeight);
    expect(spare).toBeGreaterThanOrEqual(0);
  });

  it('warns that both snippets point at localhost', () => {
    expect(made.warnings).toEqual(Array(2).fill(expect.stringContaining('localhost')));
  });

  it('works offline as one file', async () => {
    const page = await world.open(onDisk('offline.html', made.file), { offline: true });
    expect(await page.title()).toBe(awkward);
    await study(page);
  });

  it('works from the SCORM zip, unpacked on disk', async () => {
    const urls = Object.entries(unzipSync(made.zip)).map(([name, bytes]) => onDisk(name, bytes));
    await study(
      await world.open(
        urls.find((url) => url.endsWith('index.html')),
        { offline: true },
      ),
    );
  });

  it('is a PNG with the line on the left and the map on the right', async () => {
    const page = await world.hostPage(
      `<img alt="" src="data:image/png;base64,${made.picture.toString('base64')}">`,
    );
    const { width, line, map } = await page.locator('img').evaluate((image) => {
      const { naturalWidth: width, naturalHeight: height } = image;
      const pen = new OffscreenCanvas(width, height).getContext('2d');
      pen.drawImage(image, 0, 0);
      const share = (left, matches) => {
        const { data } = pen.getImageData(left, 0, width >> 1, height >> 1);
        let count = 0;
        for (let at = 0; at < data.length; at += 4) count += matches(data[at] - data[at + 2]);
        return count / (data.length / 4);
      };
      return {
        width,
        line: share(0, (warmth) => warmth > 120),
        map: share(width >> 1, (warmth) => warmth < -10),
      };
    });
    expect(width).toBeGreaterThan(2000);
    expect(line).toBeGreaterThan(0.002);
    expect(map).toBeGreaterThan(0.1);
  });
});

describe('an export', () => {
  const builderWith = (attributes, rest) =>
    world.open(
      `${world.site}/builder.html#${fragmentOf({ blocks: [{ type: 'figure', cells: [[{ tag: 'fit-line', attributes }]] }], ...rest })}`,
    );

  it('for use offline holds the data of a src', async () => {
    const page = await builderWith({
      src: `${world.site}/data/anscombe.csv`,
      'x-column': 'x2',
      'y-column': 'y2',
    });
    const [online] = await states(page);
    const file = await download(page, 'Download the HTML file');
    expect(await states(await world.open(onDisk('src.html', file), { offline: true }))).toEqual([
      online,
    ]);
    expect(online.x).toHaveLength(11);
  });

  it('shares a page with another, each linked to its own views', async () => {
    const snippets = [];
    for (const id of ['first-look', 'typing-error']) {
      snippets.push(
        await code(
          await world.open(`${world.site}/builder.html?figure=${id}`),
          'Get the HTML snippet',
        ),
      );
    }
    const all = await states(await world.hostPage(snippets.join('\n')));
    expect(all.map(({ y }) => y.at(-1))).toEqual([5.5, 5.5, 5.5, 9.5, 9.5]);
  });

  it('pasted twice in a page marks each copy’s own line', async () => {
    const snippet = await code(
      await world.open(`${world.site}/builder.html?figure=fit-by-hand`),
      'Get the HTML snippet',
    );
    const page = await world.hostPage(snippet + snippet);
    const { best } = (await states(page))[0];
    await page
      .locator('fit-line')
      .last()
      .evaluate((view, { w, b }) => Object.assign(view, { w, b }), best);
    const slopes = (await states(page)).map(({ w }) => w === best.w);
    expect(slopes).toEqual(slopes.map((_, index) => index >= slopes.length / 2));
  });

  it('as an iframe needs no scrolling from 640 px up, from its opening to its last solution', async () => {
    const cells = ['fit-line', 'loss-surface', 'descent-player'].map((tag, index) => [
      { tag, attributes: index ? { for: 'p' } : { id: 'p', w: '1' } },
    ]);
    const task = { type: 'task', attributes: { for: 'p', ask: 'loss' }, text: 'The loss?' };
    const markup = await code(
      await builderWith({}, { blocks: [{ type: 'figure', cells }, task] }),
      'Get the iframe code',
    );
    const spares = [];
    for (const width of [640, 720, 1200]) {
      const page = await world.hostPage(`<div style="width: ${width}px">${markup}</div>`);
      const frame = page.frameLocator('iframe');
      await answer(frame.locator('descent-task'), '2.5');
      await frame.getByRole('button', { name: 'Show the solution' }).click();
      await frame.locator('descent-player .plot').waitFor();
      await states(frame);
      spares.push(await frame.locator('body').evaluate((body) => innerHeight - body.offsetHeight));
    }
    expect(Math.min(...spares)).toBeGreaterThanOrEqual(0);
    expect(Math.min(...spares)).toBeLessThan(120);
  });

  describe('with a wide table of steps', () => {
    const player = {
      tag: 'descent-player',
      attributes: { preset: 'town', show: 'table', rate: '1e-7' },
    };
    const blocks = [{ type: 'figure', cells: [[player], [player]] }];

    /** The PNG's size, and where each letter or line was drawn, in pixels of its own canvas. */
    async function drawnText(page) {
      await page.evaluate(() => {
        const { fillText } = CanvasRenderingContext2D.prototype;
        window.drawn = [];
        CanvasRenderingContext2D.prototype.fillText = function (text, x, y, squeezed) {
          const { width } = this.measureText(text.trim());
          const end = x + (this.textAlign === 'center' ? width / 2 : width);
          const isCut = this.getTransform().transformPoint({ x: end, y }).x > this.canvas.width;
          window.drawn.push({ text, isWhole: !isCut && squeezed === undefined });
          fillText.call(this, text, x, y);
        };
      });
      await download(page, 'Download a PNG');
      return page.evaluate(() => window.drawn);
    }

    it('joins each control’s label to its value in a PNG, which has no sliders or menus', async () => {
      const line = { tag: 'fit-line', attributes: { id: 'p', w: '2', b: '0.5', show: '+sliders' } };
      const player = {
        tag: 'descent-player',
        attributes: { for: 'p', rate: '0.02', show: '+optimizer' },
      };
      const figure = { type: 'figure', cells: [[line], [player]] };
      const drawn = await drawnText(await builderWith({}, { blocks: [figure] }));
      expect(drawn.map(({ text }) => text)).toEqual(
        expect.arrayContaining([
          'slope w: 2',
          'intercept b: 0.5',
          'learning rate η: 0.02',
          'optimizer: batch',
        ]),
      );
    });

    it('keeps each number on one line, in the preview and the embed page', async () => {
      const builder = await builderWith({}, { blocks });
      const embed = await world.open(builder.url().replace('builder.html', 'embed.html'), {
        viewport: { width: 320, height: 800 },
      });
      for (const page of [builder, embed]) {
        await states(page);
        const lines = await page.locator('descent-player td').evaluateAll((cells) =>
          cells.map((cell) => {
            const range = new Range();
            range.selectNodeContents(cell);
            return new Set([...range.getClientRects()].map(({ top }) => top)).size;
          }),
        );
        expect(new Set(lines)).toEqual(new Set([1]));
      }
    });

    it.each([
      'How the price of a house follows its size, '.repeat(4).trim(),
      '房价与面积'.repeat(30),
    ])('is whole in a PNG, under a long title: %#', async (title) => {
      const drawn = await drawnText(await builderWith({}, { blocks, title }));
      expect(drawn.filter(({ isWhole }) => !isWhole)).toEqual([]);
      expect(drawn.map(({ text }) => text).join('')).toContain(title);
    });
  });

  it('is held back once for a rate that nobody could find', async () => {
    const page = await builderWith({ preset: 'town' });
    await page.getByRole('button', { name: 'Add a question' }).click();
    await page.getByLabel('Students must').selectOption('converge');
    await page.getByRole('button', { name: 'Download the HTML file' }).click();
    await page.getByText('Nothing was made').waitFor();
    await download(page, 'Download the HTML file');
    await page.getByText('Question may have no answer').waitFor();
    await page.getByText('Model, loss and starting line', { exact: true }).click();
    await page.getByLabel('Scaling of x').selectOption('standardize');
    await page.getByText('Add a view', { exact: true }).click();
    await page.getByRole('button', { name: '+ Descent player' }).click();
    await page.locator('summary', { hasText: 'Descent player' }).click();
    await page.getByRole('textbox', { name: 'Learning rate' }).first().fill('5');
    await download(page, 'Download the HTML file');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('is in Chinese when that is its language', async () => {
    const page = await builderWith({}, { lang: 'zh' });
    const speaksChinese = (reader) =>
      reader.locator('fit-line .axes', { hasText: /\p{Script=Han}/u }).waitFor();
    await speaksChinese(page);
    await speaksChinese(await world.open(page.url().replace('builder.html', 'embed.html')));
    await speaksChinese(await world.hostPage(await code(page, 'Get the HTML snippet')));
    const file = await download(page, 'Download the HTML file');
    await speaksChinese(await world.open(onDisk('zh.html', file), { offline: true }));
    for (const [name, bytes] of Object.entries(
      unzipSync(await download(page, 'Download the SCORM zip')),
    )) {
      world.host.pages[`/zh/${name}`] = Buffer.from(bytes);
    }
    await speaksChinese(await world.open(`${world.host.url}/zh/index.html`));
  });

  it('is refused while a figure or a question is not ready', async () => {
    const page = await builderWith({ w: 'steep' });
    await page.getByRole('button', { name: 'Download the SCORM zip' }).click();
    await page.getByText(/Figure is not ready. Starting slope w: “steep”/).waitFor();
  });
});

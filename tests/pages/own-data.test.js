// A teacher's file in the builder.
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { states, useSite } from './teacher.js';

const world = useSite();

async function builderWith(name, content) {
  const page = await world.open(`${world.site}/builder.html?figure=two-dials`);
  await page
    .getByLabel('Open your own file')
    .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
  await page.getByText(/Using \d+ points/).waitFor();
  return page;
}

const press = (page, name) => page.getByRole('button', { name }).click();
const shows = (page, state) =>
  expect.poll(async () => (await states(page))[0], { timeout: 20_000 }).toMatchObject(state);

it('keeps the starting line for another column, and the menus through Undo', async () => {
  const page = await builderWith('a.csv', 'n,1,c,a\n3,10,500,1\n5,20,700,2\n9,60,900,4');
  const column = page.getByLabel('Column for y');
  await column.selectOption('c');
  await shows(page, { y: [500, 700, 900], w: 0, b: 700 });
  await page
    .locator('details', { hasText: 'Starting slope' })
    .last()
    .locator('summary')
    .first()
    .click();
  await page.getByLabel('Starting slope').fill('3');
  await page.getByLabel('Starting intercept').fill('7');
  await page.getByLabel('Title of the y axis').fill('Cost');
  await column.focus();
  await column.selectOption({ label: '1' });
  await shows(page, { y: [10, 20, 60], w: 3, b: 7 });
  await press(page, 'Undo');
  await shows(page, { y: [500, 700, 900], w: 3, b: 7 });
  expect(await column.inputValue()).toBe('3');
  await column.selectOption('a');
  await shows(page, { y: [1, 2, 4] });
  await column.selectOption('c');
  await expect.poll(() => page.getByLabel('Title of the y axis').inputValue()).toBe('Cost');
  await column.selectOption('a');
  await shows(page, { y: [1, 2, 4], w: 3, b: 7 });

  const points = page.getByLabel('Points', { exact: true });
  await points.selectOption('exam');
  await points.selectOption('own');
  await shows(page, { status: 'ready', y: [1, 2, 4], w: 3, b: 7 });
});

it('gives each row’s reason, puts rows back, and takes an encoding', async () => {
  const rows = ',y\na,1,20\nb,3,45\nc,7,6\nd,8,\nSumme,19,71';
  const page = await builderWith('a.csv', Buffer.from(`n,\xc9\xed\xb8\xdf${rows}`, 'latin1'));
  await page.getByText(/Windows-1252.*line 5.*missing.*line 6.*a total/).waitFor();
  await page.getByLabel('Encoding').selectOption('gbk');
  await expect.poll(() => page.getByLabel('Title of the x axis').inputValue()).toBe('身高');
  await press(page, 'Put line 6 back');
  await shows(page, { x: [1, 3, 7, 19] });
  expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe('BODY');
  await page.getByLabel('Values that mean').fill('45');
  await page.keyboard.press('Enter');
  await shows(page, { x: [1, 7, 19] });
});

it.each(['0', '1'])(
  'reads a workbook’s visible sheet and its durations (date1904=%s)',
  async (date1904) => {
    const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
    // Style 1 is mm:ss.
    const sheet = (seconds) =>
      `<worksheet><sheetData>${seconds.map((time, i) => `<row r="${i + 1}"><c r="A${i + 1}"><v>${i}</v></c><c r="B${i + 1}" s="1"><v>${time / 86_400}</v></c></row>`).join('')}</sheetData></worksheet>`;
    const files = {
      'xl/workbook.xml': `<workbook xmlns:r="${relations}"><workbookPr date1904="${date1904}"/><sheets><sheet name="Old" sheetId="1" state="hidden" r:id="r0"/><sheet name="Laps" sheetId="2" r:id="r1"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships>${[0, 1].map((i) => `<Relationship Id="r${i}" Type="${relations}/worksheet" Target="worksheets/sheet${i}.xml"/>`).join('')}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
      'xl/styles.xml':
        '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="45"/></cellXfs></styleSheet>',
      'xl/worksheets/sheet0.xml': sheet([1, 2]),
      'xl/worksheets/sheet1.xml': sheet([330, 345, 411]),
    };
    const parts = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
    const page = await builderWith('laps.xlsx', zipSync(Object.fromEntries(parts)));
    await shows(page, { y: [5.5, 5.75, 6.85] });
    expect(await page.getByLabel('Title of the y axis').inputValue()).toContain('(min)');
  },
);

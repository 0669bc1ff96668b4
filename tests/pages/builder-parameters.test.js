// More than two parameters, from the builder's form to a link.
import { describe, expect, it } from 'vitest';
import {
  activityIn,
  field,
  first,
  openFile,
  press,
  states,
  unfold,
  useBuilder,
} from './teacher.js';

const { world, withViews, embedded } = useBuilder();
const line = (attributes) => ({ tag: 'fit-line', attributes: { id: 'p', ...attributes } });
const linked = (tag, attributes) => ({ tag, attributes: { for: 'p', ...attributes } });
const form = (page, label) => field(page.locator('#form'), label);
const soon = (page) => expect.poll(() => first(page), { timeout: 20_000 });
const near = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 6)]),
  );

describe('several columns of a file', () => {
  // The price is 2·size + 3·rooms + 1.
  const houses = 'size,"rooms, in all",price\n1,2,9\n2,1,8\n3,4,19\n5,3,20';

  async function withColumns(file, y, more) {
    const page = await withViews(line());
    await openFile(page, 'points.csv', file);
    await field(page, 'Column for y').selectOption(y);
    await soon(page).toMatchObject({ yLabel: y });
    await unfold(page, 'More columns for x');
    await form(page, more).check();
    await form(page, 'Title of x2').waitFor();
    return page;
  }

  it('go into the link with their titles, and one can be taken away again', async () => {
    const page = await withColumns(houses, 'price', 'rooms, in all');
    await form(page, 'Title of x1').fill('Area');
    expect(await first(await embedded(page))).toMatchObject({
      xLabels: ['Area', 'rooms, in all'],
      best: { parameters: near({ w1: 2, w2: 3, b: 1 }) },
    });
    await form(page, 'rooms, in all').uncheck();
    await soon(page).toMatchObject({ xLabels: ['size'], x: [1, 2, 3, 5] });
  });

  it('change places when x takes y’s column, until x moves on', async () => {
    const page = await withViews(line());
    await openFile(page, 'points.csv', houses);
    await field(page, 'Column for x').selectOption('rooms, in all');
    await soon(page).toMatchObject({ xLabel: 'rooms, in all', yLabel: 'size' });
    await field(page, 'Column for x').selectOption('price');
    await soon(page).toMatchObject({ xLabel: 'price', yLabel: 'rooms, in all' });
  });

  it('keep a later column’s dates', async () => {
    const file = 'dose,height,day\n1,3,2024-01-01\n2,4,2024-01-05\n4,9,2024-01-06\n3,7,2024-01-09';
    const page = await embedded(await withColumns(file, 'height', 'day'));
    const { xLabels, x } = await first(page);
    expect([xLabels, x[1]]).toEqual([
      ['dose', 'day'],
      [19723, 19727, 19728, 19731],
    ]);
    expect(await page.locator('fit-line > table td').nth(1).textContent()).toBe('2024-01-01');
  });
});

describe('the form', () => {
  it('draws points from a formula, with noise and a test share, for a penalized polynomial', async () => {
    const page = await withViews(line());
    await unfold(page, 'Noise and test');
    await unfold(page, 'Model, loss');
    for (const label of ['Number of points', 'Degree', 'Its strength λ', /Variant:/])
      expect(await form(page, label).count(), `${label}`).toBe(0);
    await form(page, 'Points').selectOption('formula');
    await form(page, 'Model').selectOption('polynomial');
    await form(page, 'Penalty on the weights').selectOption('l2');
    const typed = [
      ['Formula for y, in x', 'cos(x)'],
      ['Number of points', '30'],
      ['Their x runs from', '-1 to 4'],
      [/Noise on y/, '0,2'],
      [/Points held out/, '30'],
      [/Variant:/, 'autumn'],
      ['Degree', '5'],
      ['Its strength λ', '0.01'],
    ];
    for (const [label, text] of typed) await form(page, label).fill(text);
    const byHand = await world.hostPage(`<script src="${world.site}/descent-elements.js"></script>
      <fit-line generate="cos(x)" count="30" generate-range="-1 4" noise="0.2" test="30%"
        variant="autumn" model="polynomial" degree="5" penalty="l2" lambda="0.01"></fit-line>`);
    const expected = await first(byHand);
    expect(expected.testLoss).toBeGreaterThan(0);
    expect(await first(await embedded(page))).toEqual(expected);
  });

  it('names a formula’s parameters, starts them and holds some', async () => {
    const page = await withViews(line({ data: '0,5 1,3 2,2 3,1.5', w: '1' }));
    await unfold(page, 'Model, loss');
    await form(page, 'Model').selectOption({ label: 'A formula of my own' });
    await form(page, 'Names of its parameters').pressSequentially('a, k, b');
    await form(page, 'Formula in x, a, k and b').fill('a*exp(-k*x)+b');
    for (const [name, start] of Object.entries({ a: '4', k: '1/2', b: '1' }))
      await form(page, `Starting ${name}`).fill(start);
    for (const name of ['a', 'b']) await form(page, `Hold ${name} still`).check();
    const { parameters, best } = await first(await embedded(page));
    expect(parameters).toEqual({ a: 4, k: 0.5, b: 1 });
    expect(best.parameters).toEqual(near({ a: 4, k: Math.LN2, b: 1 }));
  });

  it('puts by what names other parameters, until they are back', async () => {
    const page = await withViews(
      line({ model: 'line', w: '1', fix: 'w', marks: 'A:1,0' }),
      linked('descent-player', { start: '1,1' }),
    );
    await unfold(page, 'Model, loss');
    const before = await activityIn(page);
    await form(page, 'Model').selectOption('polynomial');
    await page.getByText(/last parameters: .*Held still \(w\)/).waitFor();
    expect((await states(page)).map(({ status }) => status)).toEqual(['ready', 'ready']);
    await form(page, 'Model').selectOption('line');
    expect(await activityIn(page)).toEqual(before);
  });

  it('adds a curve, a schedule and a run that is pasted from a spreadsheet', async () => {
    const page = await withViews(line({ penalty: 'l2' }), linked('descent-player'));
    await unfold(page, 'Add a view');
    await press(page, '+ Curve');
    await page.locator('summary').getByText('Curve', { exact: true }).click();
    expect(await form(page, 'Against').locator('option').allTextContents()).not.toContain(
      'The degree',
    );
    await form(page, 'Against').selectOption('lambda');
    await unfold(page, 'Descent player');
    await form(page, /multiply the rate/).fill('1/(1+t)');
    await form(page, /A run of my own/).fill('0\t0\n0,6\t0,05');
    const student = await embedded(page);
    expect((await states(student)).map(({ status }) => status)).toEqual(Array(3).fill('ready'));
    const played = await student
      .locator('descent-player')
      .evaluate(({ run, schedule }) => [schedule, ...run.w, ...run.b]);
    expect(played).toEqual(['1/(1+t)', 0, 0.6, 0, 0.05]);
    expect(await student.locator('descent-curve').getAttribute('against')).toBe('lambda');
  });
});

describe('what is moved in the preview', () => {
  it('is kept: the degree, λ, another draw and the parameters', async () => {
    const show = '+degree +lambda +resample +sliders';
    const page = await withViews(
      line({ generate: 'x', noise: '1', model: 'polynomial', penalty: 'l1', show }),
    );
    const before = await first(page);
    const plot = page.locator('fit-line');
    for (const name of [/degree/i, /λ/])
      await plot.getByRole('slider', { name }).press('ArrowRight');
    await plot.getByRole('button', { name: /sample/i }).click();
    await plot.locator('input.field[aria-label*="w₂"]').fill('2');
    await page.keyboard.press('Enter');
    const moved = await first(page);
    expect(Object.keys(moved.parameters)).toEqual(['w1', 'w2', 'w3', 'b']);
    expect(moved.parameters.w2).toBe(2);
    expect(moved.y).not.toEqual(before.y);
    await press(page, 'Start students from here');
    expect(await first(await embedded(page))).toEqual(moved);
  });

  it('gets no second noise, where it is a point', async () => {
    const page = await withViews(line({ generate: 'x', noise: '1', count: '5', editable: '' }));
    await states(page);
    await press(page, 'Add a point');
    const { y } = await first(page);
    await press(page, 'Start students from here');
    expect((await first(await embedded(page))).y).toEqual(y);
  });
});

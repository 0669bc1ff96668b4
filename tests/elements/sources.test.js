import { expect } from 'chai';
import { mount, press, record, settled, textOf } from './support.js';

const near = (found, expected, tolerance = 1e-9) =>
  Object.entries(expected).forEach(([name, value]) =>
    expect(found[name], name).to.be.closeTo(value, tolerance * Math.max(Math.abs(value), 1)),
  );

/** price = 2·size + 3·rooms + 1 */
const rows = [
  { town: 'A', size: 1, rooms: 2, price: 9, age: null },
  { town: 'B', size: 2, rooms: 1, price: 8, age: 3 },
  { town: 'C', size: 3, rooms: 5, price: 22, age: 4 },
  { town: 'D', size: 4, rooms: null, price: 99, age: 1 },
  { town: 'E', size: 5, rooms: 3, price: 20, age: 9 },
  { town: 'F', size: 7, rooms: 1, price: 18, age: 2 },
];
const plane = { w1: 2, w2: 3, b: 1 };
const csv = [Object.keys(rows[0]), ...rows.map(Object.values)].join('%0A');
const chosen = 'x-columns="size, rooms" y-column="price"';

describe('several features', () => {
  for (const [source, attributes, skipped] of [
    ['a file', `src="/slow/0/${csv}" ${chosen}`, 1],
    ['rows as objects', `data='${JSON.stringify(rows)}' ${chosen}`, 1],
    ['inline rows', 'data="1,2,9 2,1,8 3,5,22 5,3,20"', 0],
    [
      'inline rows, by position',
      'data="9,0,1,2 8,0,2,1 22,0,3,5 20,1,5,3" x-columns="3,4" y-column="1"',
      0,
    ],
  ]) {
    it(`come from ${source}, less only the rows with a gap in a chosen column`, async () => {
      const [{ state }] = await mount(`<fit-line ${attributes} parameters="w2:1"></fit-line>`);
      expect(state.error).to.equal(undefined);
      near(state.best.parameters, plane);
      expect([state.skipped, state.points.x.length, state.gradient.length]).to.eql([skipped, 2, 3]);
      expect([state.parameters, state.b, 'w' in state]).to.eql([{ w1: 0, w2: 1, b: 0 }, 0, false]);
    });
  }

  it('names a column of text', async () => {
    const [line] = await mount(
      `<fit-line src="/slow/0/${csv}" x-columns="size, town" y-column="price"></fit-line>`,
    );
    expect(textOf(line, '.failure')).to.include('town');
  });

  for (const [attributes, ...words] of [
    [
      'data="1,2,5,3 2,4,1,1 3,6,7,4 4,8,2,4 5,10,3,9" x-label="feet, inches, age"',
      'collinear: “feet”, “inches”.',
    ],
    ['data="1,7,3 2,7,1 3,7,4 4,7,4" x-label="size, floor"', 'Constant', '“floor”'],
    ['model="polynomial" degree="6"', 'parameters (7)', 'points to fit (4)'],
    ['model="polynomial" degree="3" data="1,1 1,2 2,3 2,5 3,4"', 'different values of x'],
    ['model="polynomial" degree="8" generate="sin(x)" generate-range="1990 2020"', 'too alike'],
    [
      'data="1e15,1000000000000100,3 2e15,2000000000000500,1 3e15,3000000000000200,4 4e15,4000000000000900,1"',
      'terms are so large',
    ],
    [
      'model="logistic" data="1,0,0 2,0,1 3,0,0 4,0,1 2,1,1 3,1,1" x-label="hours, tutor"',
      'without error from “tutor”,',
    ],
    ['model="logistic" data="0,0,0 1,0,0 0,1,0 2,2,1 3,1,1"', 'do not overlap'],
    ['model="logistic" data="1,1 2,1 3,1"', 'all in one class'],
    ['model="logistic" penalty="l2" data="1,5,0 2,3,0 3,4,0"', 'all in one class'],
  ]) {
    it(`says what is hard about ${attributes}`, async () => {
      const [line] = await mount(`<fit-line ${attributes}></fit-line>`);
      for (const word of words) expect(textOf(line)).to.include(word);
      expect(line.state.best?.unique).to.not.equal(true);
    });
  }
});

describe('`parameters`', () => {
  it('and `w` are one start, whichever was set last', async () => {
    const [line] = await mount('<fit-line parameters="w:2 b:3"></fit-line>');
    expect([line.w, line.b]).to.eql([2, 3]);
    line.w = 5;
    expect(line.parameters).to.eql({ w: 5, b: 3 });
    line.parameters = { w: 1 };
    expect(line.state.parameters).to.eql({ w: 1, b: 0 });
  });

  it('reads back every start before the figure has drawn', () => {
    const line = document.createElement('fit-line');
    Object.assign(line, { model: 'polynomial', parameters: 'w2:4' });
    expect(line.parameters).to.eql({ w1: 0, w2: 4, b: 0 });
  });
});

describe('a variant', () => {
  const wavy = 'generate="sin(x)" noise="0.3" test="30%"';

  it('gives the same points each time, and another gives others, with no loading note', async () => {
    const [one, same, follower] = await mount(
      `<fit-line id="a" ${wavy}></fit-line><fit-line ${wavy} variant="1"></fit-line><fit-line points-from="a" model="polynomial" degree="0"></fit-line>`,
    );
    expect(one.state.points).to.eql(same.state.points);
    expect(follower.state.testLoss).to.be.closeTo(one.state.testLoss, 1e-12);
    one.variant = 'Ada';
    expect(one.state.status).to.equal('ready');
    expect(one.state.points.y).to.not.eql(same.state.points.y);
    expect(follower.state.points).to.eql(one.state.points);
  });

  it('adds no more noise to points that an app hands back', async () => {
    const [line] = await mount(
      '<fit-line editable noise="0.5" data="1,1.5 2,3.5 3,3.5"></fit-line>',
    );
    const changes = record('data-change');
    line.shadowRoot.querySelector('[part~=point]').focus();
    await press('ArrowUp');
    const { points } = changes.at(-1);
    line.data = points;
    await settled();
    expect(line.state.points).to.eql(points);
  });
});

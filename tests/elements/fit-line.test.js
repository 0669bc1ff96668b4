import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  enter,
  find,
  findAll,
  mount,
  positionOf,
  press,
  pull,
  record,
  release,
  rowsOf,
  swipe,
  textOf,
} from './support.js';

const at = ({ state }, x) => state.w * x + state.b;
const ticksOf = (line) =>
  findAll(line, '.axes g text')
    .map((tick) => tick.textContent)
    .join();
const up = ([x, y], pixels) => [x, y - pixels];
const ys = (line) => [...line.state.points.y];

describe('<fit-line> readouts', () => {
  it('writes the equation and the loss in each notation', async () => {
    const [plain, theta] = await mount(`<fit-line w="2" b="-1.5"></fit-line>
      <fit-line notation="theta" loss="half-mse" w="-1" b="6"></fit-line>`);
    expect(textOf(plain, '.head')).to.equal('ŷ = 2x − 1.5 L = 1');
    expect(textOf(theta, '.equation')).to.equal('h(x) = 6 − 1x');
    expect(textOf(theta, '.loss')).to.equal('J = 3.125');
  });

  it('sets out the arithmetic', async () => {
    const [line] = await mount('<fit-line w="1" show="+arithmetic"></fit-line>');
    expect(rowsOf(line, '.arithmetic').map((row) => row.slice(3))).to.eql([
      ['−0.5', '0.25'],
      ['−1.5', '2.25'],
      ['−0.5', '0.25'],
      ['−1.5', '2.25'],
    ]);
    expect(textOf(line, '.working')).to.equal(
      'L = (0.25 + 2.25 + 0.25 + 2.25) / 4 = 1.25 Σe = −4 Σe·x = −11',
    );
    Object.assign(line, { w: 1.2, b: 0.5, loss: 'half-mse' });
    await line.ready;
    expect(textOf(line, '.working')).to.include('/ (2 × 4) = 0.1 Σe = 0 Σe·x = 0');
  });

  it('draws squares that are square on screen', async () => {
    const [line] = await mount('<fit-line w="1" show="+squares" x-range="0 20"></fit-line>');
    const squares = [
      ...find(line, '.squares')
        .getAttribute('d')
        .matchAll(/M(\S+) (\S+?)H(\S+?)V(\S+?)H/g),
    ];
    expect(squares).to.have.length(4);
    for (const [, x, y, right, bottom] of squares) {
      expect(Math.abs(right - x))
        .to.be.closeTo(Math.abs(bottom - y), 0.2)
        .and.above(10);
    }
  });

  it('predicts, and flags an x outside the data', async () => {
    const [line] = await mount('<fit-line w="1.2" b="0.5" predict="2.5"></fit-line>');
    expect(textOf(line, '.predict')).to.include('ŷ = 3.5').and.not.include('outside');
    const events = record('setting-change');
    await enter(find(line, '.predict input'), '5');
    expect(textOf(line, '.predict')).to.include('ŷ = 6.5').and.include('outside');
    expect(events).to.eql([{ target: line, name: 'predict', value: 5 }]);
  });

  it('writes out and predicts from the best line where only that is drawn', async () => {
    const [line] = await mount('<fit-line show="best equation loss" predict="5"></fit-line>');
    expect(textOf(line, '.head')).to.equal('ŷ = 1.2x + 0.5 L = 0.2');
    expect(textOf(line, '.predict')).to.include('ŷ = 6.5');
  });

  it('lets bare names replace the layers and signed ones adjust them', async () => {
    const [bare, adjusted] = await mount(
      '<fit-line show="best mean"></fit-line><fit-line show="+best -loss"></fit-line>',
    );
    const has = (line) => ['.line', '.best', '.mean', '.loss'].map((layer) => !!find(line, layer));
    expect(has(bare)).to.eql([false, true, true, false]);
    expect(has(adjusted)).to.eql([true, true, false, false]);
  });

  it('says why separable data have no best curve', async () => {
    const [line] = await mount(
      '<fit-line model="logistic" data="1,0 2,0 3,1 4,1" w="900"></fit-line>',
    );
    expect(line.state).not.to.have.property('best');
    expect(textOf(line, '.note')).to.include('do not overlap');
  });

  it('highlights the points that an sgd step used', async () => {
    const [line] = await mount(`<fit-line id="a"></fit-line>
      <descent-player for="a" optimizer="sgd" batch-size="2" step="1"></descent-player>`);
    expect(find(line, '.batch').getAttribute('d').match(/M/g)).to.have.length(2);
  });

  const hard = [
    'data=""',
    'data="3,3"',
    'data="0,0"',
    'preset="same-size"',
    'data="1,5 2,5 3,5"',
    'w="1e308" b="1e308"',
    'data="1736125199000,1149 1736125214000,1150"',
    'data="1e-9,1e-12 2e-9,3e-12"',
    'data="1,1 1.000000000000001,2"',
    'model="w*log(x-2)+b"',
    'model="w/(x-b)" w="1" b="2"',
    'preset="town" scaling="standardize"',
  ];
  for (const attributes of hard) {
    it(`shows a plot and no NaN for ${attributes}`, async () => {
      const elements = await mount(`<fit-line id="a" ${attributes} editable predict="1"
        show="+squares +best +mean +sliders +arithmetic +table"></fit-line>
        <descent-player for="a" step="3" show="+table"></descent-player>`);
      for (const element of elements) {
        expect(element.state.error).to.be.undefined;
        expect(element.shadowRoot.innerHTML).not.to.match(/NaN|Infinity/);
        expect(findAll(element, '.x-ticks text')).not.to.be.empty;
      }
    });
  }
});

describe('<fit-line> line', () => {
  it('shifts from anywhere along it, keeping its slope', async () => {
    const [line] = await mount('<fit-line w="1" b="0"></fit-line>');
    await drag(positionOf(line, 1.5, 1.5), positionOf(line, 1.5, 2.5));
    expect(line.w).to.equal(1);
    expect(line.b).to.be.closeTo(1, 0.03);
  });

  it('tilts about the far handle and follows the pointer', async () => {
    const [line] = await mount('<fit-line w="1" b="0"></fit-line>');
    const pivot = centreOf(find(line, '.tilt-left'));
    const target = up(centreOf(find(line, '.tilt-right')), 60);
    await pull(centreOf(find(line, '.tilt-right')), target);
    expect(centreOf(find(line, '.tilt-right'))[1]).to.be.closeTo(target[1], 3);
    expect(centreOf(find(line, '.tilt-left'))[1]).to.be.closeTo(pivot[1], 2);
    await release();
    expect(line.w).to.be.above(1.2);
  });

  it('moves by keys and by touch', async () => {
    const [line] = await mount('<fit-line w="1" b="0"></fit-line>');
    find(line, '.tilt-left').focus();
    await press('Tab', 'ArrowUp', 'Shift+ArrowUp');
    expect([line.w, line.b]).to.eql([1, 1.1]);
    await press('Tab', 'ArrowDown');
    expect(line.w).to.be.below(1);
    const { b } = line;
    const grip = centreOf(find(line, '.shift-line'));
    await swipe([grip[0], grip[1] + 18], up(grip, 50));
    expect(line.b).to.be.above(b + 0.5);
  });

  it('holds a fixed parameter, and stays put when locked', async () => {
    const [slope, intercept, locked] = await mount(
      `<fit-line w="1" b="0.5" fix="b"></fit-line>
      <fit-line w="1" fix="w"></fit-line><fit-line w="1" locked></fit-line>`,
      500,
    );
    for (const line of [slope, intercept, locked])
      await drag(positionOf(line, 3, at(line, 3)), positionOf(line, 3, 5));
    expect(slope.b).to.equal(0.5);
    expect(slope.w).to.be.closeTo(1.5, 0.02);
    expect(slope.state.gradient[1]).to.equal(0);
    expect(intercept.w).to.equal(1);
    expect(intercept.b).to.be.closeTo(2, 0.04);
    expect([locked.w, locked.b, find(locked, '.handle')]).to.eql([1, 0, null]);
  });

  it('comes back from out of view by its arrows', async () => {
    const [line] = await mount('<fit-line data="2000,370 2010,390 2020,415"></fit-line>');
    await drag(centreOf(find(line, '.shift-line')), positionOf(line, 2010, 390));
    expect(at(line, 2010)).to.be.closeTo(390, 2);
  });

  it('says which side it is on while all of it is out of view', async () => {
    const far = 'data="2000,370 2010,390 2020,415"';
    const cases = [
      [far, 'the line is below'],
      [`${far} locked show="+best" b="900"`, 'the line is above'],
      [`${far} model="polynomial"`, 'the line is below'],
      ['generate="500+x" noise="1" count="50000"', 'the line is below'],
      // The points leave no room above the middle of the edge.
      ['generate="500+x" noise="1" count="30"', 'the line is below'],
      [`${far} show="-line"`],
      // One crosses with both its ends out of view, and one runs along the edge.
      [`${far} w="100" b="-200610"`],
      ['preset="houses"'],
    ];
    for (const [attributes, words] of cases) {
      const [line] = await mount(`<fit-line ${attributes}></fit-line>`, 300);
      expect(find(line, '.line-label')?.textContent, attributes).to.equal(words);
    }
  });

  it('bends a logistic curve and a formula by the same handles', async () => {
    const lines = await mount(`<fit-line preset="exam" model="logistic" w="1" b="-3"></fit-line>
      <fit-line model="w*(1-exp(-b*x))" w="4" b="0.5"></fit-line>`);
    for (const line of lines) {
      const grip = centreOf(find(line, '.tilt-right'));
      const { w } = line;
      await pull(grip, up(grip, 12));
      expect(line.w).to.be.above(w);
      await release();
    }
  });

  it('has sliders and fields, which take a decimal comma and refuse words', async () => {
    const [line] = await mount('<fit-line show="+sliders"></fit-line>');
    find(line, '[type=range].w').focus();
    await press('ArrowRight');
    expect(line.w).to.equal(0.01);
    await enter(find(line, '.field.b'), '1,5');
    expect(line.b).to.equal(1.5);
    await enter(find(line, '.field.b'), '1,250');
    await enter(find(line, '.field.b'), 'two');
    expect(line.b).to.equal(1.5);
    expect(find(line, '.field.b').validationMessage).to.include('number');
  });
});

describe('<fit-line> points', () => {
  it('stay put unless editable', async () => {
    const [line] = await mount('<fit-line></fit-line>');
    await drag(positionOf(line, 2, 3.5), positionOf(line, 2, 5));
    await click(positionOf(line, 1, 5));
    expect(ys(line)).to.eql([1.5, 3.5, 3.5, 5.5]);
  });

  it('cannot be lost outside the plot, whose axes hold still until the release', async () => {
    const [line] = await mount('<div style="height: 100px"></div><fit-line editable></fit-line>');
    const before = ticksOf(line);
    const from = positionOf(line, 2, 3.5);
    await pull(from, [from[0], 2]);
    expect(ticksOf(line)).to.equal(before);
    await release();
    expect(ys(line)[1]).to.be.closeTo(6.5, 0.01);
    expect(ticksOf(line)).to.include('7');
  });

  it('are added, moved and removed, with undo and redo for each', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    const events = record('data-change');
    const history = [ys(line)];
    for (const edit of [
      () => click(positionOf(line, 1, 5)),
      () => press('ArrowUp'),
      () => drag(positionOf(line, 3, 3.5), positionOf(line, 3, 2)),
      () => press('Delete'),
    ]) {
      await edit();
      history.push(ys(line));
    }
    expect(history.map(({ length }) => length)).to.eql([4, 5, 5, 5, 4]);
    expect(history[2][4] - history[1][4]).to.be.closeTo(0.1, 1e-9);
    expect(events.filter(({ committed }) => committed)).to.have.length(4);
    for (const expected of history.slice(0, -1).reverse()) {
      await press('Control+z');
      expect(ys(line)).to.eql(expected);
    }
    await click(find(line, '.redo'));
    await press('Control+Shift+z');
    expect(ys(line)).to.eql(history[2]);
    line.reset();
    expect(ys(line)).to.eql(history[0]);
  });

  it('keep a drag that is cut short by the element leaving the page', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    await pull(positionOf(line, 2, 3.5), positionOf(line, 2, 5));
    line.parentNode.append(line);
    await release();
    expect(ys(line)[1]).to.be.closeTo(5, 0.03);
    await click(find(line, '.undo'));
    expect(ys(line)[1]).to.equal(3.5);
  });

  it('can all be removed and added again without losing the focus', async () => {
    const [line] = await mount('<fit-line editable data="1,1"></fit-line>');
    find(line, '.handle.point').focus();
    await press('Delete');
    expect(line.shadowRoot.activeElement).to.exist;
    await click(find(line, '.add-point'));
    expect(ys(line)).to.have.length(1);
  });

  it('can be edited in the table', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    await click(find(line, 'button.values'));
    await enter(findAll(line, '.points-table .y').at(-1), '9.5');
    expect(line.state.best.w).to.be.closeTo(2.4, 1e-12);
    await click(find(line, '.remove-point'));
    expect(ys(line)).to.eql([3.5, 3.5, 9.5]);
    await click(find(line, '.undo'));
    expect(findAll(line, '.points-table .y').map(({ value }) => value)).to.eql([
      '1.5',
      '3.5',
      '3.5',
      '9.5',
    ]);
  });

  it('share one tab stop when there are many', async () => {
    const [line] = await mount('<fit-line preset="town" editable></fit-line>');
    expect(findAll(line, '.handle.point')).to.have.length(1);
    const before = ys(line);
    find(line, '.handle.point').focus();
    await press('PageDown', 'PageDown', 'ArrowUp');
    expect(ys(line).flatMap((y, index) => (y === before[index] ? [] : [index]))).to.eql([2]);
  });

  it('keep to the two classes of a logistic model', async () => {
    const [line] = await mount('<fit-line preset="exam" model="logistic" editable></fit-line>');
    await drag(positionOf(line, 0.4, 0), positionOf(line, 0.4, 0.8));
    expect(ys(line)[0]).to.equal(1);
  });

  it('leave a touch that misses them to scroll the page', async function () {
    // Firefox's automation sends touch events but does not scroll with them.
    if (navigator.userAgent.includes('Firefox')) this.skip();
    const [line] = await mount('<fit-line editable></fit-line><div style="height: 4000px"></div>');
    await swipe(positionOf(line, 4.3, 2.5), up(positionOf(line, 4.3, 2.5), 200));
    expect(scrollY).to.be.above(50);
    expect(ys(line)).to.have.length(4);
  });
});

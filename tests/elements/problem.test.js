import { expect } from 'chai';
import {
  centreOf,
  click,
  enter,
  pull,
  release,
  drag,
  find,
  frame,
  mount,
  positionOf,
  record,
  settled,
  textOf,
} from './support.js';

const points = (element) =>
  [...element.state.points.x].map((x, i) => [x, element.state.points.y[i]]);
const movePoint = (line, from, to) => drag(positionOf(line, ...from), positionOf(line, ...to));

describe('a problem', () => {
  for (const tag of ['fit-line', 'loss-surface', 'descent-player']) {
    it(`is the houses in a bare <${tag}>`, async () => {
      const [element] = await mount(`<${tag} w="1"></${tag}>`);
      const { status, backend, w, b, loss, gradient, best, skipped } = element.state;
      expect({ status, backend, w, b, skipped }).to.eql({
        status: 'ready',
        backend: 'simd',
        w: 1,
        b: 0,
        skipped: 0,
      });
      expect(loss).to.be.closeTo(1.25, 1e-12);
      expect(gradient[0]).to.be.closeTo(-5.5, 1e-12);
      expect(gradient[1]).to.be.closeTo(-2, 1e-12);
      expect(best.w).to.be.closeTo(1.2, 1e-12);
      expect(best.unique).to.be.true;
      expect(element.getAttributeNames()).to.eql(['w']);
      expect(element.childNodes).to.have.length(0);
    });
  }

  it('takes data in every form', async () => {
    const [line] = await mount('<fit-line data=""></fit-line>');
    const forms = [
      '1,2 3,-4.5',
      ' 1, 2\n3 , −4.5 ',
      '1 2 3 -4.5',
      '[[1,2],[3,-4.5]]',
      [
        [1, 2],
        [3, -4.5],
      ],
      [
        { x: 1, y: 2 },
        { x: '3', y: -4.5 },
      ],
      { x: new Float32Array([1, 3]), y: [2, -4.5] },
      new Proxy(
        [
          [1, 2],
          [3, -4.5],
        ],
        {},
      ),
    ];
    for (const form of forms) {
      line.data = '';
      await line.ready;
      expect(points(line)).to.eql([]);
      expect(textOf(line)).to.include('no points');
      line.data = form;
      await line.ready;
      expect(points(line)).to.eql([
        [1, 2],
        [3, -4.5],
      ]);
    }
  });

  it('uses the first source present', async () => {
    const [, line] = await mount(`<fit-line id="a" data="7,7"></fit-line>
      <fit-line data="1,1" src="/slow/0/2,2%0A2,3" points-from="a" preset="same-size">
        <table><tr><th>u</th><th>v</th></tr><tr><td>3</td><td>3</td></tr><tr><td>4</td><td>5</td></tr></table>
      </fit-line>`);
    const firstAfter = async (change) => {
      change();
      await line.ready;
      return points(line)[0];
    };
    expect(points(line)[0]).to.eql([1, 1]);
    expect(await firstAfter(() => line.removeAttribute('data'))).to.eql([2, 2]);
    expect(await firstAfter(() => (line.src = undefined))).to.eql([3, 3]);
    expect(await firstAfter(() => line.replaceChildren())).to.eql([7, 7]);
    expect(await firstAfter(() => (line.pointsFrom = null))).to.eql([2, 3]);
  });

  it('hands out snapshots that it does not share', async () => {
    const [line] = await mount('<fit-line w="1"></fit-line>');
    line.state.points.y.fill(0);
    expect(line.state.points.y[0]).to.equal(1.5);
    line.state.best.w = 9;
    line.b = 1;
    expect(line.state.loss).to.be.closeTo(0.25, 1e-12);
    expect(line.state.best.w).to.be.closeTo(1.2, 1e-12);
  });

  it('computes without being in a page', async () => {
    const line = Object.assign(document.createElement('fit-line'), {
      data: [
        [1, 1],
        [2, 3],
        [3, 2],
      ],
    });
    await line.ready;
    expect(line.state.best.w).to.be.closeTo(0.5, 1e-12);
    expect(await line.exportImage().catch(({ code }) => code)).to.equal('image-not-laid-out');
  });

  it('picks up properties that were set before the element was defined', async () => {
    await mount('');
    const line = document.implementation.createHTMLDocument().createElement('fit-line');
    Object.assign(line, { w: '2', data: '1,2 2,4' });
    document.querySelector('main').append(line);
    await line.ready;
    expect(line.w).to.equal(2);
    expect(line.state.loss).to.equal(0);
  });
});

describe('properties', () => {
  it('take strings or typed values, and undefined restores the default', async () => {
    const [line, player] = await mount(
      '<fit-line id="a"></fit-line><descent-player for="a"></descent-player>',
    );
    Object.assign(line, {
      w: '1.5',
      xRange: '0 9',
      editable: '',
      locked: 'false',
      marks: 'far out:1,2',
    });
    Object.assign(player, { start: '1,2', steps: '7', batchSize: 2 });
    expect([line.w, line.xRange, line.editable, line.locked]).to.eql([1.5, [0, 9], true, false]);
    expect(line.marks).to.eql([{ label: 'far out', w: 1, b: 2 }]);
    expect([player.start, player.steps, player.w, player.loss]).to.eql([
      { w: 1, b: 2 },
      7,
      1.5,
      'mse',
    ]);
    Object.assign(line, { w: undefined, editable: undefined });
    expect([line.w, line.editable]).to.eql([0, false]);
  });

  it('keep an edit when the same data is assigned again, and drop it for other data', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    const data = () => [
      [1, 1],
      [2, 3],
      [3, 2],
    ];
    line.data = data();
    await settled();
    await movePoint(line, [2, 3], [2, 2.5]);
    const edited = points(line);
    expect(edited[1][1]).to.be.closeTo(2.5, 0.03);
    line.data = data();
    await settled();
    expect(points(line)).to.eql(edited);
    line.data = '5,5 6,7';
    await settled();
    expect(points(line)).to.eql([
      [5, 5],
      [6, 7],
    ]);
  });

  it('keep the undo history when an app echoes each edit back', async () => {
    const [line] = await mount('<fit-line editable data="1,1 2,3 3,2"></fit-line>');
    line.addEventListener('data-change', ({ detail }) => (line.data = detail.points));
    await movePoint(line, [2, 3], [2, 2.5]);
    find(line, '.undo').click();
    await settled();
    expect(points(line)).to.eql([
      [1, 1],
      [2, 3],
      [3, 2],
    ]);
  });

  it('let new data win over a drag that is under way', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    await pull(positionOf(line, 2, 3.5), positionOf(line, 2, 5));
    line.data = '10,10 20,20 30,50';
    await release();
    expect(points(line).join(' ')).to.equal('10,10 20,20 30,50');
  });

  it('leave a task its own problem when an app echoes the reader’s changes', async () => {
    const [line, fit, slope] = await mount(`<fit-line id="a" editable show="+sliders"></fit-line>
      <descent-task for="a" goal="fit">Fit.</descent-task><descent-task for="a" ask="best-w">Slope?</descent-task>`);
    line.addEventListener('line-change', ({ detail: { w, b } }) => Object.assign(line, { w, b }));
    line.addEventListener('data-change', ({ detail }) => (line.data = detail.points));
    await enter(find(line, '.field.w'), '1.21');
    await enter(find(line, '.field.b'), '0.5');
    await click(find(fit, '.check'));
    await movePoint(line, [4, 5.5], [4, 2]);
    await enter(find(slope, '.field'), '1.2');
    expect([fit.passed, slope.passed]).to.eql([true, true]);
  });

  it('let w and b follow the reader, take effect always, and reset', async () => {
    const [line] = await mount('<fit-line w="1" b="0"></fit-line>');
    const grip = () => centreOf(find(line, '.shift-line'));
    await drag(grip(), [grip()[0], grip()[1] - 60]);
    expect(line.b).to.be.above(0.5);
    expect(line.getAttribute('b')).to.equal('0');
    line.b = 0;
    expect(line.state.b).to.equal(0);
    line.b = 0.25;
    await settled();
    await drag(grip(), [grip()[0], grip()[1] - 60]);
    line.reset();
    expect([line.w, line.b]).to.eql([1, 0.25]);
  });

  it('fire no change event for a script', async () => {
    const events = ['line-change', 'data-change', 'setting-change'].map(record);
    const [line] = await mount('<fit-line></fit-line>');
    Object.assign(line, { w: 2, data: '1,2 3,4', predict: 2 });
    line.reset();
    await settled();
    expect(events.flat()).to.be.empty;
  });
});

describe('errors', () => {
  const cases = [
    ['<fit-line loss="msd">', 'loss', 'msd', 'half-mse'],
    ['<fit-line w="steep">', 'w="steep"', 'number'],
    ['<fit-line x-range="5 1">', 'x-range="5 1"', 'lower first'],
    ['<fit-line show="+sqares">', 'sqares', 'squares'],
    ['<fit-line data="1,2 3,x">', 'data', '"x"'],
    ['<fit-line data="1,1,5 2,3">', '"2,3"', 'one length'],
    ['<fit-line test="100%">', 'none to fit'],
    ['<fit-line generate="sqrt(x-9)">', 'no value at x'],
    ['<fit-line data="1,1,5 2,3,5" model="polynomial">', 'one feature'],
    ['<fit-line preset="flats">', 'flats', 'houses-typo'],
    ['<loss-surface landscape="rosenbrok">', 'rosenbrok', 'rosenbrock'],
    ['<fit-line loss="log">', 'loss', 'model'],
    ['<fit-line model="logistic">', 'from 0 to 1'],
    ['<fit-line model="2w+x">', '2w'],
    ['<fit-line scaling="center" fix="b">', 'scaling', 'fix'],
    ['<fit-line landscape="saddle">', 'landscape'],
    ['<descent-player rate="-1">', 'rate="-1"', 'above 0'],
    ['<descent-player steps="1000001">', 'steps', '1000000'],
    ['<descent-player loss="mae" optimizer="newton">', 'newton', 'mae'],
    ['<descent-player landscape="saddle" optimizer="sgd">', 'sgd', 'landscape'],
    ['<descent-player sync="nobody">', 'sync="nobody"'],
  ];
  for (const [markup, ...words] of cases) {
    it(`names the cause of ${markup}`, async () => {
      const events = record('problem-error');
      const [element] = await mount(markup);
      expect(element.state.status).to.equal('error');
      for (const word of words) expect(textOf(element, '.failure')).to.include(word);
      expect(events).to.eql([{ target: element, ...element.state.error }]);
    });
  }

  it('recovers with the edits intact', async () => {
    const [line] = await mount('<fit-line editable data="1,1 2,3 3,2"></fit-line>');
    await movePoint(line, [2, 3], [2, 2.5]);
    const edited = points(line);
    for (const [name, bad, good] of [
      ['loss', 'nope', 'mae'],
      ['data', '1,', '1,1 2,3 3,2'],
    ]) {
      line.setAttribute(name, bad);
      await settled();
      expect(line.state.status).to.equal('error');
      line.setAttribute(name, good);
      await settled();
      expect(points(line)).to.eql(edited);
      expect(find(line, '.points')).to.exist;
    }
  });
});

describe('links', () => {
  it('work whichever element arrives first, and clear their error', async () => {
    const [player] = await mount('<descent-player for="late"></descent-player>');
    expect(textOf(player)).to.include('for="late"');
    player.insertAdjacentHTML('afterend', '<fit-line id="late" preset="houses-typo"></fit-line>');
    await settled();
    expect(player.state.best.w).to.be.closeTo(2.4, 1e-12);
    expect(find(player, '.play')).to.exist;
    player.nextElementSibling.id = 'renamed';
    await settled();
    expect(player.state.error.code).to.equal('no-owner');
  });

  it('stay within a shadow root', async () => {
    await mount('<fit-line id="a" w="5"></fit-line><div></div>');
    const root = document.querySelector('main div').attachShadow({ mode: 'open' });
    root.innerHTML = '<fit-line for="a"></fit-line><fit-line id="a" w="2"></fit-line>';
    await root.firstChild.ready;
    expect(root.firstChild.state.w).to.equal(2);
  });

  it('refuse a problem setting on a follower, and a circle', async () => {
    const [, follower, ring] =
      await mount(`<fit-line id="a"></fit-line><fit-line for="a" loss="mae"></fit-line>
      <fit-line id="b" for="c"></fit-line><fit-line id="c" for="b"></fit-line>`);
    expect(follower.state.error.message).to.include('"a"').and.include('loss');
    expect(ring.state.error.code).to.equal('link-loop');
    follower.removeAttribute('loss');
    expect(follower.state.status).to.equal('ready');
  });

  it('fire a gesture on a follower once, on the owner', async () => {
    const [owner, follower] = await mount(
      '<descent-player id="a" w="1"></descent-player><fit-line for="a"></fit-line>',
    );
    const events = record('line-change');
    const grip = centreOf(find(follower, '.shift-line'));
    await drag(grip, [grip[0], grip[1] - 40]);
    expect(events.every(({ target }) => target === owner)).to.be.true;
    expect(events.map(({ committed }) => committed).slice(-2)).to.eql([false, true]);
    expect(events.filter(({ committed }) => committed)).to.have.length(1);
    expect(owner.b).to.equal(events.at(-1).b);
  });

  it('share edited points through points-from, each with its own loss', async () => {
    const [first, second] = await mount(`<fit-line id="a" preset="outlier"></fit-line>
      <fit-line points-from="a" loss="mae" editable></fit-line>`);
    expect(second.state.best.w).to.be.closeTo(1.26, 0.005);
    const events = record('data-change');
    await movePoint(second, [9, 25], [9, 11.2]);
    expect(first.state.best.w).to.be.closeTo(1.21, 0.01);
    expect(events.at(-1).target).to.equal(first);
  });

  it('redraw the line, the bowl and the path in the frame of a drag', async () => {
    const [line, surface, player] = await mount(`<fit-line id="a" editable></fit-line>
      <loss-surface for="a"></loss-surface><descent-player for="a" rate="0.05"></descent-player>`);
    const picture = () => [
      find(line, '.points').getAttribute('d'),
      find(surface, 'canvas').toDataURL(),
      find(surface, 'svg[role]').innerHTML,
      find(player, '.ahead').getAttribute('d'),
    ];
    const before = picture();
    const after = new Promise((resolve) =>
      line.addEventListener('data-change', () => frame().then(() => resolve(picture())), {
        once: true,
      }),
    );
    await movePoint(line, [4, 5.5], [4, 3]);
    (await after).forEach((part, index) => expect(part).not.to.equal(before[index]));
  });
});

describe('an idle page', () => {
  it('runs no animation frames', async () => {
    await mount(
      `<fit-line id="a"></fit-line><loss-surface for="a"></loss-surface><descent-player for="a"></descent-player>`,
    );
    const pause = () => new Promise((resolve) => setTimeout(resolve, 300));
    await pause();
    await frame();
    const original = window.requestAnimationFrame;
    let requests = 0;
    window.requestAnimationFrame = (callback) => (requests++, original(callback));
    await pause();
    window.requestAnimationFrame = original;
    expect(requests).to.equal(0);
  });

  it('leaves a figure off screen alone until it is seen', async () => {
    const [line] = await mount('<div style="height: 4000px"></div><fit-line></fit-line>');
    line.w = 2;
    await frame();
    await frame();
    expect(textOf(line, '.equation')).to.include('= 0x');
    line.scrollIntoView();
    while (!textOf(line, '.equation').includes('= 2x')) await frame();
  });
});

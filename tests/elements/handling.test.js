import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  enter,
  find,
  findAll,
  frame,
  mount,
  positionOf,
  press,
  record,
  savedBy,
  settled,
  textOf,
} from './support.js';

const pointsOf = ({ state: { points } }) => [...points.x].map((x, i) => [x, points.y[i]]);
const houses = [
  [1, 1.5],
  [2, 3.5],
  [3, 3.5],
  [4, 5.5],
];
const moved = ([x, y], right, down) => [x + right, y + down];
const isShown = (node) => getComputedStyle(node).visibility === 'visible';

describe('editing points', () => {
  for (const count of [60, 5000]) {
    it(`drags the line, not a point, inside a cloud of ${count}`, async () => {
      const [line] = await mount('<fit-line w="1" b="0" editable></fit-line>');
      const x = Array.from({ length: count }, (_, i) => (10 * i) / count);
      line.data = { x, y: x.map((at, i) => at + Math.sin(i * i)) };
      await settled();
      const edits = record('data-change');
      for (const at of [2.5, 3.5, 7]) {
        line.reset();
        await settled();
        await drag(positionOf(line, at, at), positionOf(line, at, at + 2));
        expect(line.b).to.be.closeTo(2, 0.2);
      }
      expect(edits).to.eql([]);
      line.b = 8;
      await settled();
      await drag(positionOf(line, x[30], x[30] + Math.sin(900)), positionOf(line, 8, 1));
      expect(edits.at(-1).committed).to.equal(true);
    });
  }

  it('drags the dot that is pressed among 200, however near the line it is', async () => {
    const [line] = await mount('<fit-line w="1" b="0" editable></fit-line>');
    const x = Array.from({ length: 200 }, (_, i) => i / 20);
    const y = x.map((at, i) => at + (i % 2 ? 0.12 : -0.3));
    for (const index of [51, 70]) {
      await Object.assign(line, { data: { x, y } }).ready;
      const from = positionOf(line, x[index], y[index]);
      await drag(from, moved(from, 0, -40));
      expect([line.b, line.state.points.y[index] > y[index] + 0.5]).to.eql([0, true]);
    }
    // A picture has no use for the handle on the point last touched.
    const shapes = async () =>
      (await (await line.exportImage({ type: 'svg' })).text()).match(/<path/g).length;
    const before = await shapes();
    await Object.assign(line, { editable: false }).ready;
    expect(await shapes()).to.equal(before);
  });

  it('keeps undoing by key after an added point has gone, and puts the axes back', async () => {
    const [line] = await mount('<fit-line editable show="+table"></fit-line>');
    const ticks = textOf(line, '.y-ticks');
    await enter(find(line, '.field.y'), '40');
    expect(textOf(line, '.y-ticks')).not.to.equal(ticks);
    await click(find(line, '.add-point'));
    await click(find(line, '.add-point'));
    await press('Control+z', 'Control+z', 'Control+z');
    expect(pointsOf(line)).to.eql(houses);
    expect(textOf(line, '.y-ticks')).to.equal(ticks);
    await press('Control+y');
    expect(pointsOf(line)[0]).to.eql([1, 40]);
  });

  it('keeps the focus in the figure when a button goes away', async () => {
    const [player, line] = await mount(
      '<descent-player preset="town"></descent-player><fit-line editable show="+table"></fit-line>',
    );
    for (const [element, name] of [
      [player, '.offer-scaling'],
      [line, 'tr:last-child .remove-point'],
    ]) {
      const button = find(element, name);
      button.focus();
      await press('Enter');
      expect(button.isConnected).to.equal(false);
      expect(document.activeElement === element).to.equal(true);
    }
  });

  it('removes only a point that is shown as selected', async () => {
    const [line] = await mount('<fit-line editable></fit-line>');
    await click(find(line, '.remove-active'));
    expect(pointsOf(line)).to.eql(houses);
    await click(find(line, '.point-2'));
    find(line, '.remove-active').focus();
    expect(findAll(line, '.selected').map((it) => it.getAttribute('aria-label'))).to.eql([
      'Point 3 of 4',
    ]);
    await press('Enter', 'Enter');
    expect(pointsOf(line)).to.eql([houses[0], houses[1], houses[3]]);
    expect(findAll(line, '.selected')).to.have.length(0);
  });

  it('refuses a number too large to compute with, and keeps the figure', async () => {
    const [line] = await mount('<fit-line editable show="+table +sliders" predict="2"></fit-line>');
    for (const name of ['td .x', 'td .y', '.field.w', '.field.b', '.predict .x']) {
      for (const text of ['1e200', '-1.7e308', '1e100']) {
        await enter(find(line, name), text);
        expect(line.state.status).to.equal('ready');
        expect(textOf(line)).not.to.match(/NaN|Infinity/);
        if (name.startsWith('td') && text !== '1e100') expect(pointsOf(line)).to.eql(houses);
      }
      line.reset();
      await settled();
    }
  });

  it('keeps Undo under an error that an edit led to', async () => {
    const [line] = await mount(
      '<fit-line data="1,0 2,1 3,0 4,1" editable show="+table"></fit-line>',
    );
    await enter(find(line, '.field.y'), '7');
    line.model = 'logistic';
    await settled();
    expect(line.state.status).to.equal('error');
    await click(find(line, '.undo'));
    expect(line.state.status).to.equal('ready');
  });

  for (const [name, value] of [
    ['landscape', 'w+'],
    ['landscape', 'saddle'],
    ['model', 'w*('],
    ['src', '/missing.csv'],
    ['preset', 'none'],
  ]) {
    it(`keeps a preset's edits through ${name}="${value}"`, async () => {
      const [line] = await mount('<fit-line editable></fit-line>');
      await click(find(line, '.add-point'));
      const edited = pointsOf(line);
      line.setAttribute(name, value);
      await settled();
      line.removeAttribute(name);
      await settled();
      expect(pointsOf(line)).to.eql(edited);
      await click(find(line, '.undo'));
      expect(pointsOf(line)).to.eql(houses);
    });
  }
});

describe('starting over', () => {
  const linked = `<fit-line id="f" w="1" b="0" editable></fit-line><loss-surface for="f"></loss-surface>
    <descent-player for="f" rate="0.05" show="+scaling"></descent-player>`;

  it('is offered after any change, and takes it back', async () => {
    const all = await mount(linked, 450);
    const [line, surface, player] = all;
    const first = all.map((it) => textOf(it, '.plot'));
    const pull = (node) => drag(centreOf(node), moved(centreOf(node), 0, -30));
    const changes = [
      () => pull(find(line, '.shift-line')),
      () => pull(find(line, '.point-1')),
      () => click(find(surface, '.zoom-in')),
      () => enter(find(player, '.field.rate'), '0.2'),
      () => click(find(player, '.step-forward')),
      () => (find(player, 'select').focus(), press('ArrowDown')),
    ];
    for (const [at, change] of changes.entries()) {
      const offered = () => all.map((it) => isShown(find(it, '.start-over')));
      document.activeElement.shadowRoot?.activeElement.blur();
      expect(offered()).to.eql([false, false, false]);
      await change();
      await frame();
      expect(offered()).to.eql([true, true, true]);
      await click(find(all[at % 3], '.start-over'));
      expect([line.w, line.b, line.scaling, player.rate, player.step]).to.eql([
        1,
        0,
        'none',
        0.05,
        0,
      ]);
      expect(pointsOf(line)).to.eql(houses);
      expect(all.map((it) => textOf(it, '.plot'))).to.eql(first);
    }
  });

  it('tells an app that mirrors the reader, keeps answers, and can be undone', async () => {
    const [line, , player, task] = await mount(
      `${linked}<descent-task for="f" ask="best-w"></descent-task>`,
      450,
    );
    line.addEventListener('line-change', ({ detail: { w, b } }) => Object.assign(line, { w, b }));
    line.addEventListener('data-change', ({ detail }) => (line.data = detail.points));
    player.addEventListener('setting-change', ({ detail }) => (player[detail.name] = detail.value));
    await enter(find(task, '.field'), '1.2');
    await click(find(line, '.add-point'));
    find(line, '.shift-line').focus();
    await press('ArrowUp');
    await enter(find(player, '.field.rate'), '0.2');
    const [lines, points, settings] = ['line', 'data', 'setting'].map((it) =>
      record(`${it}-change`),
    );
    await click(find(line, '.start-over'));
    expect(lines).to.eql([
      { target: line, w: 1, b: 0, parameters: { w: 1, b: 0 }, committed: true },
    ]);
    expect(points.map((it) => it.points.x.length)).to.eql([4]);
    expect(settings).to.eql([{ target: player, name: 'rate', value: 0.05 }]);
    expect([line.b, player.rate, task.passed]).to.eql([0, 0.05, true]);
    await click(find(line, '.undo'));
    expect(pointsOf(line)).to.have.length(5);
  });
});

describe('in a page that moves or transforms it', () => {
  for (const transform of [
    'scale(1, .6)',
    'rotate(25deg)',
    'rotate(180deg)',
    'scale(-1.2, 1) skewX(15deg)',
  ]) {
    it(`follows the pointer under ${transform}`, async () => {
      const [line, surface] = await mount(
        `<div style="margin: 200px; width: 400px; transform: ${transform}">
          <fit-line id="f" editable></fit-line><loss-surface for="f"></loss-surface></div>`,
      );
      for (const [element, name] of [
        [surface, '.handle .halo'],
        [line, '.point-1 .halo'],
      ]) {
        const to = moved(centreOf(find(element, name)), 20, -15);
        await drag(centreOf(find(element, name)), to);
        const [x, y] = centreOf(find(element, name));
        expect(Math.hypot(x - to[0], y - to[1])).to.be.below(3);
      }
    });
  }

  it('keeps its styles in another document, and on coming back', async () => {
    const [line] = await mount(
      '<fit-line w="1"></fit-line><iframe width="500" height="600"></iframe>',
    );
    const home = line.parentNode;
    const abroad = home.lastChild.contentDocument.body;
    const strokeOf = (it) => getComputedStyle(find(it, 'path.line')).stroke;
    const stroke = strokeOf(line);
    const unused = document.createElement('fit-line');
    for (const [parent, element] of [
      [abroad, line],
      [home, line],
      [abroad, unused],
    ]) {
      parent.append(element);
      element.b = 2;
      await element.ready;
      expect(strokeOf(element)).to.equal(stroke);
      expect(find(element, '.plot').offsetHeight).to.be.within(200, 450);
      expect(textOf(element, '.equation')).to.include('+ 2');
    }
  });
});

describe('a number', () => {
  for (const width of [300, 600]) {
    it(`is never cut short, ${width} px wide`, async () => {
      const all = await mount(
        `<fit-line id="f" data="-1234567.89012,2e-7 2,-3.14159265359e-9 3,5" w="-1.2345e19" b="-6.789e-19"
          show="+table +sliders" editable></fit-line><loss-surface for="f"></loss-surface>
        <descent-player for="f" label="A" rate="1.23456e-17"></descent-player>`,
        width,
      );
      for (const element of all) {
        const { right } = element.getBoundingClientRect();
        const readouts = findAll(element, ':is(span, bdi).readout');
        expect(readouts).not.to.have.length(0);
        for (const node of [...readouts, ...findAll(element, '.field')])
          expect(node.scrollWidth, node.value ?? node.textContent).to.be.at.most(
            node.clientWidth + 1,
          );
        for (const node of readouts)
          expect(node.getBoundingClientRect().right).to.be.at.most(right + 1);
      }
    });
  }
});

it('says when the ranges that the page gives leave out every point', async () => {
  const [empty, partial] = await mount(
    '<fit-line x-range="10 20"></fit-line><fit-line x-range="3.5 20"></fit-line>',
  );
  expect(textOf(empty, '.note')).to.include('No point lies within');
  expect(findAll(partial, '.note')).to.have.length(0);
});

it('writes a large CSV in slices, between which the page runs', async () => {
  const [line] = await mount('<fit-line show="table"></fit-line>');
  const x = Float64Array.from({ length: 300_000 }, (_, i) => i / 7);
  line.data = { x, y: x };
  await settled();
  let nextTaskRan = false;
  find(line, '.download').addEventListener('click', () => setTimeout(() => (nextTaskRan = true)));
  const text = await savedBy(find(line, '.download'), () => expect(nextTaskRan).to.equal(true));
  const rows = text.trim().split('\r\n').slice(1);
  expect(rows).to.have.length(x.length);
  expect(rows.every((row, i) => row === `${x[i]},${x[i]}`)).to.equal(true);
});

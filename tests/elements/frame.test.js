// What one frame costs. These tests count calls inside the elements, and so know some internals.
import { expect } from 'chai';
import {
  centreOf,
  click,
  find,
  findAll,
  frame,
  mount,
  moveTo,
  pull,
  record,
  release,
  settled,
  textOf,
} from './support.js';

/** Calls `heard` with each result of a method, until the returned function is called. */
function listen(object, name, heard) {
  const original = object[name];
  object[name] = function (...input) {
    const result = original.apply(this, input);
    heard(result);
    return result;
  };
  return () => (object[name] = original);
}

/** What the elements of `owner`'s problem do during `action`. */
async function workIn(owner, action) {
  const work = { updates: 0, problems: 0, descents: 0, written: [] };
  const { jobs } = owner.flush().engine;
  const build = jobs.problem;
  jobs.problem = function* (options) {
    const problem = yield* build(options);
    work.problems++;
    listen(problem.jobs, 'descend', () => work.descents++);
    return problem;
  };
  const stops = [
    listen(owner.scene.model, 'update', () => work.updates++),
    listen(owner.locale.numbers, 'fixed', (text) => work.written.push(text)),
    () => (jobs.problem = build),
  ];
  await action();
  for (const stop of stops) stop();
  return work;
}

// Ranges whose tick labels no readout would write.
const linked = `
  <fit-line id="a" editable data="110,530 140,560 170,570" x-range="100 200" y-range="500 600"></fit-line>
  <loss-surface for="a" w-range="-80 -20" b-range="700 900"></loss-surface>
  <descent-player for="a" steps="50" show="controls rate diagnosis"></descent-player>`;
const ticksOf = (...plots) =>
  plots.flatMap((plot) => findAll(plot, '.x-ticks text').map((tick) => tick.textContent));

describe('a frame of a drag', () => {
  it('runs one update and one descent, and lays out no frozen axis', async () => {
    const [line, surface] = await mount(linked);
    const [x, y] = centreOf(find(line, '.point-1'));
    await pull([x, y], [x, y - 20]);
    await frame();
    const before = line.state.best.b;
    const { written, ...counts } = await workIn(line, async () => {
      await moveTo([x, y - 40]);
      for (let count = 0; count < 3; count++) await frame();
    });
    expect(line.state.best.b).to.be.above(before);
    expect(counts).to.eql({ updates: 1, problems: 1, descents: 1 });
    const ticks = ticksOf(line, surface);
    expect(written.filter((text) => ticks.includes(text))).to.eql([]);
    await release();

    // The same count does see axes that are laid out.
    const resized = await workIn(line, async () => {
      line.parentElement.style.width = '590px';
      for (let count = 0; count < 3; count++) await frame();
    });
    expect(resized.written).to.include.members(ticksOf(line, surface));
  });

  it('draws every one of many points, and again only the one that moved', async () => {
    const data = Array.from({ length: 900 }, (_, i) => [(i * 7) % 900, 50 + ((i * 13) % 200)]);
    data[0] = [450, 400];
    const [line] = await mount(`<fit-line editable data="${data.join(' ')}"></fit-line>`);
    const paths = () => findAll(line, '.points, .residuals').map((path) => path.getAttribute('d'));
    const [x, y] = centreOf(find(line, '.point-0'));
    await pull([x, y], [x, y + 10]);
    await frame();
    const before = paths();
    await moveTo([x, y + 20]);
    await frame();
    expect(paths().filter((path, place) => path !== before[place]).length).to.equal(2);
    await release();
    await settled();

    const { x: xs, y: ys } = line.state.points;
    const plot = find(line, '.plot').getBoundingClientRect();
    const host = line.getBoundingClientRect();
    for (const name of ['.points', '.residuals']) {
      const d = findAll(line, name).map((path) => path.getAttribute('d'));
      const drawn = [...d.join('').matchAll(/M(\S+) ([\d.]+)/g)].map(([, u, v]) => [+u, +v]);
      expect(drawn.length).to.equal(900);
      xs.forEach((value, i) => {
        const { left, top } = line.toPixel(value, ys[i]);
        const at = [left + host.x - plot.x, top + host.y - plot.y];
        expect(drawn.some(([u, v]) => Math.hypot(u - at[0], v - at[1]) < 0.8)).to.equal(true);
      });
    }
  });

  it('brings the tools and the description up to date on release', async () => {
    const [line] = await mount('<fit-line editable data="1,2 2,4 3,5 4,9"></fit-line>');
    const [x, y] = centreOf(find(line, '.point-3'));
    await pull([x, y], [x, y + 20]);
    await moveTo([x, y + 40]);
    await frame();
    expect(find(line, '.start-over').hasAttribute('aria-disabled')).to.equal(false);
    await release();
    await settled();
    const loss = textOf(line, '.loss').replace('L = ', '');
    expect(+loss).to.be.closeTo(line.state.loss, 1e-3);
    expect(find(line, '.plot svg').getAttribute('aria-label')).to.include(loss);
    expect(find(line, '.undo').hasAttribute('aria-disabled')).to.equal(false);
  });

  it('holds the axes of the loss curve, and fits them again on release', async () => {
    const [line, player] = await mount(`
      <fit-line id="a" editable data="1,2 2,4 3,5 4,9"></fit-line>
      <descent-player for="a" rate="0.01" steps="30"></descent-player>`);
    const drawn = (name) => find(player, name).getAttribute('d');
    const [grid, curve] = [drawn('.grid'), drawn('.ahead')];
    const [x, y] = centreOf(find(line, '.point-3'));
    await pull([x, y], [x, y + 30]);
    await frame();
    expect(drawn('.ahead')).not.to.equal(curve);
    expect(drawn('.grid')).to.equal(grid);
    await release();
    await settled();
    expect(drawn('.grid')).not.to.equal(grid);
  });
});

describe('reading between frames', () => {
  it('updates once for any number of assignments and reads', async () => {
    const [line, surface, player] = await mount(linked);
    const { updates, problems } = await workIn(line, async () => {
      Object.assign(line, { w: 2, b: 3, loss: 'rss' });
      expect([surface.state.w, line.state.b, player.run.w[0], player.step]).to.eql([2, 3, 2, 0]);
      await settled();
    });
    expect([updates, problems]).to.eql([1, 1]);
  });

  it('has properties before anything asks for `observedAttributes`, which changes nothing', () => {
    class Mine extends customElements.get('fit-line') {}
    expect(Mine.observedAttributes).to.include('x-range');
    expect(Object.hasOwn(Mine.prototype, 'xRange')).to.equal(false);
    expect('xRange' in Mine.prototype).to.equal(true);
  });
});

describe('a linked figure', () => {
  it('does not grade again when a task comes back to the page', async () => {
    const [task] = await mount('<descent-task goal="fit"></descent-task>');
    const results = record('task-result');
    await click(find(task, '.check'));
    const parent = task.parentElement;
    task.remove();
    await frame();
    parent.append(task);
    await settled();
    expect(results.length).to.equal(1);
  });

  it('tells why a best fit cannot be written down', async () => {
    const [line] = await mount(
      '<fit-line model="w*exp(b*x)" data="2020,5 2021,50 2022,500 2023,5000"></fit-line>',
    );
    expect(textOf(line, '.note')).to.include('as in x − 2000');
  });

  it('offers no Play while a task withholds the run', async () => {
    const [player] = await mount(
      '<descent-player id="a"></descent-player><descent-task for="a" ask="best-w"></descent-task>',
    );
    expect(find(player, '.play').getAttribute('aria-disabled')).to.equal('true');
  });
});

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

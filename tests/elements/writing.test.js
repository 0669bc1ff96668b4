import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  enter,
  find,
  frame,
  mount,
  positionOf,
  press,
  record,
  settled,
  textOf,
} from './support.js';

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = (value) => textOf(value, '.number, .scrub, [role=img], .failure');
const points = 'data="1,1.5 2,3.5 3,3 4,5"';
const lossAt = (w, b) =>
  [1.5, 3.5, 3, 5].reduce((sum, y, i) => sum + (w * (i + 1) + b - y) ** 2, 0) / 4;

describe('state-change', () => {
  it('fires for loading, a script and the reader, at most once a frame', async () => {
    const events = record('state-change');
    const [line] = await mount(`<fit-line ${points} w="1"></fit-line>`);
    await frame();
    expect(events.at(-1)).to.include({ status: 'ready', w: 1, loss: lossAt(1, 0) });
    events.length = 0;
    for (const w of [2, 3]) {
      line.w = w;
      await line.ready;
    }
    await frame();
    expect(events.map(({ w }) => w)).to.eql([3]);
    line.show = '+best';
    await frame();
    expect(events).to.have.length(1);
    find(line, '.shift-line').focus();
    await press('ArrowUp');
    await frame();
    expect(events.at(-1).b).to.equal(line.b).and.be.above(0);
  });
});

describe('<descent-value>', () => {
  it('agrees with the figure in every frame of a descent, and after a script', async () => {
    const [line, player] = await mount(`<fit-line id="f" ${points}></fit-line>
      <descent-player for="f" rate="0.01" speed="4"></descent-player>
      <descent-value for="f" of="loss">4.25</descent-value>`);
    const value = one('descent-value');
    const seen = new Set();
    player.play();
    while (seen.size < 8) {
      await frame();
      expect(textOf(line, '[part~=loss]')).to.equal(`L = ${shown(value)}`);
      seen.add(shown(value));
    }
    player.pause();
    line.w = 1;
    await line.ready;
    expect(shown(value)).to.equal(String(lossAt(1, 0)));
  });

  for (const problem of [
    points,
    'preset="town" scaling="standardize"',
    'data="1990,354.4 1997,363.9 2008,385.8 2021,416.4" scaling="standardize"',
    'data="1e-6,3e7 2e-6,5.1e7 4e-6,8.3e7" scaling="standardize"',
    'data="1,3 2,6 3,9" scaling="center"',
    `${points} digits="3"`,
    `${points} model="w*sqrt(x)+b"`,
  ])
    it(`has the text of every header, with ${problem}`, async () => {
      const [line, surface, player] = await mount(
        `<fit-line id="a" ${problem}></fit-line><loss-surface for="a"></loss-surface>
        <descent-player for="a" label="A" show=""></descent-player>
        ${['w', 'b', 'loss'].map((of) => `<descent-value of="${of}"></descent-value>`).join('')}`,
      );
      for (const step of [1, 3, 7, 1000]) {
        player.step = step;
        await settled();
        const [w, b, loss] = all('descent-value').map(shown);
        const reading = `w = ${w}, b = ${b}, L = ${loss}`;
        expect(textOf(surface, '.reading')).to.equal(reading);
        expect(textOf(player, '.line-values')).to.equal(reading.replaceAll(', ', ''));
        expect(textOf(line, '.headline').replace('·x', 'x').replace('− ', '+ −')).to.be.oneOf([
          `ŷ = ${w}x + ${b} L = ${loss}`,
          `ŷ = w·sqrt(x)+b, w = ${w}, b = ${b} L = ${loss}`,
        ]);
      }
    });

  it('takes formulas and digits, and finds its figure without `for`', async () => {
    await mount(`<fit-line ${points} w="1" digits="2"></fit-line>
      <descent-value of="2*best.w + predict(3)"></descent-value><descent-value of="loss"></descent-value>
      <descent-value of="sqrt(loss)" digits="4"></descent-value>`);
    expect(all('descent-value').map(shown)).to.eql(['5', '0.88', '0.9354']);
  });

  it('shows its own text while its figure has an error, and names its own mistakes', async () => {
    const errors = record('problem-error');
    const [line] = await mount(`<fit-line id="f" w="oops"></fit-line>
      <descent-value of="best.q">7</descent-value><descent-value for="g" of="w"></descent-value>`);
    const [unknown, lost] = all('descent-value');
    expect(find(unknown, 'slot')).to.exist;
    expect(shown(lost)).to.contain('for="g"');
    line.w = 1;
    await settled();
    expect(shown(unknown)).to.contain('“best.q”');
    expect(errors.map(({ code }) => code)).to.include.members(['no-owner', 'quantity-unknown']);
  });

  it('hides what an open task asks for', async () => {
    const [, task] = await mount(`<fit-line id="f" ${points}></fit-line>
      <descent-task for="f" ask="best-w"></descent-task><descent-value of="3*best.w">3</descent-value>`);
    const value = one('descent-value');
    expect([shown(value), value.value]).to.eql(['?', undefined]);
    task.revealed = true;
    await settled();
    expect(shown(value)).to.equal('3');
  });

  it('moves the figure when it is dragged, stepped or typed over', async () => {
    const [line] = await mount(`<fit-line ${points} w="1" b="2"></fit-line>
      <p>The slope is <descent-value of="w" scrub></descent-value>.</p>`);
    const value = one('descent-value');
    const field = find(value, 'input');
    const changes = record('line-change');
    const [x, y] = centreOf(field).map(Math.round);
    await drag([x, y], [x + 50, y]);
    expect([line.w, line.b, shown(value)]).to.eql([1.5, 2, '1.5']);
    expect(changes.at(-1).committed).to.equal(true);
    await click(field);
    await press('ArrowDown');
    expect(line.w).to.equal(1.4);
    await enter(field, '-3');
    expect([line.w, field.value]).to.eql([-3, '−3']);
    await enter(field, 'abc');
    expect([line.w, field.value]).to.eql([-3, '−3']);
  });

  it('scrubs a slope gently where x is far from zero, and takes keys after a drag', async () => {
    const [line] =
      await mount(`<fit-line data="1000,3100 1010,3140 1020,3190" w="1" b="2100"></fit-line>
      <p>The slope is <descent-value of="w" scrub></descent-value>.</p>`);
    const [x, y] = centreOf(find(one('descent-value'), 'input')).map(Math.round);
    await drag([x, y], [x + 40, y]);
    expect(line.w).to.equal(1.04);
    await press('ArrowUp');
    expect(line.w).to.equal(1.05);
  });

  it('scrubs a player’s rate and step', async () => {
    const [, player] = await mount(`<fit-line id="f"></fit-line>
      <descent-player for="f" rate="0.01"></descent-player>
      <descent-value of="rate" scrub></descent-value> <descent-value of="step" scrub></descent-value>`);
    const [rate, step] = all('descent-value').map((value) => find(value, 'input'));
    await enter(rate, '0.05');
    step.focus();
    await press('ArrowUp', 'ArrowUp');
    expect([player.rate, player.step]).to.eql([0.05, 2]);
  });
});

describe('<descent-figure>', () => {
  it('links its elements, and puts plots side by side with the rest across', async () => {
    const elements = await mount(
      `<descent-figure><fit-line w="1"></fit-line><p></p><div><loss-surface></loss-surface></div>
      <descent-player></descent-player><fit-line w="2"></fit-line><loss-surface></loss-surface>
      <figcaption>Houses</figcaption></descent-figure>`,
      900,
    );
    expect(elements.map(({ state }) => state.w)).to.eql([1, 1, 1, 2, 2]);
    const [line, map, player] = elements.map((element) => element.getBoundingClientRect());
    expect([map.top, map.width, player.width]).to.eql([line.top, line.width, 900]);
    expect(one('figcaption').getBoundingClientRect().top).to.be.above(player.bottom);
    elements[1].w = 5;
    await settled();
    expect(elements.map(({ state }) => state.w)).to.eql([1, 5, 5, 2, 2]);
  });

  it('fills what is left of a box, and follows the box', async () => {
    await mount(
      `<div id="box" style="height: 700px; padding: 10px"><h2>Title</h2><descent-figure fit>
      <fit-line></fit-line><loss-surface></loss-surface><descent-player></descent-player>
      </descent-figure></div>`,
      960,
    );
    const gap = () =>
      one('#box').getBoundingClientRect().bottom -
      one('descent-player').getBoundingClientRect().bottom;
    expect(gap()).to.be.closeTo(10, 1.5);
    one('#box').style.height = '620px';
    for (let i = 0; i < 3; i++) await frame();
    expect(gap()).to.be.closeTo(10, 1.5);
  });
});

describe('<descent-step>', () => {
  const story = (attributes = '') => `<descent-figure ${attributes}>
    <fit-line id="f" preset="houses" w="1"></fit-line><loss-surface id="s"></loss-surface>
    <descent-player rate="0.05" show="controls"></descent-player>
    <descent-step>The loss is <descent-value of="loss"></descent-value>.</descent-step>
    <descent-step set="b: 1; show: +squares">Lifted to <descent-value of="b">0</descent-value>.</descent-step>
    <div><descent-step set="s.view: 3d; show: +best; step: 10"><p>A bowl.</p></descent-step></div>
    <descent-step set="preset: houses-typo; step: 0">A typo.</descent-step></descent-figure>`;

  it('adds steps up, undoes them going back, and tells a screen reader', async () => {
    const [line, map, player] = await mount(story(), 900);
    const figure = one('descent-figure');
    const state = () => [
      line.b,
      line.show.includes('squares'),
      line.show.includes('best'),
      map.view,
      player.step,
    ];
    const visible = () =>
      all('descent-step').map(
        (step) => getComputedStyle(find(step, 'div')).visibility === 'visible',
      );
    await click(find(figure, '.figure-next'));
    expect(state()).to.eql([1, true, false, 'map', 0]);
    expect(visible()).to.eql([false, true, false, false]);
    await frame();
    expect(textOf(figure, '[role=status]')).to.equal('Step 2 of 4. Lifted to 1.');
    await press('ArrowRight');
    expect(state()).to.eql([1, true, true, '3d', 10]);
    expect(find(line, '.start-over').ariaDisabled).to.equal('true');
    figure.step = 0;
    await figure.ready;
    expect(state()).to.eql([0, false, false, 'map', 0]);
  });

  it('glides numbers and points, with the prose in step', async () => {
    const [line] = await mount(story(), 900);
    const figure = one('descent-figure');
    const during = async (step, read) => {
      const seen = new Set();
      figure.step = step;
      let arrived = false;
      void figure.ready.then(() => (arrived = true));
      while (!arrived) {
        await frame();
        expect(all('descent-value')[1].value).to.equal(line.state.b);
        seen.add(read());
      }
      return [...seen];
    };
    const lifts = await during(1, () => line.state.b);
    expect(lifts.filter((b) => b > 0.01 && b < 0.99)).to.not.be.empty;
    const total = () => line.state.points.y.reduce((sum, y) => sum + y);
    const before = total();
    const totals = await during(3, total);
    expect(totals.filter((sum) => sum > before && sum < total())).to.not.be.empty;
    figure.step = 0;
    await figure.ready;
    expect(total()).to.equal(before);
  });

  it('glides the camera from its default, and back to it', async () => {
    const [bowl] = await mount(`<descent-figure><loss-surface view="3d">
      <descent-note at="1.2,0.5">The bottom</descent-note></loss-surface>
      <descent-step></descent-step><descent-step set="camera: 100 60"></descent-step></descent-figure>`);
    const [figure, first] = [one('descent-figure'), bowl.camera];
    figure.step = 1;
    const turns = new Set();
    do {
      await frame();
      turns.add(bowl.camera[0]);
    } while (bowl.camera[0] !== 100);
    expect(turns.size).to.be.above(2);
    expect(textOf(bowl, '.note-text')).to.equal('The bottom');
    figure.step = 0;
    await figure.ready;
    expect(bowl.camera).to.eql(first);
  });

  for (const width of [340, 900])
    it(`keeps its height when a step brings a notice, at ${width} px`, async () => {
      const [line] = await mount(
        `<descent-figure><div><div><fit-line ${points} predict="2"></fit-line></div></div><loss-surface></loss-surface>
        <descent-step>Inside.</descent-step><descent-step set="predict: 5">Outside.</descent-step></descent-figure>`,
        width,
      );
      const figure = one('descent-figure');
      const heights = () => [figure, find(line, '.plot')].map((box) => box.offsetHeight);
      const before = heights();
      await click(find(figure, '.figure-next'));
      expect(textOf(line)).to.contain('outside the data');
      expect(heights()[0]).to.equal(before[0]);
      await click(find(figure, '.figure-back'));
      expect(heights()).to.eql(before);

      // In another width it is as tall as if it had never been stepped.
      one('main').style.width = '620px';
      for (let count = 0; count < 4; count++) await frame();
      const { offsetHeight } = figure;
      await mount(one('main').innerHTML, 620);
      expect(one('descent-figure').offsetHeight).to.equal(offsetHeight);
    });

  for (const text of ['#111', '#eee'])
    it(`has the line’s colour for its bar, in text of ${text}`, async () => {
      const [line] = await mount(
        `<descent-figure style="color: ${text}"><fit-line></fit-line><descent-step>One</descent-step></descent-figure>`,
      );
      const bar = getComputedStyle(find(one('descent-step'), 'div')).borderLeftColor;
      const channels = (color) =>
        color
          .match(/[\d.]+/g)
          .map((part) => Math.round(color.includes('srgb') ? 255 * part : part));
      expect(channels(bar)).to.eql(channels(getComputedStyle(find(line, 'path.line')).stroke));
    });

  it('leaves nothing to start over from, whichever way the steps went', async () => {
    const [line, , player] = await mount(story(), 900);
    const figure = one('descent-figure');
    for (const step of [2, 3]) {
      figure.step = step;
      await figure.ready;
      expect(find(line, '.start-over').ariaDisabled).to.equal('true');
    }
    expect(player.step).to.equal(0);
  });

  it('opens at its step, and keeps what the reader changed unless a step names it', async () => {
    const [line] = await mount(story('step="1"'), 900);
    const figure = one('descent-figure');
    expect(line.b).to.equal(1);
    find(line, '.shift-line').focus();
    await press('ArrowUp');
    const moved = line.b;
    for (const [step, b] of [
      [2, moved],
      [1, 1],
    ]) {
      figure.step = step;
      await figure.ready;
      expect(line.b).to.equal(b);
    }
  });

  it('sets a formula’s parameters one at a time', async () => {
    const [line] = await mount(`<descent-figure step="2">
      <fit-line model="a*exp(k*x)+c" parameters="a:2 k:0.1 c:0"></fit-line><descent-step></descent-step>
      <descent-step set="a: 3"></descent-step><descent-step set="parameters: c:1"></descent-step></descent-figure>`);
    expect(line.parameters).to.eql({ a: 3, k: 0.1, c: 1 });
    one('descent-figure').step = 0;
    await settled();
    expect(line.parameters).to.eql({ a: 2, k: 0.1, c: 0 });
  });

  for (const [set, words] of [
    ['g.w: 1', 'the id “g”'],
    ['onclick: alert(1)', '“onclick”'],
    ['credentials: same-origin', '“credentials”'],
    ['w: fast', '"fast"'],
    ['show: +squares +sqares', 'sqares'],
    ['w = 1', '“w = 1”'],
  ])
    it(`names the mistake in set="${set}" before its step is reached`, async () => {
      await mount(`<descent-figure><fit-line></fit-line><descent-step></descent-step>
        <descent-step set="${set}"></descent-step></descent-figure>`);
      expect(textOf(one('descent-figure'), '.failure')).to.contain(words);
    });
});

describe('<descent-note>', () => {
  for (const tag of ['descent-curve', 'descent-player'])
    it(`points at its place in <${tag}>`, async () => {
      const [, chart] =
        await mount(`<descent-player id="a" ${points} rate="0.01" steps="10" show=""></descent-player>
        <${tag} ${tag === 'descent-curve' ? 'for="a"' : `${points} rate="0.01" steps="10"`} x-scale="linear" y-scale="linear">
        <descent-note at="4,6">Here</descent-note></${tag}>`);
      const plot = find(chart, '.plot').getBoundingClientRect();
      const tip = /L([\d.]+),([\d.]+)/.exec(find(chart, '.notes path').getAttribute('d'));
      const [x, y] = positionOf(chart, 4, 6);
      expect(Math.hypot(plot.x + +tip[1] - x, plot.y + +tip[2] - y)).to.be.closeTo(8, 1.5);
      const { left, top } = chart.toPixel(4, 6);
      expect(chart.fromPixel(left, top).y).to.be.closeTo(6, 1e-9);
      expect(chart.toPixel(40, 6)).to.equal(undefined);
    });

  it('points at its place, with live text, and goes when it is hidden or out of the plot', async () => {
    const [line] = await mount(`<fit-line ${points} w="1" style="padding: 20px; border: 3px solid">
      <descent-note at="2,3.5">Off by <descent-value of="3.5 - predict(2)"></descent-value></descent-note></fit-line>`);
    expect(textOf(line, '.note-text')).to.equal('Off by 1.5');
    const plot = find(line, '.plot').getBoundingClientRect();
    const tip = /L([\d.]+),([\d.]+)/.exec(find(line, '.notes path').getAttribute('d'));
    const [x, y] = positionOf(line, 2, 3.5);
    expect(Math.hypot(plot.x + +tip[1] - x, plot.y + +tip[2] - y)).to.be.closeTo(8, 1.5);
    line.w = 1.5;
    await line.ready;
    expect(textOf(line, '.note-text')).to.equal('Off by 0.5');
    const note = one('descent-note');
    for (const [change, isShown] of [
      [{ hidden: true }, false],
      [{ hidden: false }, true],
      [{ at: '50,3' }, false],
    ]) {
      Object.assign(note, change);
      await frame();
      expect(!!find(line, '.note-text')).to.equal(isShown);
    }
    note.at = 'here';
    await frame();
    expect(textOf(line, '.note-text')).to.contain('at="here"');
    note.remove();
    await frame();
    expect(find(line, '.note-text')).to.equal(null);
  });
});

describe('quiet', () => {
  for (const markup of [
    '<fit-line quiet></fit-line>',
    '<descent-figure quiet><fit-line></fit-line></descent-figure>',
  ])
    it(`keeps the header away until the focus comes, in ${markup}`, async () => {
      const [line] = await mount(`<p style="height: 50px"></p>${markup}`);
      const head = find(line, 'div.head');
      const opacity = async () => {
        await Promise.all(head.getAnimations().map(({ finished }) => finished));
        return getComputedStyle(head).opacity;
      };
      expect(await opacity()).to.equal('0');
      find(line, '.shift-line').focus();
      expect(await opacity()).to.equal('1');
    });
});

it('a figure takes up a theme that came while it was hidden', async () => {
  const [line] = await mount('<div id="cell"><fit-line></fit-line></div>');
  const { style } = one('#cell');
  style.display = 'none';
  while (line.onScreen) await frame();
  style.color = 'white';
  await frame();
  style.display = '';
  for (let waited = 0; waited < 30 && !find(line, '.figure.dark'); waited++) await frame();
  expect(find(line, '.figure.dark')).to.not.equal(null);
});

import { expect } from 'chai';
import {
  centreOf,
  find,
  findAll,
  frame,
  mount,
  positionOf,
  pull,
  release,
  settled,
  textOf,
} from './support.js';
import {
  cornersOf,
  countPaints,
  deepestOf,
  expectAt,
  imageOf,
  labelsOf,
  pathOf,
  pictureOf,
  pointOf,
  shifted,
  ticksOf,
} from './surface-support.js';

const bestOf = (surface) => centreOf(find(surface, 'path.best'));

describe('<loss-surface> map', () => {
  for (const notation of ['wb', 'theta']) {
    it(`draws the minimum where it is, in ${notation} notation`, async () => {
      const points = [
        [-1, 2],
        [0, 0.5],
        [0.5, 3],
        [1, 1],
        [4, 9],
      ];
      const mean = (of) => points.reduce((sum, point) => sum + of(...point), 0) / points.length;
      const [x, y] = [mean((x) => x), mean((_, y) => y)];
      const w = mean((px, py) => (px - x) * (py - y)) / mean((px) => (px - x) ** 2);
      const best = [w, y - w * x];
      const [surface] = await mount(
        `<loss-surface data="${points.join(' ')}" notation="${notation}"
        w-range="-1 2.5" b-range="0 7" show="best" style="height: 330px"></loss-surface>`,
        700,
      );
      const wanted = positionOf(surface, ...(notation === 'wb' ? best : best.reverse()));
      expectAt(bestOf(surface), wanted);
      expectAt(deepestOf(surface), wanted, 2);
      expect(textOf(surface, '.axes .title')).to.equal(
        notation === 'wb' ? 'slope w' : 'intercept θ₀',
      );
    });
  }

  it('lines up with a <fit-line> beside it', async () => {
    const elements = await mount(
      `<div style="display: flex"><fit-line id="a" editable></fit-line>
      <loss-surface for="a"></loss-surface></div>`,
      900,
    );
    const [line, surface] = elements.map((element) =>
      find(element, '.plot').getBoundingClientRect(),
    );
    expect([surface.top, surface.bottom]).to.eql([line.top, line.bottom]);
  });

  it('repaints for new data, but never for a moving point or player', async () => {
    const [surface, player] = await mount(
      '<loss-surface id="a"></loss-surface><descent-player for="a"></descent-player>',
    );
    const paints = countPaints(surface);
    await pull(pointOf(surface), shifted(pointOf(surface), 90, -40));
    await release();
    player.step = 5;
    await settled();
    expect(paints.count).to.equal(0);
    surface.preset = 'outlier';
    await settled();
    expect(paints.count).to.equal(1);
  });

  for (const loss of ['mse', 'huber']) {
    it(`reshapes the ${loss} bowl, its minimum and the path while a data point is dragged`, async () => {
      const [line, surface] = await mount(`<fit-line id="a" loss="${loss}" editable></fit-line>
        <loss-surface for="a" show="best path"></loss-surface><descent-player for="a"></descent-player>`);
      const [ticks, before] = [ticksOf(surface), line.state.best];
      await pull(positionOf(line, 4, 5.5), positionOf(line, 4, 4.6));
      const { w, b } = line.state.best;
      expect(w).to.be.below(before.w - 0.2);
      expect(ticksOf(surface)).to.eql(ticks);
      expectAt(bestOf(surface), positionOf(surface, w, b));
      expectAt(deepestOf(surface), positionOf(surface, w, b), 4);
      expectAt(cornersOf(surface, '.ahead .path').at(-1), positionOf(surface, w, b), 2);
      await release();
      expect(ticksOf(surface)).to.eql(ticks);
    });
  }

  const awkward = {
    'square feet': 'preset="town" w="-0.1" b="900"',
    'calendar years': 'data="1990,354 2000,369 2010,390 2020,414"',
    timestamps: 'data="1736125199000,1149 1736125214000,1150 1736125234000,1153"',
    'tiny numbers': 'data="1e-9,2e-12 2e-9,5e-12 3e-9,6e-12"',
    'a far start': 'w="500" b="-3000"',
    'a logistic model': 'preset="exam" model="logistic"',
  };
  for (const [name, attributes] of Object.entries(awkward)) {
    it(`holds the start and the minimum well apart for ${name}`, async () => {
      const [surface] = await mount(`<loss-surface ${attributes}></loss-surface>`);
      expect(find(surface, '.point circle.knob')).to.exist;
      const [[x, y], [bestX, bestY]] = [pointOf(surface), bestOf(surface)];
      expect(Math.hypot(x - bestX, y - bestY)).to.be.above(100);
      expect(new Set(imageOf(surface).data).size).to.be.above(80);
    });
  }

  it('grows to hold a converging path, but not a diverging one', async () => {
    const [surface, player] = await mount(
      '<loss-surface id="a"></loss-surface><descent-player for="a" rate="0.2"></descent-player>',
    );
    expect(Math.max(...ticksOf(surface, 'x'))).to.be.at.most(2);
    player.rate = 0.118;
    await settled();
    expectAt(cornersOf(surface, '.ahead .steps')[0], positionOf(surface, 0.118 * 20.5, 0.118 * 7));
  });

  it('shrinks back once a far start has gone', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const ticks = ticksOf(surface);
    for (const w of [1e6, 0]) {
      surface.w = w;
      await surface.ready;
      expect(find(surface, '.point circle.knob')).to.exist;
    }
    expect(ticksOf(surface)).to.eql(ticks);
  });

  it('shows what is out of view as arrows at the edge', async () => {
    const [surface] = await mount('<loss-surface w-range="3 4"></loss-surface>');
    expect(find(surface, '.point path.knob')).to.exist;
    expect(find(surface, '.best-arrow')).to.exist;
  });

  it('is blank where a formula is undefined, and says so if that is everywhere', async () => {
    const [surface] = await mount(
      '<loss-surface landscape="sqrt(w)+b^2" w="1" w-range="-1 1"></loss-surface>',
    );
    const { data, width } = imageOf(surface);
    expect([0.45, 0.55].map((share) => data[4 * Math.round((50 + share) * width) + 3])).to.eql([
      0, 255,
    ]);
    surface.wRange = '-2 -1';
    await surface.ready;
    expect(textOf(surface)).to.include('undefined everywhere').and.not.include('NaN');
  });

  it('gives one unit the same length on both axes with equal-scale', async () => {
    const [surface] = await mount('<loss-surface equal-scale></loss-surface>');
    const [[x, y], [right, up]] = [positionOf(surface, 0, 0), positionOf(surface, 1, 1)];
    expect(right - x).to.be.closeTo(y - up, 1);
  });

  it('turns the valley round when the scaling changes, with readouts in the data’s units', async () => {
    const [surface] = await mount('<loss-surface w="1" b="1"></loss-surface>');
    const paints = countPaints(surface);
    surface.scaling = 'standardize';
    await frame();
    await surface.ready;
    expect(paints.count).to.be.above(2);
    expectAt(bestOf(surface), positionOf(surface, 1.2 * Math.sqrt(1.25), 3.5));
    expect(textOf(surface, '.reading')).to.match(/^w = 1, b = 1, L = 0\.25$/);
    expect(textOf(surface, '.axes .title')).to.equal('slope w′ (scaled)');
  });

  it('repaints when the page changes its colours', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    const before = pictureOf(surface);
    surface.style.setProperty('--descent-surface-low', 'red');
    while (pictureOf(surface) === before) await frame();
    const [red, green] = imageOf(surface).data;
    expect(red).to.be.above(green + 20);
  });

  it('paints nothing off screen, yet exports a sharp image from there', async () => {
    const [surface] = await mount(
      '<div style="height: 9000px"></div><loss-surface></loss-surface>',
    );
    expect(find(surface, 'canvas').width).to.equal(0);
    const image = await createImageBitmap(await surface.exportImage({ scale: 2 }));
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const [red, , blue] = context.getImageData(image.width / 2, image.height / 2, 1, 1).data;
    expect(blue).to.be.above(red + 20);
    expect(find(surface, 'canvas').width).to.be.above(1000);
  });

  it('names a bad slice or levels, and recovers', async () => {
    const [surface] = await mount('<loss-surface></loss-surface>');
    for (const [name, value] of [
      ['slice', '0,0'],
      ['slice', 'up'],
      ['levels', '101'],
      ['levels', '1 x'],
    ]) {
      surface[name] = value;
      await surface.ready;
      expect(textOf(surface, '.failure')).to.include(`${name}="${value}"`);
      surface[name] = undefined;
      await surface.ready;
      expect(imageOf(surface).width).to.be.above(400);
    }
  });
});

describe('<loss-surface> layers', () => {
  it('writes a squared loss out with its numbers', async () => {
    const written = (
      await mount(`<loss-surface show="formula"></loss-surface>
      <loss-surface show="formula" notation="theta" loss="half-mse" data="-1,1 1,2"></loss-surface>
      <loss-surface show="formula" loss="mae"></loss-surface>`)
    ).map((surface) => textOf(surface, '.formula'));
    expect(written).to.eql([
      'L = 7.5w² + 5wb + b² − 20.5w − 7b + 14.25',
      'J = 0.5θ₁² + 0.5θ₀² − 0.5θ₁ − 1.5θ₀ + 1.25',
      'L = (1/n) Σ |wx + b − y|',
    ]);
  });

  it('labels marks and levels without overlap', async () => {
    const [surface] = await mount(
      '<loss-surface marks="A:1,0 B:1,1 C:2,-1.5 D:0.4,2.5" levels="1 5"></loss-surface>',
    );
    expect(labelsOf(surface)).to.have.members(['A', 'B', 'C', 'D', 'best', '1', '5']);
    expectAt(centreOf(findAll(surface, '.mark')[2]), positionOf(surface, 2, -1.5));
    const boxes = findAll(surface, 'text.label').map((label) => label.getBoundingClientRect());
    const overlaps = (a, b) =>
      a !== b &&
      a.left < b.right &&
      b.left < a.right &&
      a.top + 2 < b.bottom &&
      b.top + 2 < a.bottom;
    expect(boxes.filter((a) => boxes.some((b) => overlaps(a, b)))).to.eql([]);
  });

  /** Checks that a path runs along b = y − x·w. */
  function expectAlong(surface, selector, x, y, pixels = 2) {
    const [[left, zero], [right, one]] = [positionOf(surface, 0, 0), positionOf(surface, 1, 1)];
    const corners = cornersOf(surface, selector);
    expect(corners.length).to.be.at.least(2);
    for (const [across, down] of corners) {
      expect(down).to.be.closeTo(
        zero + (y - (x * (across - left)) / (right - left)) * (one - zero),
        pixels * x,
      );
    }
  }

  it('draws the valley floor through the means, and the whole of a flat bottom', async () => {
    const [houses, huber, flat] = await mount(`<loss-surface show="floor"></loss-surface>
      <loss-surface show="floor" loss="huber" huber-delta="50"></loss-surface><loss-surface preset="same-size"></loss-surface>`);
    expectAlong(houses, '.floor', 2.5, 3.5);
    expectAlong(huber, '.floor', 2.5, 3.5);
    expectAlong(flat, 'path.best', 2, 4);
  });

  it('draws each point’s trough, and highlights the one that sgd used', async () => {
    const [surface, player] = await mount(`<loss-surface id="a" show="troughs"></loss-surface>
      <descent-player for="a" optimizer="sgd" rate="0.01" step="1"></descent-player>`);
    expect(pathOf(surface, '.troughs').match(/M/g)).to.have.length(4);
    // From (0, 0), one point's step is 2 × rate × y × (x, 1).
    const [w, b] = [player.run.w[1], player.run.b[1]];
    expectAlong(surface, '.batch', w / b, b / 0.02);
    surface.show = 'troughs path';
    await surface.ready;
    const colorOf = (name) => getComputedStyle(find(surface, name)).stroke;
    expect(colorOf('.batch')).to.equal(colorOf('.troughs')).and.not.equal(colorOf('.path'));
  });

  it('points the gradient and the field the way that a step goes', async () => {
    const [surface] = await mount('<loss-surface w="1" show="gradient field"></loss-surface>');
    const angle = ([[x, y], [toX, toY]]) => Math.atan2(toY - y, toX - x);
    const step = (w, b) => [
      positionOf(surface, w, b),
      positionOf(surface, w - (15 * w + 5 * b - 20.5), b - (5 * w + 2 * b - 7)),
    ];
    expect(angle(cornersOf(surface, '.gradient'))).to.be.closeTo(angle(step(1, 0)), 0.02);
    const [[left, zero], [right, one]] = [positionOf(surface, 0, 0), positionOf(surface, 1, 1)];
    const arrow = cornersOf(surface, '.arrows').slice(-5);
    const from = [(arrow[0][0] - left) / (right - left), (arrow[0][1] - zero) / (one - zero)];
    expect(Math.cos(angle(arrow) - angle(step(...from)))).to.be.above(0.999);
  });

  it('marks a landscape’s minima, and shades each start by where it ends', async () => {
    const [surface] =
      await mount(`<loss-surface id="a" landscape="two-valleys" show="+basins"></loss-surface>
      <descent-player for="a" rate="0.05"></descent-player>`);
    const [lower, higher] = findAll(surface, 'path.best').map(centreOf);
    expectAt(lower, positionOf(surface, -1.03558, -0.51779));
    expectAt(higher, positionOf(surface, 0.96015, 0.48007));
    const plot = find(surface, '.plot').getBoundingClientRect();
    const basinOf = (w, b) =>
      findAll(surface, '.basin').findIndex((basin) =>
        basin.isPointInFill(new DOMPoint(...shifted(positionOf(surface, w, b), -plot.x, -plot.y))),
      );
    expect([basinOf(-0.2, 1.5), basinOf(-0.1, 1.5)]).to.eql([0, 1]);
    // The shading still shows how deep each is.
    Object.assign(surface, { show: 'basins' });
    await surface.ready;
    expectAt(deepestOf(surface), positionOf(surface, -1.03558, -0.51779), 4);
  });

  it('draws a dot for each step, lighter beyond the step on show', async () => {
    const [surface] = await mount(
      `<loss-surface id="a"></loss-surface><descent-player for="a" rate="0.05" step="1"></descent-player>`,
    );
    expectAt(cornersOf(surface, '.past .steps')[1], positionOf(surface, 1.025, 0.35));
    expectAt(cornersOf(surface, '.ahead .steps')[0], positionOf(surface, 1.19375, 0.40875));
    expectAt(pointOf(surface), positionOf(surface, 1.025, 0.35));
    const widthOf = (half) =>
      parseFloat(getComputedStyle(find(surface, `${half} .path`)).strokeWidth);
    expect([widthOf('.ahead'), widthOf('.past')]).to.eql([2, 3]);
  });

  it('keeps a path of 100,000 jittering steps small', async () => {
    const [surface] = await mount(
      `<loss-surface id="a"></loss-surface><descent-player for="a" optimizer="sgd" steps="100000"></descent-player>`,
    );
    expect(cornersOf(surface, '.ahead .path').length).to.be.within(100, 1500);
  });

  it('gives each player a colour, a dash and a label', async () => {
    const [surface] =
      await mount(`<loss-surface id="a"></loss-surface><descent-player for="a" label="<b>plain</b>"></descent-player>
      <descent-player for="a" optimizer="adam"></descent-player>`);
    const [first, second] = findAll(surface, '.ahead .path').map((path) => getComputedStyle(path));
    expect(first.stroke).to.not.equal(second.stroke);
    expect(first.strokeDasharray).to.not.equal(second.strokeDasharray);
    expect(labelsOf(surface)).to.include.members(['<b>plain</b>', 'adam']);
  });

  it('gives away no answer to an open task', async () => {
    const [fit, , loss] =
      await mount(`<loss-surface id="a"></loss-surface><descent-task for="a" goal="fit"></descent-task>
      <loss-surface id="b" show="+formula"></loss-surface><descent-task for="b" goal="answer" ask="loss"></descent-task>`);
    expect(find(fit, 'path.best, .legend')).to.equal(null);
    expect(find(fit, '.plot > svg').getAttribute('aria-label')).to.not.include('lowest');
    expect(find(loss, '.figure').innerHTML).to.not.include('14.25');
  });
});

import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  find,
  findAll,
  mount,
  positionOf,
  press,
  record,
  settled,
  textOf,
} from './support.js';
import {
  cornersOf,
  expectAt,
  imageOf,
  labelsOf,
  pathOf,
  pointOf,
  ticksOf,
} from './surface-support.js';

// In this order no change of view is animated.
const views = ['map', 'slice', '3d'];
const everything = '+formula +floor +chord +gradient +field +troughs +basins +views';

describe('<loss-surface> slice', () => {
  it('is the cost curve of the free parameter', async () => {
    const [slope, intercept] =
      await mount(`<loss-surface view="slice" fix="b" data="1,1 2,2 3,3" loss="half-mse" w="0.5"></loss-surface>
      <loss-surface view="slice" fix="w" w="1"></loss-surface>`);
    expectAt(pointOf(slope), positionOf(slope, 0.5, 7 / 12), 2);
    expectAt(centreOf(find(slope, 'path.best')), positionOf(slope, 1, 0), 2);
    expect(textOf(intercept, '.axes .title')).to.equal('intercept b');
    expectAt(centreOf(find(intercept, 'path.best')), positionOf(intercept, 1, 0.25), 2);
  });

  it('shifts under steady axes when b is held elsewhere', async () => {
    const [surface] = await mount('<loss-surface view="slice" fix="b" w="1"></loss-surface>');
    const ticks = ticksOf(surface);
    expectAt(centreOf(find(surface, 'path.best')), positionOf(surface, 41 / 30, 29 / 120), 2);
    surface.b = 0.5;
    await surface.ready;
    expect(ticksOf(surface)).to.eql(ticks);
    expectAt(centreOf(find(surface, 'path.best')), positionOf(surface, 1.2, 0.2), 2);
  });

  it('draws the tangent, a chord above the curve, and the steps on it', async () => {
    const [surface] =
      await mount(`<loss-surface id="a" view="slice" fix="b" w="1" show="+gradient +chord"></loss-surface>
      <descent-player for="a" rate="0.1"></descent-player>`);
    const slopeOf = ([[x, y], [toX, toY]]) => (toY - y) / (toX - x);
    expect(slopeOf(cornersOf(surface, '.tangent'))).to.be.closeTo(
      slopeOf([positionOf(surface, 1, 1.25), positionOf(surface, 2, 1.25 - 5.5)]),
      0.02,
    );
    expectAt(cornersOf(surface, '.ahead .steps')[0], positionOf(surface, 1.55, 0.49375), 2);
    const [from, to] = cornersOf(surface, '.chord');
    const under = cornersOf(surface, '.curve').filter(([x]) => (x - from[0]) * (x - to[0]) < -200);
    expect(under.length).to.be.above(20);
    for (const [x, y] of under)
      expect(y).to.be.above(from[1] + (x - from[0]) * slopeOf([from, to]));
  });

  it('moves the point along any direction, by pointer and keys', async () => {
    const [surface] = await mount(
      '<loss-surface view="slice" slice="1,-2.5" w="1" b="1"></loss-surface>',
    );
    await drag(pointOf(surface), positionOf(surface, 1.5, 0.5));
    await press('ArrowLeft');
    expect(surface.w).to.be.within(1.35, 1.495);
    expect(surface.b + 2.5 * surface.w).to.be.closeTo(3.5, 1e-9);
  });

  it('keeps a cut along the gradient still while the point is dragged', async () => {
    const [surface] = await mount(
      '<loss-surface view="slice" slice="gradient" w="1"></loss-surface>',
    );
    expect(labelsOf(surface)).to.eql(['lowest on this cut']);
    await drag(pointOf(surface), positionOf(surface, 1.6, 1));
    expect(surface.b / (surface.w - 1)).to.be.closeTo(2 / 5.5, 1e-9);
  });
});

describe('<loss-surface> in every view', () => {
  it('switches view at the reader’s wish', async () => {
    const [surface] = await mount('<loss-surface show="+views"></loss-surface>');
    const events = record('setting-change');
    for (const view of ['slice', '3d', 'map']) {
      await click(find(surface, `.view-${view}`));
      expect(find(surface, '[aria-pressed=true]')).to.equal(find(surface, `.view-${view}`));
      expect(find(surface, 'canvas').width > 0).to.equal(view !== 'slice');
    }
    expect(events.map(({ value }) => value)).to.eql(['slice', '3d', 'map']);
  });

  const losses = ['mse', 'half-mse', 'mae', 'huber'];
  const variants = [
    '',
    'scaling="center"',
    'scaling="standardize" notation="theta"',
    'fix="w"',
    'fix="b"',
  ];
  const problems = [
    ...losses.flatMap((loss) => variants.map((variant) => `loss="${loss}" ${variant}`)),
    ...variants.map((variant) => `model="logistic" preset="exam" ${variant}`),
    ...losses.map((loss) => `loss="${loss}" model="w*(1-exp(-b*x))" w="5" b="0.5"`),
    ...['two-valleys', 'rosenbrock', 'saddle', 'himmelblau', 'log(w)*b', '1/w+exp(40*b)', '3'].map(
      (landscape) => `landscape="${landscape}" w="1" b="0.5"`,
    ),
    'landscape="rosenbrock" fix="b"',
    'data="2,3"',
    'data="0,0"',
    'preset="same-size" loss="mae"',
    'data="1,0 2,0 3,1 4,1" model="logistic"',
    'data="1736125199000,1149 1736125214000,1150" loss="huber"',
  ];
  for (const problem of problems) {
    it(`draws every layer of ${problem}`, async () => {
      const [surface] = await mount(
        `<loss-surface id="a" ${problem} show="${everything}"></loss-surface>
        <descent-player for="a" steps="50" step="2"></descent-player>`,
        400,
      );
      for (const view of views) {
        surface.view = view;
        await settled();
        expect(surface.state.error, view).to.equal(undefined);
        expect(find(surface, '.figure').innerHTML, view).to.not.match(/NaN|Infinity|undefined/);
        if (view === 'slice') expect(pathOf(surface, '.curve').length).to.be.above(100);
        else
          expect(
            imageOf(surface).data.filter((value, i) => i % 4 === 3 && value).length,
            view,
          ).to.be.above(3000);
      }
    });
  }

  for (const problem of [
    'data=""',
    'w="1e200"',
    'w-range="1e-300 2e-300"',
    'b-range="-1e300 1e300"',
  ]) {
    it(`shows no broken number with ${problem}`, async () => {
      for (const view of views) {
        const [surface] = await mount(
          `<loss-surface ${problem} view="${view}" show="${everything}"></loss-surface>`,
        );
        expect(surface.state.error, view).to.equal(undefined);
        expect(find(surface, '.figure').innerHTML, view).to.not.match(/NaN|Infinity/);
      }
    });
  }

  it('drops work on old data, and ends with the exact picture of many points', async () => {
    const [surface] = await mount('<loss-surface loss="huber" show="best"></loss-surface>');
    const x = Float64Array.from({ length: 200_000 }, (_, i) => Math.sin(i) + 0.5);
    for (const slope of [5, -2]) {
      surface.data = { x, y: x.map((value, i) => slope * value + 1 + Math.cos(3 * i)) };
      await new Promise(requestAnimationFrame);
    }
    await surface.ready;
    expect(surface.state.status).to.equal('ready');
    expect(find(surface, 'progress')).to.equal(null);
    expectAt(centreOf(find(surface, 'path.best')), positionOf(surface, -2, 1), 2);
  });

  for (const view of views) {
    it(`passes axe and fits a narrow column with large text, as a ${view}`, async () => {
      await import('axe-core/axe.min.js');
      for (const page of [
        'color: #111; background: #fff',
        'color: #eee; background: #16181d; font-size: 200%',
      ]) {
        const [surface] = await mount(
          `<div style="${page}"><loss-surface view="${view}" show="${everything}"></loss-surface></div>`,
          300,
        );
        await click(find(surface, '.more'));
        await click(find(surface, '.values'));
        const { violations } = await window.axe.run(surface);
        expect(violations.map(({ id }) => id)).to.eql([]);
        const { left, right } = surface.getBoundingClientRect();
        for (const part of findAll(surface, 'text, button, input, .formula')) {
          const box = part.getBoundingClientRect();
          if (part.checkVisibility())
            expect(box.left > left - 3 && box.right < right + 3, part.outerHTML).to.equal(true);
        }
        expect(find(surface, '.plot > svg').getAttribute('aria-label')).to.match(
          /lowest point is at w = 1\.2, b = 0\.5, L = 0\.2\./,
        );
      }
    });
  }
});

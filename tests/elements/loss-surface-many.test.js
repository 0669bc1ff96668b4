import { expect } from 'chai';
import {
  centreOf,
  click,
  drag,
  find,
  findAll,
  frame,
  mount,
  positionOf,
  press,
  pull,
  record,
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
  pointOf,
  shifted,
} from './surface-support.js';

// y = 2x₁ − x₂ + 3 exactly. The features are uncorrelated, each with mean 1 and variance 1, so
// L = (w₁ − 2)² + (w₂ + 1)² + (w₁ + w₂ + b − 4)².
const plane = 'data="0,0,3 2,0,7 0,2,1 2,2,5"';
const ranges = 'w-range="-3 4" b-range="-3 3"';
const crossOf = (surface) => centreOf(find(surface, 'path.best'));
const titlesOf = (surface) => findAll(surface, '.axes .title').map((title) => title.textContent);
const at = (surface, x, y) => {
  const { left, top } = surface.toPixel(x, y);
  const corner = surface.getBoundingClientRect();
  return [corner.x + left, corner.y + top];
};

describe('<loss-surface> over two of many parameters', () => {
  it('marks the bottom of the cut, and the best fit as lying off it', async () => {
    const [surface] = await mount(`<loss-surface ${plane} ${ranges} levels="0"></loss-surface>`);
    expectAt(crossOf(surface), positionOf(surface, 3, 0));
    expectAt(deepestOf(surface), positionOf(surface, 3, 0), 3);
    expectAt(centreOf(find(surface, '.best-off')), positionOf(surface, 2, -1));
    expect(labelsOf(surface)).to.have.members(['lowest on this plane', 'best (off plane)']);
    expect(textOf(surface, '.note')).to.equal('A cut through the point on show, at b = 0.');
    surface.b = 3;
    await surface.ready;
    expect(labelsOf(surface)).to.eql(['best']);
    expectAt(crossOf(surface), positionOf(surface, 2, -1));
  });

  it('moves only the two on its axes, by pointer and keys, and paints nothing for that', async () => {
    const [surface] = await mount(
      `<loss-surface ${plane} ${ranges} axes="b w2" parameters="w1:0.3"></loss-surface>`,
    );
    const paints = countPaints(surface);
    await drag(pointOf(surface), positionOf(surface, 2, 1));
    await press('ArrowUp');
    const { w1, w2, b } = surface.state.parameters;
    expect(w1).to.equal(0.3);
    expect([b, w2].map((value) => +value.toFixed(1))).to.eql([2, 1.1]);
    expect([paints.count, ...titlesOf(surface)]).to.eql([0, 'intercept b', 'weight w₂']);
  });

  it('puts the others at their best, in the picture and in a line that is picked', async () => {
    const [surface] = await mount(
      `<loss-surface ${plane} ${ranges} others="best" levels="0"></loss-surface>`,
    );
    expectAt(deepestOf(surface), positionOf(surface, 2, -1), 3);
    expect(textOf(surface, '.note')).to.include('least loss over b');
    expect(textOf(surface, '.reading')).to.equal('w₁ = 0, w₂ = 0, L = 21 (plot: 5)');
    await click(positionOf(surface, -1, 1));
    const { w1, w2, b } = surface.state.parameters;
    expect(w1 + w2 + b).to.be.closeTo(4, 1e-6);
  });

  it('lets the reader pick the axes, and names one that the model lacks', async () => {
    const [surface] = await mount(`<loss-surface ${plane} show="+axes"></loss-surface>`);
    const events = record('setting-change');
    findAll(surface, 'select')[1].focus();
    await press('ArrowUp');
    expect(titlesOf(surface)).to.eql(['weight w₂', 'weight w₁']);
    expect(events.map(({ name, value }) => [name, value])).to.eql([['axes', 'w2 w1']]);
    surface.axes = 'w1 w7';
    await surface.ready;
    expect(textOf(surface, '.failure')).to.include('“w7”').and.include('w1, w2, b');
  });

  it('finds the plane that a run lies in', async () => {
    // From here the errors in w₁ and w₂ stay equal, so the run is flat.
    const [surface, player] =
      await mount(`<loss-surface id="a" ${plane} axes="path" parameters="w1:3 w2:0 b:-4"></loss-surface>
      <descent-player for="a" rate="0.05" steps="40"></descent-player>`);
    const [first, second] = textOf(surface, '.note')
      .match(/[\d.]+(?=%)/g)
      .map(Number);
    expect(first + second).to.be.closeTo(100, 0.11);
    const { w1, w2, b } = player.run.parameters;
    const [x, y] = textOf(surface, '.reading')
      .replaceAll('−', '-')
      .match(/-?[\d.]+/g)
      .map(Number);
    expect(Math.hypot(x, y)).to.be.closeTo(
      Math.hypot(...[w1, w2, b].map((one) => one[40] - one[0])),
      0.02,
    );
    await drag(pointOf(surface), shifted(pointOf(surface), 40, -20));
    expect(surface.state.parameters.w1 - surface.state.parameters.w2).to.be.closeTo(3, 1e-6);
  });

  for (const [penalty, lambda, best, norm] of [
    ['l2', 1, [1, -0.5], Math.hypot],
    ['l1', 2.5, [0.75, 0], (x, y) => Math.abs(x) + Math.abs(y)],
  ]) {
    it(`draws the ${penalty} region and the contour that touches it, and the path to 0`, async () => {
      const [surface] =
        await mount(`<loss-surface ${plane} others="best" penalty="${penalty}" lambda="${lambda}"
        show="+constraint +penalty-path"></loss-surface>`);
      const corner = surface.getBoundingClientRect();
      const valuesOf = (selector) =>
        cornersOf(surface, selector).map(([x, y]) =>
          Object.values(surface.fromPixel(x - corner.x, y - corner.y)),
        );
      expectAt(crossOf(surface), at(surface, ...best));
      const [region, contour, path] = ['.constraint', '.touching', '.penalty-path'].map(valuesOf);
      expect(Math.min(region.length, contour.length, path.length)).to.be.above(3);
      for (const [x, y] of region) expect(norm(x, y)).to.be.closeTo(norm(...best), 0.01);
      for (const [x, y] of contour)
        expect(Math.hypot(x - 2, y + 1)).to.be.closeTo(Math.hypot(best[0] - 2, best[1] + 1), 0.01);
      for (const [x, y] of path)
        expect(y).to.be.closeTo(penalty === 'l2' ? -x / 2 : Math.min(1 - x, 0), 0.01);
      expect([path[0][0], path.at(-1)[0]].map(Math.round).map(Math.abs)).to.eql([2, 0]);
    });
  }

  it('shows a lone parameter as a curve', async () => {
    const [surface] = await mount('<loss-surface model="polynomial" degree="0"></loss-surface>');
    expectAt(crossOf(surface), positionOf(surface, 3.5, 2), 2);
    expect(textOf(surface, '.reading')).to.equal('b = 0, L = 14.25');
  });

  it('writes the loss out with its features and penalty', async () => {
    const surfaces =
      await mount(`<loss-surface ${plane} loss="rss" penalty="l1" show="formula"></loss-surface>
      <loss-surface penalty="l2" lambda="2" loss="rss" show="formula"></loss-surface>`);
    expect(surfaces.map((surface) => textOf(surface, '.formula'))).to.eql([
      'L = Σ (w₁x₁ + w₂x₂ + b − y)² + λ(|w₁| + |w₂|), λ = 1',
      'L = 30w² + 20wb + 4b² − 82w − 28b + 57 + λw², λ = 2',
    ]);
  });

  it('follows a dragged point under a penalized polynomial', async () => {
    const [line, surface] =
      await mount(`<fit-line id="a" model="polynomial" degree="9" penalty="l2" lambda="0.1"
      scaling="standardize" editable></fit-line><loss-surface for="a"></loss-surface>`);
    const [paints, before] = [countPaints(surface), pathOf(surface, 'path.best')];
    await pull(positionOf(line, 4, 5.5), positionOf(line, 4, 4.6));
    expect(paints.count).to.be.above(0);
    expect(pathOf(surface, 'path.best')).to.not.equal(before);
    await release();
  });

  const everything =
    '+formula +floor +chord +gradient +field +troughs +basins +views +axes +constraint +penalty-path';
  for (const problem of [
    `${plane} fix="w1 b" slice="gradient"`,
    `${plane} loss="mae" others="best" penalty="l1" lambda="0.1"`,
    `${plane} axes="path" penalty="l2" notation="theta" scaling="standardize"`,
    'data="1,2,1 2,4,3 3,6,4" slice="w2:1 b:2"',
    'data="1,1.5 2,3.5 3,4.4 4,5.1" model="a*exp(-k*x)+c" parameters="a:-5 k:0.3 c:6" axes="k c"',
    'model="polynomial" degree="0" penalty="l1" axes="path"',
  ]) {
    it(`draws every layer of ${problem}`, async () => {
      for (const view of ['map', '3d', 'slice']) {
        const [surface] = await mount(
          `<loss-surface id="a" ${problem} view="${view}" show="${everything}"></loss-surface>
          <descent-player for="a" steps="20" step="2" show=""></descent-player>`,
          400,
        );
        expect(surface.state.error, view).to.equal(undefined);
        expect(find(surface, '.figure').innerHTML, view).to.not.match(/NaN|Infinity|undefined/);
      }
    });
  }
});

describe('<loss-surface> look', () => {
  const colorAt = (surface, [x, y]) => {
    const canvas = find(surface, 'canvas');
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    return [
      ...canvas.getContext('2d').getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data,
    ];
  };

  it('shades with a named map or a list of colours, and refuses anything else', async () => {
    const [surface] = await mount('<loss-surface colormap="viridis" show=""></loss-surface>');
    const [red, green, blue] = colorAt(surface, at(surface, 1.2, 0.5));
    expect(Math.hypot(red - 68, green - 1, blue - 84)).to.be.below(45);
    surface.colormap = 'rgb(255, 0, 0) red white';
    await surface.ready;
    expect(colorAt(surface, at(surface, 1.2, 0.5))).to.eql([255, 0, 0, 255]);
    surface.colormap = 'red sunset';
    await surface.ready;
    expect(textOf(surface, '.failure')).to.include('colormap="red sunset"');
  });

  it('rises from the map into a bowl that shows the whole path', async () => {
    const [surface] = await mount(
      '<loss-surface id="a"></loss-surface><descent-player for="a" rate="0.1"></descent-player>',
    );
    const paints = countPaints(surface);
    surface.view = '3d';
    await settled();
    expect(paints.count).to.be.above(2);
    expect(pathOf(surface, '.ahead .path').match(/M/g)).to.have.length(1);
    const rim = find(surface, '.rim').getBoundingClientRect();
    expect(rim.width).to.be.above(0.7 * surface.offsetWidth);
    expectAt(pointOf(surface), at(surface, 0, 0));
    const { left, top } = surface.toPixel(0.3, 0.2);
    const { x, y } = surface.fromPixel(left, top);
    expect(Math.hypot(x - 0.3, y - 0.2)).to.be.below(0.03);
  });

  it('takes its camera from the page, and tells it when the reader has turned', async () => {
    const [surface] = await mount('<loss-surface view="3d" camera="10 40"></loss-surface>');
    const events = record('setting-change');
    const from = shifted(centreOf(find(surface, '.plot')), 200, 100);
    await drag(from, shifted(from, 40));
    expect(events.map(({ name, value }) => [name, value])).to.eql([['camera', [28, 40]]]);
    surface.camera = '0 60';
    expect(surface.camera).to.eql([0, 60]);
  });

  it('leaves the point out on request, and takes no click', async () => {
    const [surface] = await mount('<loss-surface no-point></loss-surface>');
    await click(positionOf(surface, 1, 1));
    expect([find(surface, '.handle, path.head'), textOf(surface, '.reading'), surface.w]).to.eql([
      null,
      '',
      0,
    ]);
  });

  it('is shaded in full once a step reveals it', async () => {
    const [, surface] = await mount(`<descent-figure><fit-line w="1" b="0"></fit-line>
      <loss-surface id="s" show="contours" hidden></loss-surface>
      <descent-step>a</descent-step><descent-step set="s.hidden: false">b</descent-step></descent-figure>`);
    surface.parentElement.step = 1;
    while (!find(surface, 'canvas')?.width) await frame();
    await settled();
    expect(new Set(imageOf(surface).data).size).to.be.above(80);
  });

  it('exports its contours as paths', async () => {
    const [surface] = await mount('<loss-surface show="contours"></loss-surface>');
    const count = async () =>
      (await (await surface.exportImage({ type: 'svg' })).text()).match(/<path/g).length;
    const withContours = await count();
    surface.show = '';
    expect(withContours - (await count())).to.be.above(10);
  });
});

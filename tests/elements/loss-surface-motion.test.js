import { expect } from 'chai';
import { countPaints, cornersOf, expectAt, pictureOf } from './surface-support.js';
import { find, frame, mount } from './support.js';

async function story(attributes, set) {
  const [line] = await mount(`<descent-figure>
    <fit-line loss="huber"></fit-line><loss-surface id="s" ${attributes}></loss-surface>
    <descent-step>Before</descent-step><descent-step set="${set}">After</descent-step>
  </descent-figure>`);
  const figure = line.parentElement;
  await figure.ready;
  return [figure, ...figure.children];
}

describe('a surface in motion', () => {
  it('is coarse while it rises, and then comes to the sharp picture by itself', async () => {
    const [figure, , surface] = await story('camera="80 40"', 's.view: 3d');
    const isSharp = ({ width, clientWidth }) => width >= 1.5 * clientWidth;
    const paints = countPaints(surface);
    figure.step = 1;
    while (!isSharp(find(surface, 'canvas'))) await frame();
    expect(paints.count).to.be.above(1);
    await surface.ready;
    const reached = pictureOf(surface);
    for (const camera of ['0 30', '80 40']) await Object.assign(surface, { camera }).ready;
    expect(pictureOf(surface) === reached).to.equal(true);
  });

  it('is sharp as soon as it is ready', async () => {
    const [figure, , surface] = await story('', 's.view: 3d');
    await Object.assign(figure, { step: 1 }).ready;
    const canvas = find(surface, 'canvas');
    expect(canvas.width).to.be.at.least(1.5 * canvas.clientWidth);
  });

  it('keeps its picture while only the line glides', async () => {
    const [figure, line, surface] = await story('w-range="-1 3" b-range="-2 3"', 'b: 1');
    const paints = countPaints(surface);
    await Object.assign(figure, { step: 1 }).ready;
    expect([line.b, paints.count]).to.eql([1, 0]);
  });

  it('draws the edge of a near wall that the domain cuts, down to the solid surface', async () => {
    const [surface] = await mount(
      '<loss-surface view="3d" camera="30 30" w-range="0 2.4" b-range="-2 3"></loss-surface>',
    );
    const host = surface.getBoundingClientRect();
    const rim = cornersOf(surface, '.rim');
    for (const [w, b] of [
      [0, 0],
      [0.6, -2],
    ]) {
      const { left, top } = surface.toPixel(w, b);
      const gaps = rim.map(([x, y]) => Math.hypot(x - host.x - left, y - host.y - top));
      expect(Math.min(...gaps)).to.be.below(6);
    }
  });

  it('ends the outline of the floor where it goes behind the surface', async () => {
    const [surface] = await mount(
      '<loss-surface view="3d" scaling="standardize" camera="30 30" show="contours"></loss-surface>',
    );
    const canvas = find(surface, 'canvas');
    const box = canvas.getBoundingClientRect();
    const isCovered = (x, y) => {
      const [column, row] = [x - box.x, y - box.y].map((at) => (at * canvas.width) / box.width);
      return canvas.getContext('2d').getImageData(column, row, 1, 1).data[3] === 255;
    };
    const ends = cornersOf(surface, '.ground');
    let cuts = 0;
    for (let end = 0; end < ends.length; end++) {
      const [[x, y], [fromX, fromY]] = [ends[end], ends[end ^ 1]];
      const step = 4 / Math.hypot(x - fromX, y - fromY);
      const past = (way) => isCovered(x + way * step * (x - fromX), y + way * step * (y - fromY));
      expect(past(-1)).to.equal(false);
      if (past(1)) cuts++;
      // Otherwise it is a corner, where the next edge starts.
      else expectAt(ends[end], ends.at((end + (end % 2 ? 1 : -1)) % ends.length));
    }
    expect(cuts).to.equal(2);
  });
});

import { expect } from 'chai';
import { centreOf, find, findAll } from './support.js';

export const ticksOf = (surface, axis = '') =>
  findAll(surface, axis ? `.${axis}-ticks text` : '.axes g text').map((tick) =>
    Number(tick.textContent.replace('−', '-').replaceAll(',', '')),
  );

export const labelsOf = (surface) =>
  findAll(surface, 'text.label:not(.caption *)').map((label) => label.textContent);
export const pointOf = (surface, name = 'point') =>
  centreOf(find(surface, `.handle.${name} .halo`));
export const pathOf = (surface, selector) => find(surface, selector).getAttribute('d');
export const shifted = ([x, y], right, down = 0) => [x + right, y + down];

/** The page positions of a path's corners or dots. */
export function cornersOf(surface, selector) {
  const plot = find(surface, '.plot').getBoundingClientRect();
  return [...pathOf(surface, selector).matchAll(/[ML](\S+) ([-\d.]+)/g)].map(([, x, y]) => [
    plot.x + +x,
    plot.y + +y,
  ]);
}

export function expectAt([x, y], [wantedX, wantedY], pixels = 1.5) {
  expect(
    Math.hypot(x - wantedX, y - wantedY),
    `${[x, y]} against ${[wantedX, wantedY]}`,
  ).to.be.below(pixels);
}

export function imageOf(surface) {
  const canvas = find(surface, 'canvas');
  return canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
}

export const pictureOf = (surface) => find(surface, 'canvas').toDataURL();

/** The page position of the middle of the darkest pixels. */
export function deepestOf(surface) {
  const { data, width, height } = imageOf(surface);
  const box = find(surface, 'canvas').getBoundingClientRect();
  const reds = data.filter((_, index) => index % 4 === 0);
  const least = reds.reduce((a, b) => Math.min(a, b));
  const cells = [...reds.keys()].filter((cell) => reds[cell] <= least + 4);
  const mean = (of) => cells.reduce((sum, cell) => sum + of(cell) + 0.5, 0) / cells.length;
  return [
    box.x + (mean((cell) => cell % width) * box.width) / width,
    box.y + (mean((cell) => Math.floor(cell / width)) * box.height) / height,
  ];
}

const painted = new WeakMap();
const { putImageData } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.putImageData = function (...image) {
  const paints = painted.get(this.canvas.getRootNode());
  if (paints) paints.count++;
  putImageData.apply(this, image);
};

/** How many times the surface is painted from now on. */
export function countPaints({ shadowRoot }) {
  return painted.set(shadowRoot, { count: 0 }).get(shadowRoot);
}

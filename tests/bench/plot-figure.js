// Observable Plot's side of the load race, bundled with only the parts of Plot that it uses.
import { contour, plot } from '@observablehq/plot';

const houses = [
  [1, 1.5],
  [2, 3.5],
  [3, 3.5],
  [4, 5.5],
];
const loss = (w, b) =>
  houses.reduce((sum, [x, y]) => sum + (w * x + b - y) ** 2, 0) / houses.length;
const grid = { x1: -0.5, x2: 3, y1: -3, y2: 4, width: 256, height: 256 };
const marks = [contour({ ...grid, fill: loss, stroke: 'currentColor', thresholds: 16 })];

document.body.append(plot({ width: 600, height: 450, marks }));
window.drawn = Promise.resolve(() => loss(0, 0));

// Sweeps and descents as the textbook has them: a pass over the points for each cell or step.
// Like the engine's jobs they pause now and then, so that a page can stay responsive.
import type { Grid, Job, Line, Run } from '../../components/engine/index.js';
import type { Points } from '../../components/index.js';
import type { Loops } from './loops.js';

const pointsBetweenPauses = 1e6;

export function* sweep(loss: Loops['loss'], points: Points, grid: Grid): Job<Float64Array> {
  const cells = new Float64Array(grid.width * grid.height);
  const atOnce = Math.ceil(pointsBetweenPauses / points.x.length);
  for (let from = 0; from < cells.length; from += atOnce) {
    if (from) yield from / cells.length;
    fill(cells, from, Math.min(from + atOnce, cells.length), loss, points, grid);
  }
  return cells;
}

/** Apart from the generator, since not every browser optimizes a loop inside one. */
function fill(
  cells: Float64Array,
  from: number,
  to: number,
  loss: Loops['loss'],
  { x, y }: Points,
  { w, b, width, height }: Grid,
): void {
  const across = (w[1] - w[0]) / (width - 1 || 1);
  const up = (b[1] - b[0]) / (height - 1 || 1);
  let column = from % width;
  let row = (from - column) / width;
  for (let cell = from; cell < to; cell++) {
    cells[cell] = loss(x, y, w[0] + column * across, b[0] + row * up) / x.length;
    if (++column < width) continue;
    column = 0;
    row++;
  }
}

type Path = Pick<Run, 'w' | 'b' | 'loss'>;

export function* descend(
  measure: Loops['measure'],
  points: Points,
  { w, b, rate, steps }: Line & { rate: number; steps: number },
): Job<Path> {
  const row = () => new Float64Array(steps + 1);
  const path = { w: row(), b: row(), loss: row() };
  path.w[0] = w;
  path.b[0] = b;
  const atOnce = Math.ceil(pointsBetweenPauses / points.x.length);
  for (let from = 0; from <= steps; from += atOnce) {
    if (from) yield from / steps;
    walk(path, from, Math.min(from + atOnce, steps + 1), measure, points, rate);
  }
  return path;
}

function walk(
  { w, b, loss }: Path,
  from: number,
  to: number,
  measure: Loops['measure'],
  { x, y }: Points,
  rate: number,
): void {
  for (let step = from; step < to; step++) {
    const sums = measure(x, y, w[step], b[step]);
    loss[step] = sums[0] / x.length;
    if (step + 1 === w.length) return;
    w[step + 1] = w[step] - (rate * sums[1]) / x.length;
    b[step + 1] = b[step] - (rate * sums[2]) / x.length;
  }
}

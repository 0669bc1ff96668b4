// Sweeps and descents as the textbook has them: a pass over the points for each cell or step.
// Like the engine's jobs they pause now and then, so that a page can stay responsive.
import type { Grid, Job, Line, Range, Run } from '../../components/engine/index.js';
import type { Points } from '../../components/index.js';
import type { Loops } from './loops.js';

/** A few milliseconds' work, so that pausing adds nothing to the time. */
const pointsBetweenPauses = 1e6;

const evenSteps = ([lo, hi]: Range, count: number) =>
  new Float64Array(count).map((_, step) => lo + step * ((hi - lo) / (count - 1 || 1)));

export function* sweep(loss: Loops['loss'], { x, y }: Points, grid: Grid): Job<Float64Array> {
  const { width, height } = grid;
  const [ws, bs] = [evenSteps(grid.w, width), evenSteps(grid.b, height)];
  const cells = new Float64Array(width * height);
  const atOnce = Math.ceil(pointsBetweenPauses / x.length);
  for (let row = 0, visited = 0; row < height; row++) {
    for (let from = 0; from < width; from += atOnce) {
      const to = Math.min(from + atOnce, width);
      fill(cells, row * width, from, to, loss, x, y, ws, bs[row]);
      if ((visited += (to - from) * x.length) < pointsBetweenPauses) continue;
      visited = 0;
      yield row / height;
    }
  }
  return cells;
}

/** Apart from the generator, since not every browser optimizes a loop inside one. */
function fill(
  cells: Float64Array,
  start: number,
  from: number,
  to: number,
  loss: Loops['loss'],
  x: Float64Array,
  y: Float64Array,
  ws: Float64Array,
  b: number,
): void {
  for (let i = from; i < to; i++) cells[start + i] = loss(x, y, ws[i], b) / x.length;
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

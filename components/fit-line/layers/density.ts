import { span } from '../../plot/plane.js';
import type { Rgba } from '../../plot/theme.js';
import type { Chart } from '../charts/chart.js';
import { setsOf } from '../charts/columns.js';
import type { View } from '../view.js';

/** CSS pixels along the side of a cell: about the size of a small dot. */
const cellSize = 2;
/** A plot wider than any screen gets larger cells, which bounds its memory. */
const mostCells = 2000;

/** Counts points into cells, from the top row down. Alone in a function, the loop is compiled sooner. */
function tally(
  counts: Int32Array,
  width: number,
  { plane }: Chart,
  { x, y }: ReturnType<Chart['locate']>,
): void {
  const height = counts.length / width;
  const left = plane.x[0],
    top = plane.y[1];
  // A hair under the exact scale, so that a point on the far edge is in the last cell.
  const perX = (width - 1e-9) / span(plane.x),
    perY = (height - 1e-9) / span(plane.y);
  for (let i = 0; i < x.length; i++) {
    const column = (x[i] - left) * perX;
    const row = (top - y[i]) * perY;
    if (column >= 0 && column < width && row >= 0 && row < height)
      counts[(row | 0) * width + (column | 0)]++;
  }
}

/** The points as a cloud whose opacity grows with the log of the count, so lone ones still show. */
export function densityImage(view: View, chart: Chart, [r, g, b]: Rgba): ImageData {
  const [width, height] = [chart.plane.width, chart.plane.height].map((pixels) =>
    Math.min(Math.ceil(pixels / cellSize), mostCells),
  );
  const counts = new Int32Array(width * height);
  for (const points of setsOf(view.snapshot))
    tally(counts, width, chart, chart.locate(view, points));
  const most = Math.log(counts.reduce((a, count) => Math.max(a, count), 2));
  const image = new ImageData(width, height);
  const { data } = image;
  counts.forEach((count, cell) => {
    if (!count) return;
    data[4 * cell] = r;
    data[4 * cell + 1] = g;
    data[4 * cell + 2] = b;
    data[4 * cell + 3] = 80 + (160 * Math.log(count)) / most;
  });
  return image;
}

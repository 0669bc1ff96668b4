import type { Problem } from '../engine/types.js';
import type { Plane } from '../plot/plane.js';
import type { Rgba } from '../plot/theme.js';

/** CSS pixels along the side of a cell: about the size of a small dot. */
const cellSize = 2;
/** A plot wider than any screen gets larger cells, which bounds its memory. */
const mostCells = 2000;

/** The points as a cloud whose opacity grows with the log of the count, so lone ones still show. */
export function densityImage(problem: Problem, plane: Plane, [r, g, b]: Rgba): ImageData {
  const [width, height] = [plane.width, plane.height].map((pixels) =>
    Math.min(Math.ceil(pixels / cellSize), mostCells),
  );
  const counts = problem.density({ x: plane.x, y: plane.y, width, height });
  const most = Math.log(counts.reduce((a, count) => Math.max(a, count), 2));
  const image = new ImageData(width, height);
  const { data } = image;
  counts.forEach((count, cell) => {
    if (!count) return;
    const at = 4 * ((height - 1 - Math.floor(cell / width)) * width + (cell % width));
    data[at] = r;
    data[at + 1] = g;
    data[at + 2] = b;
    data[at + 3] = 80 + (160 * Math.log(count)) / most;
  });
  return image;
}

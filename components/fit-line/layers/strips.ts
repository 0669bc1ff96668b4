import { stroke } from '../../plot/paths.js';
import { clamp, type Plane } from '../../plot/plane.js';

/** About this many marks share a path. With fewer, the paths themselves would cost more than they save. */
const marksInStrip = 64;

/** The numbers that place a mark, of which the first is its x in pixels. */
type Mark = readonly [x: number, ...rest: number[]];

/** Many marks, as one path for each upright strip of the plot. A browser paints a whole path to repair any part of it. */
export function inStrips<One extends Mark>(
  name: string,
  plane: Plane,
  marks: readonly One[],
  write: (marks: One[]) => string,
): unknown {
  const count = Math.ceil(marks.length / marksInStrip) || 1;
  const strips = Array.from({ length: count }, (): One[] => []);
  for (const mark of marks) {
    const place = Math.floor(((mark[0] - plane.box.left) / plane.width) * count);
    strips[clamp(place, 0, count - 1)].push(mark);
  }
  return strips.map((own) => stroke(name, write(own)));
}

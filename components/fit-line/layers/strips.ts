import { guard } from 'lit/directives/guard.js';
import { stroke } from '../../plot/paths.js';
import { clamp, type Plane } from '../../plot/plane.js';

/** About this many marks share a path. With fewer, the paths themselves would cost more than they save. */
const marksInStrip = 64;

/** The numbers that place a mark, of which the first is its x in pixels. */
type Mark = readonly [x: number, ...rest: number[]];

/**
 * Many marks, as one path for each upright strip of the plot. A browser parses and paints a whole
 * path for any change in it, so this way a dragged point costs only its own strip.
 * `inputs` is whatever else `write` depends on.
 */
export function inStrips<One extends Mark>(
  name: string,
  plane: Plane,
  marks: readonly One[],
  write: (marks: One[]) => string,
  ...inputs: unknown[]
): unknown {
  const count = Math.ceil(marks.length / marksInStrip) || 1;
  const strips = Array.from({ length: count }, () => ({
    own: [] as One[],
    all: [plane, ...inputs],
  }));
  for (const mark of marks) {
    const place = Math.floor(((mark[0] - plane.box.left) / plane.width) * count);
    const { own, all } = strips[clamp(place, 0, count - 1)];
    own.push(mark);
    for (let i = 0; i < mark.length; i++) all.push(mark[i]);
  }
  return strips.map(({ own, all }) => guard(all, () => stroke(name, write(own))));
}

import { F32s } from '../arrays';
import {
  add,
  anyLess,
  atLeast,
  atMost,
  countFrom,
  div,
  ifLess,
  least,
  lookUp,
  magnitude,
  mul,
  mulAdd,
  Quad,
  QUAD,
  read,
  splat,
  sub,
  whole,
  write,
} from './quads';
import { BLANK, MESH } from './sizes';

// @inline
function mix(from: Quad, to: Quad, share: Quad): Quad {
  return mulAdd(sub(to, from), share, from);
}

/** From the ground's −½…½ to a place in the mesh. */
// @inline
function inMesh(ground: Quad): Quad {
  return atMost(
    atLeast(splat(0), mulAdd(ground, splat(MESH - 1), splat(0.5 * (MESH - 1)))),
    splat(MESH - 1.001),
  );
}

/**
 * Draws a mesh of heights into `seen`, which starts out blank. The view is parallel and from
 * above, so of two points behind one pixel the higher is the nearer: `seen` is its own depth buffer.
 *
 * The ground is turned by an angle of that sine and cosine, neither of them 0, about its centre at
 * pixel (x, y). Its side is `across` pixels wide or `deep` high, and a height of 1 is `tall`.
 * Each column's section is drawn in straight pieces, `step` of the side long.
 * A piece that falls `mostFall` rows or more as it goes away shows its underside, and is left out.
 */
export function raise(
  mesh: F32s,
  seen: F32s,
  width: i32,
  height: i32,
  sine: f64,
  cosine: f64,
  x: f64,
  y: f64,
  across: f64,
  deep: f64,
  tall: f64,
  step: f64,
  mostFall: f64,
): void {
  const sin = splat(sine),
    cos = splat(cosine),
    never = splat(Infinity),
    blank = splat(BLANK);
  for (let column = 0; column + QUAD <= width; column += QUAD) {
    // A column of pixels looks along one line on the ground: find where that enters and leaves it.
    const side = div(countFrom(column - x), splat(across));
    const startX = mul(side, cos),
      startY = mul(side, splat(-sine));
    const midX = div(startX, splat(-sine)),
      midY = div(startY, splat(-cosine));
    const halfX = magnitude(div(splat(0.5), sin)),
      halfY = magnitude(div(splat(0.5), cos));
    const near = atLeast(sub(midX, halfX), sub(midY, halfY)),
      far = atMost(atMost(add(midX, halfX), add(midY, halfY)), splat(1));
    if (!anyLess(near, far)) continue;
    const ceiling = ifLess(near, far, splat(1.001), blank);

    let lastRow = blank,
      lastHeight = splat(NaN);
    // Every column bends at the same depths, or the light would show stripes between them.
    const first = i32(floor(least(ifLess(near, far, near, never)) / step));
    for (let piece = first; anyLess(splat((piece - 1) * step), far); piece++) {
      const depth = atMost(atLeast(splat(piece * step), near), far);
      const u = inMesh(mulAdd(depth, sin, startX)),
        v = inMesh(mulAdd(depth, cos, startY));
      const cell = mulAdd(whole(v), splat(MESH), whole(u)),
        share = sub(u, whole(u));
      const level = mix(
        mix(lookUp(mesh, cell), lookUp(mesh, cell, 1), share),
        mix(lookUp(mesh, cell, MESH), lookUp(mesh, cell, MESH + 1), share),
        sub(v, whole(v)),
      );
      // An undefined height has a row all the same, but wins no pixel.
      const row = sub(
        splat(y),
        mulAdd(depth, splat(deep), mul(atLeast(splat(0), level), splat(tall))),
      );
      const highest = ifLess(sub(row, lastRow), splat(mostFall), ceiling, blank);
      // Most of a steep wall is above the rim, where there is nothing to draw.
      const lowest = atMost(lastHeight, level);
      if (anyLess(lowest, highest)) {
        const top = ifLess(lowest, highest, atMost(row, lastRow), never),
          bottom = ifLess(lowest, highest, add(atLeast(row, lastRow), splat(1e-3)), blank);
        const rate = div(sub(level, lastHeight), sub(row, lastRow));
        let line = max(i32(least(top)) + 1, 0);
        for (let here = splat(line); line < height && anyLess(here, bottom); line++) {
          const at = line * width + column;
          const found = mulAdd(sub(here, row), rate, level);
          const within = ifLess(top, here, ifLess(here, bottom, highest, blank), blank);
          write(seen, at, atLeast(read(seen, at), ifLess(found, within, found, blank)));
          here = add(here, splat(1));
        }
      }
      lastRow = row;
      lastHeight = level;
    }
  }
}

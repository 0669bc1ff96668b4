// What the eye sees of a surface in 3-D. A wall that turns its outside to the eye is like glass: it hides nothing.
import { between, type Box, type Pixel } from '../../plot/plane.js';

/** The ground's side: about its size on screen, so that the layers' pixel sizes suit it. */
export const ground = 300;
export const half = ground / 2;
export const groundBox: Box = { left: -half, right: half, top: -half, bottom: half };
/** Pixels of ground between samples of a ray or a path: finer than any hill of the mesh. */
export const rayStep = 3;
/** The surface ends at a height of 1, and what lies on its rim may be a rounding over. */
const rim = 1.01;

export type HeightAt = (position: Pixel) => number;

/** `climb` is how much a line of sight rises, in the surface's heights, for each pixel of ground towards the eye. */
export function sightLines(heightAt: HeightAt, turn: number, climb: number) {
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  const toEye = ([x, y]: Pixel, gone: number): Pixel => [x - gone * sin, y + gone * cos];

  /** The last place where the line from a point to the eye passes through the surface's upper side, or its `under` side. */
  function crossing(from: Pixel, up: number, skip: number, under = false): Pixel | undefined {
    let found: Pixel | undefined;
    let before = NaN;
    for (let gone = skip; up + (gone - rayStep) * climb < 1; gone += rayStep) {
      const at = toEye(from, gone);
      const beyond = Math.max(Math.abs(at[0]), Math.abs(at[1])) > half;
      if (beyond && skip) break;
      const gap = beyond ? NaN : up + gone * climb - heightAt(at);
      if (gap * before <= 0 && gap < before === under)
        found = between(at, toEye(at, -rayStep), gap / (gap - before) || 0);
      before = gap;
    }
    return found;
  }

  return {
    crossing,
    isSeen: (position: Pixel, up: number): boolean => up < rim && !crossing(position, up, rayStep),
    /** Whether the surface rises towards the eye more steeply than the line of sight does. */
    isGlass: (position: Pixel): boolean =>
      heightAt(toEye(position, 1)) - heightAt(toEye(position, -1)) > 2 * climb,
  };
}

// What the eye sees of a surface in 3-D. A wall that turns its outside to the eye is like glass: it hides nothing.
import type { Box, Pixel } from '../../plot/plane.js';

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
  const toEye = (at: Pixel, gone: number): Pixel => [at[0] - gone * sin, at[1] + gone * cos];
  // A frame takes thousands of steps along rays, which all use this one pair.
  const at: [number, number] = [0.5, 0.5];

  /**
   * The last place where the line from a point to the eye passes through the surface's upper side, or
   * its `under` side. From a point that is `onSurface`, the first will do.
   */
  function crossing(from: Pixel, up: number, onSurface = false, under = false): Pixel | undefined {
    let found: Pixel | undefined;
    let before = NaN;
    for (let gone = onSurface ? rayStep : 0; up + (gone - rayStep) * climb < 1; gone += rayStep) {
      at[0] = from[0] - gone * sin;
      at[1] = from[1] + gone * cos;
      const beyond = Math.abs(at[0]) > half || Math.abs(at[1]) > half;
      if (onSurface && (beyond || found)) break;
      const gap = beyond ? NaN : up + gone * climb - heightAt(at);
      if (gap * before <= 0 && gap < before === under)
        found = toEye(from, gone - rayStep * (gap / (gap - before) || 0));
      before = gap;
    }
    return found;
  }

  return {
    crossing,
    isSeen: (position: Pixel, up: number): boolean => up < rim && !crossing(position, up, true),
    /** Whether the surface rises towards the eye more steeply than the line of sight does. */
    isGlass: (position: Pixel): boolean =>
      heightAt(toEye(position, 1)) - heightAt(toEye(position, -1)) > 2 * climb,
  };
}

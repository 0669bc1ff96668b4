// Where a 3-D view is seen from, in every plot that has one.
import { toNumber } from '../data/inline.js';
import { items, optional } from '../scene/attribute-types.js';
import { clamp, type Pixel } from './plane.js';

/** In degrees: how far the ground is turned anticlockwise, and how high above it the eye is. */
export type Camera = readonly [turn: number, elevation: number];

/** Short of edge-on and of straight down, where an axis would have no length. */
const [lowest, highest] = [5, 85];
/** A drag across a plot of usual width turns it about half way round. */
const degreesPerPixel = 0.45;
const degreesPerKey = 5;

/** Tenths of a degree are finer than the eye can tell, and short enough for an attribute. */
const tidy = (degrees: number) => Math.round(degrees * 10) / 10;

/** The attribute `camera`: `"turn elevation"`, or a list of the two. */
export const cameraType = optional((raw, reject): Camera => {
  const [turn, elevation, ...rest] = items(raw).map(toNumber);
  const isValid = !rest.length && Number.isFinite(turn) && elevation >= 0 && elevation <= 90;
  return isValid ? [turn, elevation] : reject('bad-camera');
});

/** The angles that are drawn, in radians. */
export const anglesOf = ([turn, elevation]: Camera) => ({
  turn: (turn * Math.PI) / 180,
  elevation: (clamp(elevation, lowest, highest) * Math.PI) / 180,
});

const turned = ([turn, elevation]: Camera, by: number, up: number): Camera => [
  tidy(turn + by),
  tidy(clamp(elevation + up, lowest, highest)),
];

/** After a drag between two pixels, which the near side of the ground follows. */
export const draggedCamera = (camera: Camera, from: Pixel, to: Pixel): Camera =>
  turned(camera, (to[0] - from[0]) * degreesPerPixel, (to[1] - from[1]) * degreesPerPixel);

/** After the steps of an arrow key, which act as a short drag that way. */
export const nudgedCamera = (camera: Camera, [right, up]: readonly number[]): Camera =>
  turned(camera, right * degreesPerKey, -up * degreesPerKey);

/**
 * A parallel projection about the origin. Before any turn, `x` runs to the right and `y` towards the
 * eye. The result runs right and down, in the same units.
 */
export function projector(camera: Camera): (x: number, y: number, up: number) => Pixel {
  const { turn, elevation } = anglesOf(camera);
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  const [rise, run] = [Math.sin(elevation), Math.cos(elevation)];
  return (x, y, up) => [x * cos + y * sin, (y * cos - x * sin) * rise - up * run];
}

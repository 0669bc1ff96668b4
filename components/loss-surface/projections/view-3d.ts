import { textWidth } from '../../plot/axes.js';
import { clipSegment, polyline } from '../../plot/paths.js';
import { along, between, clamp, distance, Plane, type Pixel } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import { initialAngles, type Angles } from '../interaction/pan-zoom.js';
import type { LossSampler } from '../sampling/loss-sampler.js';
import type { Domain } from '../section/section.js';
import type { View } from '../view.js';
import { axes3d, type Project } from './axes-3d.js';
import { flatProjection, heightOn, type Projection } from './projection.js';

/** The ground's side: about its size on screen, so that the layers' pixel sizes suit it. */
const ground = 300;
const half = ground / 2;
/** The height of the grid's top, against the ground's side: a bowl, whose near wall hides little. */
const relativeHeight = 0.58;
/** Pixels of ground between samples of a ray or a path: finer than any hill of the mesh. */
const rayStep = 4;
/** The most samples of one path that are tested for being hidden, which bounds a frame's cost. */
const mostPathSamples = 600;
/** Ems kept free above and below the surface, for ticks and titles. */
const labelRows = 4.6;
/** Heights at which the floor's outline and a pointer's ray start: under the surface's lowest point. */
const [floorHeight, rayStart] = [-0.002, -0.03];

/** For a ground whose side is 1, centred on 0. */
const unitProjection = ({ turn, elevation }: Angles): Project => {
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  return ([x, y], up) => [
    (x * cos + y * sin) / ground,
    ((y * cos - x * sin) / ground) * Math.sin(elevation) -
      up * relativeHeight * Math.cos(elevation),
  ];
};

/** The largest ground that fits with its surface and labels, and where the middle of it all is. */
function framing(
  { width, height, fontSize: em }: Size,
  angles: Angles,
  heightAt: (position: Pixel) => number,
) {
  const project = unitProjection(angles);
  const [reach, depth] = [0, 1].map((axis) =>
    Math.max(...[-half, half].map((x) => Math.abs(project([x, half], 0)[axis]))),
  );
  // The loss axis stands on a corner that is at most this far back.
  let top =
    project([0, 0], 1)[1] -
    Math.min(...[-half, half].map((x) => Math.abs(project([x, half], 0)[1])));
  for (let x = -half; x <= half; x += ground / 10) {
    for (let y = -half; y <= half; y += ground / 10)
      top = Math.min(top, project([x, y], Math.min(heightAt([x, y]), 1) || 0)[1]);
  }
  const side = Math.max(Math.min(width / 2 / reach, (height - labelRows * em) / (depth - top)), 20);
  return { side, middle: (top + depth) / 2 };
}

/** The 3-D view: where the painter's surface is on the screen, and what it hides. */
export function projection3d(
  view: View,
  size: Size,
  domain: Domain,
  { grid, gridAtRest }: LossSampler,
  angles: Angles,
): Projection {
  const { width, height, fontSize: em } = size;
  const [sin, cos] = [Math.sin(angles.turn), Math.cos(angles.turn)];
  const [rise, run] = [Math.sin(angles.elevation), Math.cos(angles.elevation)];
  const box = { left: 0, right: width, top: 0, bottom: height };
  const plane = new Plane({ left: -half, right: half, top: -half, bottom: half }, ...domain);
  const heightAt = heightOn(plane, grid);
  // Room on the left for the loss axis' labels, and on the right for a title.
  const left = Math.min(
    Math.max(textWidth(view.numbers.short(gridAtRest?.top || 0, 1), em) + em, 3.5 * em),
    width / 5,
  );
  const inner = { ...size, width: width - left - Math.min(3 * em, width / 8) };
  // Framed by the surface at rest and no larger than at first, so that it holds still under a drag.
  const [first, now] = [initialAngles, angles].map((seen) =>
    framing(inner, seen, heightOn(plane, gridAtRest)),
  );
  const side = Math.min(first.side, now.side);
  const tall = relativeHeight * side;
  const scale = side / ground;
  const centre = { x: left + inner.width / 2, y: height / 2 + 0.3 * em - now.middle * side };
  const unit = unitProjection(angles);
  const project: Project = (position, up) => {
    const [x, y] = unit(position, up);
    return [centre.x + x * side, centre.y + y * side];
  };

  /** The last place where the line from a point to the eye passes through the surface. */
  const castRay = ([x, y]: Pixel, up: number, skip: number): Pixel | undefined => {
    const climb = rise / run / ground / relativeHeight;
    let found: Pixel | undefined;
    let before = NaN;
    for (let gone = skip; up + (gone - rayStep) * climb < 1; gone += rayStep) {
      const at: Pixel = [x - gone * sin, y + gone * cos];
      const beyond = Math.max(Math.abs(at[0]), Math.abs(at[1])) > half;
      if (beyond && skip) break;
      const gap = beyond ? NaN : up + gone * climb - heightAt(at);
      if (gap * before <= 0)
        found = between(
          at,
          [at[0] + rayStep * sin, at[1] - rayStep * cos],
          gap / (gap - before) || 0,
        );
      before = gap;
    }
    return found;
  };
  const isSeen = (position: Pixel, up: number) => up < 1.01 && !castRay(position, up, rayStep);

  const trace = (
    positions: Pixel[],
    heightOf: (at: Pixel, ends: Pixel[], share: number) => number,
  ) => {
    const pixels: Pixel[] = [];
    let pen: Pixel | undefined;
    positions.forEach((to, index) => {
      const ends = index && clipSegment(positions[index - 1], to, plane.box);
      if (!ends) return;
      if (ends[0] !== pen) pixels.push([NaN, NaN]);
      const pieces =
        Math.ceil(Math.min(distance(...ends) / rayStep, mostPathSamples / positions.length)) || 1;
      for (let piece = +(ends[0] === pen); piece <= pieces; piece++) {
        const at = between(...ends, piece / pieces);
        const up = heightOf(at, ends, piece / pieces);
        pixels.push(isSeen(at, up) ? project(at, up) : [NaN, NaN]);
      }
      pen = ends[1];
    });
    return polyline(pixels, box);
  };

  const onFloor = (positions: Pixel[]) => trace(positions, () => floorHeight);
  return {
    ...flatProjection(view, domain, plane, axes3d(view, plane, grid, project, onFloor, size)),
    box,
    // Clear of the legend above, the loss axis and the ticks below.
    labelBox: { left, right: width, top: 1.5 * em, bottom: height - (labelRows * em) / 2 },
    camera: { ...angles, ...centre, side, tall },
    toScreen: (position) => project(position, clamp(heightAt(position), 0, 1) || 0),
    isVisible: (position) => plane.contains(position) && isSeen(position, heightAt(position)),
    pathData: (positions, taut) =>
      trace(positions, (at, [from, to], share) =>
        Math.max(heightAt(at), taut ? along([heightAt(from), heightAt(to)], share) : -1),
      ),
    fromScreen([x, y]) {
      const across = (x - centre.x) / scale;
      const away = (centre.y - y - rayStart * tall * run) / scale / rise;
      return castRay([across * cos + away * sin, across * sin - away * cos], rayStart, 0);
    },
  };
}

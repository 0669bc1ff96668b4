import { range } from 'd3-array';
import { svg } from 'lit';
import type { Range } from '../../engine/types.js';
import { textWidth } from '../../plot/axes.js';
import { anglesOf, projector, type Camera } from '../../plot/camera.js';
import { clipSegment, polyline } from '../../plot/paths.js';
import {
  along,
  between,
  clamp,
  distance,
  Plane,
  roundStep,
  snap,
  span,
  type Pixel,
} from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import { perAxis, type Domain } from '../section/section.js';
import type { View } from '../view.js';
import { axes3d, type Project } from './axes-3d.js';
import { flatProjection, heightOn, reachableLine, type Projection } from './projection.js';
import { ground, groundBox, half, rayStep, sightLines, type HeightAt } from './sight-lines.js';

/** The surface's height against the ground's side: the least that has depth, and the most that is still a bowl. */
const [lowest, tallest] = [0.55, 1];
/** The most samples of one path that are tested for being hidden, which bounds a frame's cost. */
const mostPathSamples = 600;
/** Ems kept free above and below the surface, for ticks and titles. */
const labelRows = 5.6;
/** The height at which a pointer's ray starts: under the surface's lowest point. */
const rayStart = -0.03;
/** Places a side at which the surface's outline is measured. */
const outlinePlaces = 15;

export interface Scenery {
  domain: Domain;
  /** The surface, and the same when it was last at rest. */
  grid?: LossGrid;
  gridAtRest?: LossGrid;
  /** The camera in use, and the one that the view opens with. */
  camera: Camera;
  opening: Camera;
  /** While the map rises: that map, and how far it has risen. */
  map?: Projection;
  rise: number;
}

/** The largest ground that fits with its surface, how tall that is, and where the ground's centre is below the middle. */
function framing(
  width: number,
  height: number,
  heightAt: HeightAt,
  opening: Camera,
  camera: Camera,
) {
  const surface: [x: number, y: number, up: number][] = [];
  const steps = range(outlinePlaces).map((step) => step / (outlinePlaces - 1) - 0.5);
  for (const x of steps)
    for (const y of steps) {
      const up = heightAt([x * ground, y * ground]);
      if (up < 1.3) surface.push([x, y, Math.min(up, 1)]);
    }
  function fit(seen: Camera, relative: number) {
    const project = projector(seen);
    const corners = [-0.5, 0.5].map((x) => project(x, 0.5, 0).map(Math.abs));
    const [reach, depth] = [0, 1].map((axis) => Math.max(corners[0][axis], corners[1][axis]));
    // The loss axis stands on a corner that is at most this far back.
    let top = project(0, 0, relative)[1] - Math.min(corners[0][1], corners[1][1]);
    for (const at of surface) top = Math.min(top, project(at[0], at[1], at[2] * relative)[1]);
    return {
      side: Math.max(Math.min(width / 2 / reach, height / (depth - top)), 20),
      middle: (top + depth) / 2,
    };
  }
  // As tall as the box allows without making it narrower.
  const widest = fit(opening, lowest).side;
  const relative =
    range(tallest, lowest, -0.075).find((tall) => fit(opening, tall).side > 0.97 * widest) ??
    lowest;
  const now = fit(camera, relative);
  // No larger than at first, so that it does not swell as it turns.
  const side = Math.min(fit(opening, relative).side, now.side);
  return { side, tall: relative * side, drop: -now.middle * side };
}

/** The 3-D view: where the painter's surface is on the screen, and what it hides. */
export function projection3d(view: View, size: Size, scenery: Scenery): Projection {
  const { domain, grid, gridAtRest, camera, opening, map, rise } = scenery;
  const { width, height, fontSize: em } = size;
  const box = { left: 0, right: width, top: 0, bottom: height };
  const plane = new Plane(groundBox, ...domain);
  const heightAt = heightOn(plane, grid);
  // Room on the left for the loss axis' labels, and on the right for a title.
  const left = Math.min(
    Math.max(textWidth(view.numbers.short(gridAtRest?.top || 0, 1), em) + em, 3 * em),
    width / 5,
  );
  const inner = width - left - Math.min(1.5 * em, width / 12);
  const room = height - Math.min(labelRows * em, 0.35 * height);
  // Framed by the surface at rest, so that it holds still under a drag.
  const framed = framing(inner, room, heightOn(plane, map ? grid : gridAtRest), opening, camera);

  // The map is this very surface with no height, seen from straight above.
  const flat = map?.plane ?? plane;
  const risen = (from: number, to: number) => (map ? along([from, to], rise) : to);
  const angles = anglesOf(camera);
  const turn = risen(0, Math.atan2(Math.sin(angles.turn), Math.cos(angles.turn)));
  const elevation = risen(Math.PI / 2, angles.elevation);
  const x = risen(flat.box.left + flat.width / 2, left + inner / 2);
  const y = risen(flat.box.top + flat.height / 2, height / 2 + (height - room) / 10 + framed.drop);
  const [side, depth] = [flat.width, flat.height].map((length) => risen(length, framed.side));
  const tall = risen(0, framed.tall);

  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  // Pixels of the screen for one of the ground across, one of it away, and the surface's whole height.
  const [across, away, upright] = [
    side / ground,
    (depth / ground) * Math.sin(elevation),
    tall * Math.cos(elevation) || 1e-9,
  ];
  const project: Project = (at, up) => [
    x + (at[0] * cos + at[1] * sin) * across,
    y + (at[1] * cos - at[0] * sin) * away - up * upright,
  ];
  const { crossing, isSeen, isGlass } = sightLines(heightAt, turn, away / upright);

  function pathData(positions: Pixel[], taut?: boolean): string {
    const pixels: Pixel[] = [];
    let pen: Pixel | undefined;
    positions.forEach((to, index) => {
      const ends = index && clipSegment(positions[index - 1], to, plane.box);
      if (!ends) return;
      if (ends[0] !== pen) pixels.push([NaN, NaN]);
      const pieces =
        Math.ceil(Math.min(distance(...ends) / rayStep, mostPathSamples / positions.length)) || 1;
      const chord: Range = taut ? [heightAt(ends[0]), heightAt(ends[1])] : [-1, -1];
      for (let piece = +(ends[0] === pen); piece <= pieces; piece++) {
        const at = between(ends[0], ends[1], piece / pieces);
        const up = Math.max(heightAt(at), along(chord, piece / pieces));
        pixels.push(isSeen(at, up) ? project(at, up) : [NaN, NaN]);
      }
      pen = ends[1];
    });
    return polyline(pixels, box);
  }

  const axes = () => axes3d(view, plane, grid, project, isSeen, size);
  const faded = (shapes: () => unknown, opacity: number) =>
    opacity > 0 ? svg`<g opacity=${Math.min(opacity, 1)}>${shapes()}</g>` : '';
  // The same shape at rest, so that the axes' elements stay when the map has risen.
  const frame = [faded(() => map?.frame, 1 - 8 * rise), faded(axes, 3 * rise - 2)];
  return {
    ...flatProjection(view, domain, plane, frame),
    box,
    // Clear of the legend above and the loss axis.
    labelBox: { left, right: width, top: 1.6 * em, bottom: height - 1.5 * em },
    camera: { turn, elevation, x, y, side, depth, tall, cutaway: true },
    isGlass,
    // A round value would be pixels away on a steep wall, so it has one more digit than on a map.
    lineAt: (position) =>
      reachableLine(
        view,
        perAxis((axis) =>
          snap(plane.value(position)[axis], roundStep(span(domain[axis]) / ground / 2)),
        ),
      ),
    toScreen: (position) => project(position, clamp(heightAt(position), 0, 1) || 0),
    isVisible: (position) => plane.contains(position) && isSeen(position, heightAt(position)),
    pathData,
    fromScreen(at, onGlass) {
      const right = (at[0] - x) / across;
      const far = (y - at[1] - rayStart * upright) / away;
      const start: Pixel = [right * cos + far * sin, right * sin - far * cos];
      // No ray meets the surface further back than the ground's far corner.
      const ahead = Math.max(far - 1.5 * half, 0);
      const from: Pixel = [start[0] - ahead * sin, start[1] + ahead * cos];
      const up = rayStart + (ahead * away) / upright;
      return (onGlass ? crossing(from, up, false, true) : undefined) ?? crossing(from, up);
    },
  };
}

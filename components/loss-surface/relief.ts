import { textWidth } from '../plot/axes.js';
import { clipSegment, polyline } from '../plot/paths.js';
import { along, clamp, distance, Plane, type Pixel } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { firstAngles, type Angles } from './navigator.js';
import { reliefAxes, type Project } from './relief-axes.js';
import { between, flatStage, heightOn, type Stage } from './stage.js';
import type { Survey } from './survey.js';
import type { View, Window } from './view.js';

/** The ground is a plane of this many pixels a side, centred on 0. */
const ground = 300;
const half = ground / 2;
/** The height of the field's top, against the ground's side. */
const tallness = 0.58;
/** Pixels of ground between two looks along a line. */
const pace = 4;

/** For a ground whose side is 1, centred on 0. */
const projection = ({ turn, elevation }: Angles): Project => {
  const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
  return ([x, y], up) => [
    (x * cos + y * sin) / ground,
    ((y * cos - x * sin) / ground) * Math.sin(elevation) - up * tallness * Math.cos(elevation),
  ];
};

/** The largest ground that fits with its surface and labels, and where the middle of it all is. */
function framing(
  { width, height, fontSize: em }: Size,
  angles: Angles,
  heightAt: (flat: Pixel) => number,
) {
  const project = projection(angles);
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
  const side = Math.max(Math.min(width / 2 / reach, (height - 4.6 * em) / (depth - top)), 20);
  return { side, middle: (top + depth) / 2 };
}

/** The 3-D view: where the painter's surface is on the screen, and what it hides. */
export function reliefStage(
  view: View,
  size: Size,
  window: Window,
  { field, rested }: Survey,
  angles: Angles,
): Stage {
  const { width, height, fontSize: em } = size;
  const [sin, cos] = [Math.sin(angles.turn), Math.cos(angles.turn)];
  const [rise, run] = [Math.sin(angles.elevation), Math.cos(angles.elevation)];
  const box = { left: 0, right: width, top: 0, bottom: height };
  const plane = new Plane(
    { left: -half, right: half, top: -half, bottom: half },
    window[view.axes[0]],
    window[view.axes[1]],
  );
  const heightAt = heightOn(view, plane, field);
  // Room on the left for the loss axis' labels, and on the right for a title.
  const left = Math.min(
    Math.max(textWidth(view.numbers.short(rested?.top || 0, 1), em) + em, 3.5 * em),
    width / 5,
  );
  const inner = { ...size, width: width - left - Math.min(3 * em, width / 8) };
  // Framed by the surface at rest and no larger than at first, so that it holds still under a drag.
  const [first, now] = [firstAngles, angles].map((seen) =>
    framing(inner, seen, heightOn(view, plane, rested)),
  );
  const side = Math.min(first.side, now.side);
  const tall = tallness * side;
  const scale = side / ground;
  const centre = { x: left + inner.width / 2, y: height / 2 + 0.3 * em - now.middle * side };
  const unit = projection(angles);
  const project: Project = (flat, up) => {
    const [x, y] = unit(flat, up);
    return [centre.x + x * side, centre.y + y * side];
  };

  /** The last place where the line from a point to the eye passes through the surface. */
  const pierce = ([x, y]: Pixel, up: number, skip: number): Pixel | undefined => {
    const climb = rise / run / ground / tallness;
    let found: Pixel | undefined;
    let before = NaN;
    for (let gone = skip; up + (gone - pace) * climb < 1; gone += pace) {
      const at: Pixel = [x - gone * sin, y + gone * cos];
      const beyond = Math.max(Math.abs(at[0]), Math.abs(at[1])) > half;
      if (beyond && skip) break;
      const gap = beyond ? NaN : up + gone * climb - heightAt(at);
      if (gap * before <= 0)
        found = between(at, [at[0] + pace * sin, at[1] - pace * cos], gap / (gap - before) || 0);
      before = gap;
    }
    return found;
  };
  const isSeen = (flat: Pixel, up: number) => up < 1.01 && !pierce(flat, up, pace);

  const trace = (flats: Pixel[], heightOf: (at: Pixel, ends: Pixel[], share: number) => number) => {
    const pixels: Pixel[] = [];
    let pen: Pixel | undefined;
    flats.forEach((to, index) => {
      const ends = index && clipSegment(flats[index - 1], to, plane.box);
      if (!ends) return;
      if (ends[0] !== pen) pixels.push([NaN, NaN]);
      // A busy path is looked at less closely, which keeps a frame's cost bounded.
      const pieces = Math.ceil(Math.min(distance(...ends) / pace, 600 / flats.length)) || 1;
      for (let piece = +(ends[0] === pen); piece <= pieces; piece++) {
        const at = between(...ends, piece / pieces);
        const up = heightOf(at, ends, piece / pieces);
        pixels.push(isSeen(at, up) ? project(at, up) : [NaN, NaN]);
      }
      pen = ends[1];
    });
    return polyline(pixels, box);
  };

  const onFloor = (flats: Pixel[]) => trace(flats, () => -0.002);
  return {
    ...flatStage(view, window, plane, reliefAxes(view, plane, field, project, onFloor, size)),
    box,
    camera: { ...angles, ...centre, side, tall },
    lift: (flat) => project(flat, clamp(heightAt(flat), 0, 1) || 0),
    sees: (flat) => plane.contains(flat) && isSeen(flat, heightAt(flat)),
    trace: (flats, taut) =>
      trace(flats, (at, [from, to], share) =>
        Math.max(heightAt(at), taut ? along([heightAt(from), heightAt(to)], share) : -1),
      ),
    drop([x, y]) {
      const below = -0.03;
      const across = (x - centre.x) / scale;
      const away = (centre.y - y - below * tall * run) / scale / rise;
      return pierce([across * cos + away * sin, across * sin - away * cos], below, 0);
    },
  };
}

import { svg } from 'lit';
import type { Camera } from '../engine/painter.js';
import type { Range } from '../engine/types.js';
import { roundTicks, textWidth } from '../plot/axes.js';
import { clipSegment, polyline, xy } from '../plot/paths.js';
import { along, clamp, distance, Plane, span, type Pixel } from '../plot/plane.js';
import type { Size } from '../plot/viewport.js';
import { between, flatStage, heightOn, stroke, type Stage } from './stage.js';
import type { Field } from './survey.js';
import type { View, Window } from './view.js';

/** The ground is a plane of this many pixels a side, centred on 0. */
const ground = 300;
const half = ground / 2;
/** The height of the field's top, against the ground's side. */
const tallness = 0.52;
/** Pixels of ground between two looks along a line. */
const pace = 4;

type Project = (flat: Pixel, height: number) => Pixel;

/** The 3-D view: where the painter's surface is on the screen, and what it hides. */
export function reliefStage(
  view: View,
  size: Size,
  window: Window,
  field: Field | undefined,
  angles: Pick<Camera, 'turn' | 'elevation'>,
): Stage {
  const { width, height, fontSize: em } = size;
  const [sin, cos] = [Math.sin(angles.turn), Math.cos(angles.turn)];
  const [rise, run] = [Math.sin(angles.elevation), Math.cos(angles.elevation)];
  // Sized for the ground's diagonal, so that it does not breathe as it turns.
  const side = Math.max(
    Math.min((width - 5.5 * em) / 1.42, (height - 2.6 * em) / (1.42 * rise + tallness * run)),
    20,
  );
  const tall = tallness * side;
  const centre = { x: width / 2 + 0.8 * em, y: (height + tall * run) / 2 - 0.5 * em };
  const box = { left: 0, right: width, top: 0, bottom: height };
  const plane = new Plane(
    { left: -half, right: half, top: -half, bottom: half },
    window[view.axes[0]],
    window[view.axes[1]],
  );
  const heightAt = heightOn(view, plane, field);
  const scale = side / ground;

  const project: Project = ([x, y], up) => [
    centre.x + (x * cos + y * sin) * scale,
    centre.y - (x * sin - y * cos) * scale * rise - up * tall * run,
  ];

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
    ...flatStage(view, window, plane, reliefAxes(view, plane, field, project, onFloor, em, side)),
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

/** The floor, with ticks along its two near edges, and the loss axis at its leftmost corner. */
function reliefAxes(
  view: View,
  plane: Plane,
  field: Field | undefined,
  project: Project,
  onFloor: (flats: Pixel[]) => string,
  em: number,
  side: number,
): unknown {
  const corners: Pixel[] = [
    [-half, half],
    [half, half],
    [half, -half],
    [-half, -half],
    [-half, half],
  ];
  const floor = (flat: Pixel) => project(flat, 0);
  let ticks = '';

  /** An axis between two pixels, with its labels on the side that `outward` points to. */
  const axis = (
    name: string,
    range: Range,
    from: Pixel,
    to: Pixel,
    outward: Pixel,
    title: string,
    titled?: Pixel,
  ) => {
    const [dx, dy] = outward.map((part) => part / Math.hypot(...outward));
    const length = distance(from, to);
    const marks =
      length < 4 * em
        ? []
        : roundTicks(range, Math.max(Math.min(length, side) / 4.5 / em, 1.5), view.numbers);
    const widest = Math.max(0, ...marks.map(({ label }) => textWidth(label, em)));
    const write = (text: string, [x, y]: Pixel, gap: number, beyond = 0) =>
      svg`<text x=${x + dx * (gap + beyond + textWidth(text, em) / 2)} y=${y + dy * (gap + 0.6 * em + (beyond && 1.2 * em)) + 0.34 * em}>${text}</text>`;
    ticks += `M${xy(from)}L${xy(to)}`;
    return svg`<g class="${name}-ticks">${marks.map(({ value, label }) => {
      const share = (value - range[0]) / span(range);
      const at = between(from, to, share);
      // Two axes meet at each corner, where their labels would too.
      if (Math.min(share, titled ? 1 : 1 - share) * length < 0.7 * em) return '';
      ticks += `M${xy(at)}l${xy([5 * dx, 5 * dy])}`;
      return write(label, at, 7);
    })}</g>${titled ? write(title, titled, 0) : write(title, between(from, to, 0.5), 9, widest + 1)}`;
  };

  const centre = floor([0, 0]);
  const edges = view.axes.map((name, index) => {
    const at = (along: number, out: number) => floor(index ? [out, -along] : [along, out]);
    const out = at(0, half)[1] > centre[1] ? half : -half;
    const [x, y] = at(0, out);
    return axis(
      'xy'[index],
      index ? plane.y : plane.x,
      at(-half, out),
      at(half, out),
      [x - centre[0], y - centre[1]],
      view.scene.symbols[name],
    );
  });
  const [post] = [...corners].sort((a, b) => floor(a)[0] - floor(b)[0]);
  const top = project(post, 1);
  const range: Range = field && view.shows('loss') ? [field.low, field.top] : [NaN, NaN];
  const loss = axis('z', range, floor(post), top, [-1, 0], view.scene.symbols.loss, [
    top[0] + 0.3 * em,
    top[1] - em,
  ]);
  return svg`${stroke('ground', onFloor(corners))}<g class="axes" part="axes" text-anchor="middle" aria-hidden="true">${edges}${loss}<path d=${ticks} /></g>`;
}

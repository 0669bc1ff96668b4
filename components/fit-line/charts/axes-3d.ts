import { svg } from 'lit';
import {
  roundTicks,
  shorten,
  textWidth,
  type Axes,
  type Axis,
  type Tick,
} from '../../plot/axes.js';
import { boxAround, overlaps } from '../../plot/collisions.js';
import { xy } from '../../plot/paths.js';
import { between, clamp, distance, span, type Box, type Pixel } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import type { Numbers } from '../../text/numbers.js';

/** A place in the box, from 0 to 1 along the first feature, along the second, and up. */
export type Corner = [u: number, v: number, height: number];

/** A box that was wider than this against its height would look squashed. */
const mostStretch = 1.9;
/** The sine of the slope past which an edge has its title beside it, and not below. */
const steep = 0.8;

const ticksOf = ({ ticker = roundTicks, range }: Axis, count: number, numbers: Numbers): Tick[] =>
  ticker(range, Math.max(count, 2), numbers);

const upTicks = (axis: Axis, { height, fontSize }: Size, numbers: Numbers) =>
  ticksOf(axis, height / fontSize / 6, numbers);

/** Twice the area, whose sign tells which way round the corners go. */
export const signedArea = (corners: Pixel[]): number =>
  corners.reduce(
    (sum, [x, y], i) => sum + x * corners.at(i - 1)![1] - y * corners.at(i - 1)![0],
    0,
  );

/** What is left for the box, beside its labels. */
export function margins3d(up: Axis, size: Size, numbers: Numbers): Box {
  const em = size.fontSize;
  const widths = upTicks(up, size, numbers).map(({ label }) => textWidth(label, em));
  const left = Math.max(2 * em, ...widths) + 0.8 * em;
  const bottom = Math.max(size.height - 2.6 * em, 2 * em);
  const room = Math.max(size.width - 2 * em - left, em);
  const spare = Math.max(room - mostStretch * bottom, 0) / 2;
  return { left: left + spare, right: left + room - spare, top: 0.5 * em, bottom };
}

/** The floor and the two far walls, with ticks along the near edges and up the leftmost corner. */
export function axes3d(
  axes: Axis[],
  project: (corner: Corner) => Pixel,
  size: Size,
  numbers: Numbers,
): Omit<Axes, 'plane'> & { texts: Box[] } {
  const em = size.fontSize;
  const line = (...corners: Corner[]) => `M${corners.map((at) => xy(project(at))).join('L')}`;
  const shareOf = ({ value }: Tick, { range }: Axis) => (value - range[0]) / span(range);
  const [origin, ...ends] = (
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ] as Corner[]
  ).map(project);
  /** For each feature, the end of its range that is nearer the eye. */
  const near = ends.map((end) => +(end[1] > origin[1]));
  const [farU, farV] = near.map((end) => 1 - end);
  const wall = (height: number) =>
    line([near[0], farV, height], [farU, farV, height], [farU, near[1], height]);
  let grid = wall(0) + wall(1) + line([farU, farV, 0], [farU, farV, 1]);
  let rules = '';
  const texts: Box[] = [];

  /** Centred text that stays inside the plot. */
  const text = (words: string, [x, y]: Pixel, className = '') => {
    const half = textWidth(words, em) / 2;
    const [atX, atY] = [clamp(x, half, size.width - half), Math.min(y, size.height - 0.5 * em)];
    const box = boxAround([atX, atY], half + 2, 0.45 * em);
    // Axes meet at the corners, where their labels would too.
    if (!className && texts.some((other) => overlaps(box, other))) return '';
    texts.push(box);
    return svg`<text class=${className} x=${atX} y=${atY + 0.34 * em}>${words}</text>`;
  };

  const floorAxes = [0, 1].map((which) => {
    const axis = axes[which];
    const at = (share: number, out: number): Corner => (which ? [out, share, 0] : [share, out, 0]);
    const edge = near[1 - which];
    const [from, to] = [0, 1].map((share) => project(at(share, edge)));
    const length = distance(from, to);
    // At right angles to the edge on screen, and away from the floor.
    const far = project(at(0, 1 - edge));
    const sign = signedArea([from, to, far]) > 0 ? 1 : -1;
    const [dx, dy] = [(sign * (from[1] - to[1])) / length, (sign * (to[0] - from[0])) / length];
    const beside = ([x, y]: Pixel, across: number, down: number): Pixel => [
      x + dx * across,
      y + dy * down,
    ];
    let ticks: Tick[] = [];
    let widest = 0;
    for (let count = length / em / 3; count > 0.8; count *= 0.7) {
      ticks = ticksOf(axis, count, numbers);
      widest = Math.max(0, ...ticks.map(({ label }) => textWidth(label, em)));
      const step = ((ticks[1]?.value - ticks[0]?.value) / span(axis.range)) * length;
      if (step * Math.abs(dy) > widest + 0.6 * em || step * Math.abs(dx) > 1.2 * em) break;
      ticks = ticks.slice(ticks.length >> 1).slice(0, 1);
    }
    rules += line(at(0, edge), at(1, edge));
    const labels = ticks.map((tick) => {
      const share = shareOf(tick, axis);
      const foot = between(from, to, share);
      grid += line(at(share, 0), at(share, 1));
      rules += `M${xy(foot)}L${xy(beside(foot, 4, 4))}`;
      return text(tick.label, beside(foot, widest / 2 + em, 1.2 * em));
    });
    const title = shorten(axis.title, size.width * 0.42, em);
    const half = textWidth(title, em) / 2;
    const isSteep = Math.abs(dx) > steep;
    const [x, y] = beside(between(from, to, 0.5), widest + half + (isSteep ? 2 * em : 0), 0);
    // The title is level, so it goes below the lowest tick that it runs past.
    const past = Math.min(half * Math.abs(dx / dy), (length * Math.abs(dx)) / 2);
    const drop = isSteep ? 0 : 2.5 * em + past * Math.abs(dx);
    return svg`<g class="${which ? 'z' : 'x'}-ticks">${labels}</g>${text(title, [x, y + drop], 'title')}`;
  });

  const posts: Corner[] = [
    [near[0], farV, 0],
    [farU, near[1], 0],
  ];
  const [[u, v], [otherU, otherV]] = posts.sort((a, b) => project(a)[0] - project(b)[0]);
  rules += line([u, v, 0], [u, v, 1]);
  grid += line([otherU, otherV, 0], [otherU, otherV, 1]);
  const [foot, top] = [0, 1].map((height) => project([u, v, height]));
  const ticks = upTicks(axes[2], size, numbers);
  const stride = Math.ceil((1.3 * em * ticks.length) / distance(foot, top));
  const upLabels = ticks.map((tick, index) => {
    const share = shareOf(tick, axes[2]);
    const [x, y] = project([u, v, share]);
    grid += wall(share);
    if (index % stride) return '';
    rules += `M${xy([x, y])}h-4`;
    return text(tick.label, [x - 7 - textWidth(tick.label, em) / 2, y]);
  });
  const title = shorten(axes[2].title, size.width / 2, em);
  return {
    texts,
    grid: svg`<path class="grid" part="grid" d=${grid} />`,
    frame: svg`<g class="axes" part="axes" text-anchor="middle" aria-hidden="true">
      <path d=${rules} />${floorAxes}<g class="y-ticks">${upLabels}</g>
      ${text(title, [top[0] - em, Math.max(top[1] - 1.4 * em, 0.6 * em)], 'title')}
    </g>`,
  };
}

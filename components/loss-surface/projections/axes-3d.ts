import { svg } from 'lit';
import type { Range } from '../../engine/types.js';
import { roundTicks, textWidth } from '../../plot/axes.js';
import { stroke, xy } from '../../plot/paths.js';
import { between, clamp, distance, span, type Pixel, type Plane } from '../../plot/plane.js';
import type { Size } from '../../plot/viewport.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import { perAxis } from '../section/section.js';
import type { View } from '../view.js';

/** Where a place on the ground is on the screen, at a share of the surface's full height. */
export type Project = (position: Pixel, height: number) => Pixel;

/** The floor's outline lies just under the surface's lowest point. */
const floorHeight = -0.002;
/** An edge is tested at so many places, and each change between two is then halved down to a pixel. */
const [edgePlaces, halvings] = [16, 5];

/** The start and the end of each stretch of 0 to 1 in which something holds. */
function stretchesWhere(holds: (share: number) => boolean): number[] {
  const ends = holds(0) ? [0] : [];
  for (let place = 1; place <= edgePlaces; place++) {
    const held = ends.length % 2 === 1;
    let share = place / edgePlaces;
    if (holds(share) === held) continue;
    for (let step = 0.5 / edgePlaces, left = halvings; left--; step /= 2)
      if (holds(share - step) !== held) share -= step;
    ends.push(share);
  }
  return ends.length % 2 ? [...ends, 1] : ends;
}

/** The floor, with ticks along its two near edges, and the loss axis at its leftmost corner. */
export function axes3d(
  view: View,
  plane: Plane,
  grid: LossGrid | undefined,
  project: Project,
  isSeen: (position: Pixel, height: number) => boolean,
  { width, fontSize: em }: Size,
): unknown {
  const half = plane.width / 2;
  const corners: Pixel[] = [
    [-half, half],
    [half, half],
    [half, -half],
    [-half, -half],
  ];
  const floor = (position: Pixel) => project(position, 0);
  const outline = corners.map((from, index) => {
    const at = (share: number) => between(from, corners[(index + 1) % 4], share);
    return stretchesWhere((share) => isSeen(at(share), floorHeight))
      .map((share, end) => `${'ML'[end % 2]}${xy(floor(at(share)))}`)
      .join('');
  });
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
    // Labels need 3.3 em each up a vertical axis, and 5 side by side.
    const marks =
      length < 2.5 * em
        ? []
        : roundTicks(range, Math.max(length / em / (3.3 + 1.7 * Math.abs(dy)), 2), view.numbers);
    const widest = Math.max(0, ...marks.map(({ label }) => textWidth(label, em)));
    const write = (text: string, [x, y]: Pixel, gap: number, beyond = 0) => {
      const reach = textWidth(text, em) / 2;
      const wish = x + dx * (gap + beyond + reach);
      const kept = clamp(wish, reach, width - reach);
      // A title with no room beside its ticks goes lower, where the edge has drawn back.
      const drop = dy * (gap + 0.6 * em) + (beyond && dy * 1.4 * em + Math.abs(wish - kept));
      return svg`<text x=${kept} y=${y + drop + 0.34 * em}>${text}</text>`;
    };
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
  const edges = perAxis((index) => {
    const at = (along: number, out: number) => floor(index ? [out, -along] : [along, out]);
    const out = at(0, half)[1] > centre[1] ? half : -half;
    const [x, y] = at(0, out);
    return axis(
      'xy'[index],
      index ? plane.y : plane.x,
      at(-half, out),
      at(half, out),
      [x - centre[0], y - centre[1]],
      view.axes[index].shortTitle,
    );
  });
  const [post] = [...corners].sort((a, b) => floor(a)[0] - floor(b)[0]);
  const top = project(post, 1);
  const range: Range = grid && !view.snapshot.hidden.loss ? [grid.low, grid.top] : [NaN, NaN];
  const loss = axis('z', range, floor(post), top, [-1, 0], view.snapshot.symbols.loss, [
    top[0] + 0.3 * em,
    top[1] - em,
  ]);
  return svg`${stroke('ground', outline.join(''))}<g class="axes" part="axes" text-anchor="middle" aria-hidden="true">${edges}${loss}<path d=${ticks} /></g>`;
}

// Where a note goes: near its point, inside the plot, and clear of what is drawn there.
import { least } from 'd3-array';
import { between, clamp, distance, type Box, type Pixel } from '../plot/plane.js';

/** Pixels from the point to the note: beside it if there is room, and else further off. */
const reaches = [26, 56, 96];
// prettier-ignore
const ways: Pixel[] = [[1, -1], [-1, -1], [1, 1], [-1, 1], [0, -1], [0, 1], [1, 0], [-1, 0]];
/** Longer path data is a dense crowd or a contour, which takes long to follow and cannot be avoided. */
const longestPath = 2000;
const [mostPaths, samplesPerPath] = [16, 40];

const overlap = (a: Box, b: Box): number =>
  Math.max(Math.min(a.right, b.right) - Math.max(a.left, b.left), 0) *
  Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);

const nearestIn = ({ left, right, top, bottom }: Box, [x, y]: Pixel): Pixel => [
  clamp(x, left, right),
  clamp(y, top, bottom),
];

const around = ({ x, y }: DOMPoint, size: number): Box => ({
  left: x - size,
  right: x + size,
  top: y - size,
  bottom: y + size,
});

/** The labels, handles, points and lines of a plot, and the notes that have their places already. */
export function obstaclesIn(plot: Element, own: Element): Box[] {
  const frame = plot.getBoundingClientRect();
  const scale = frame.width / plot.clientWidth;
  const boxes = [...plot.querySelectorAll('text, circle, .note-text')]
    .filter((node) => !own.contains(node))
    .map((node) => node.getBoundingClientRect())
    .map(({ left, right, top, bottom }) => ({
      left: (left - frame.x) / scale,
      right: (right - frame.x) / scale,
      top: (top - frame.y) / scale,
      bottom: (bottom - frame.y) / scale,
    }));
  const paths = [...plot.querySelectorAll<SVGPathElement>('svg [aria-hidden] path:not(.grid)')]
    .filter((path) => (path.getAttribute('d')?.length || Infinity) < longestPath)
    .slice(-mostPaths);
  const marks = paths.flatMap((path) => {
    const length = path.getTotalLength();
    const at = (_: unknown, i: number) => path.getPointAtLength((length * i) / samplesPerPath);
    // Each dot is a piece of no length, which no sample would land on.
    const starts = path.getAttribute('d')!.matchAll(/M(-?[\d.]+)[ ,](-?[\d.]+)/g);
    return [
      ...Array.from({ length: length ? samplesPerPath : 0 }, at),
      ...Array.from(starts, ([, x, y]) => new DOMPoint(+x, +y)),
    ];
  });
  return [...boxes, ...marks.map((point) => around(point, 6))];
}

/** A note's box, with its corner `offset` from its point or as near as the plot allows. */
export function boxAt(at: Pixel, offset: Pixel, size: Pixel, room: Pixel): Box {
  const [left, top] = [0, 1].map((axis) =>
    clamp(at[axis] + offset[axis], 0, room[axis] - size[axis]),
  );
  return { left, top, right: left + size[0], bottom: top + size[1] };
}

/** The offset at which a note covers the least. It leaves its `last` only for one that is clearly better. */
export function bestOffset(
  at: Pixel,
  size: Pixel,
  room: Pixel,
  obstacles: Box[],
  last?: Pixel,
): Pixel {
  const own = around(new DOMPoint(...at), 14);
  const cost = (offset: Pixel) => {
    const box = boxAt(at, offset, size, room);
    const covered = obstacles.reduce((sum, other) => sum + overlap(box, other), 0);
    const price = covered + 10 * overlap(box, own) + distance(at, nearestIn(box, at));
    return offset === last ? price / 2 : price;
  };
  const offsets = reaches.flatMap((reach) =>
    ways.map((way): Pixel => {
      const along = (axis: number) => way[axis] * reach + ((way[axis] - 1) * size[axis]) / 2;
      return [along(0), along(1)];
    }),
  );
  return least(last ? [last, ...offsets] : offsets, cost)!;
}

/** An arrow from a note's box that stops just short of its point. */
export function pointer(box: Box, at: Pixel): string {
  const from = nearestIn(box, at);
  const length = distance(from, at);
  if (length < 14) return '';
  const tip = between(at, from, 8 / length);
  const [x, y] = [0, 1].map((axis) => (from[axis] - at[axis]) / length);
  const barb = (side: number) => [tip[0] + 6 * x - side * y, tip[1] + 6 * y + side * x];
  return `M${from}L${tip}M${barb(3)}L${tip}L${barb(-3)}`;
}

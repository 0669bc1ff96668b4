// Curves of one value against another, with a mark on each for the value on show.
import { bisectLeft, extent, min, sort, sum } from 'd3-array';
import { css, svg } from 'lit';
import type { commonText } from '../text/en/common.js';
import type { chartText } from '../text/en/chart.js';
import type { Say } from '../text/locale.js';
import type { Numbers } from '../text/numbers.js';
import { layOutAxes, type Axes } from './axes.js';
import { Labels } from './labels.js';
import { dots, polyline, samplesAlong, simplified, tenth } from './paths.js';
import { distance, type Pixel } from './plane.js';
import type { Scale } from './scales.js';
import type { Size } from './viewport.js';

export interface Words {
  say: Say<typeof commonText & typeof chartText>;
  numbers: Numbers;
}

export interface Series {
  name: string;
  /** Gives it its colour and dash. */
  className: string;
  /** In rising order. A y of NaN leaves a gap. */
  xs: readonly number[];
  ys: readonly number[];
}

export type Point = readonly [x: number, y: number];

/** Dots closer than this many pixels would merge into a thick line. */
const dotGap = 8;
/** Labels keep this many pixels above the x axis, along which a handle may run. */
const handleRoom = 10;
/** More names than this would hide the curves. */
const mostLabels = 12;
/** Among more curves than that, there is room to name only so many. */
const labelsInCrowd = 6;

/** Axes that are held still let a curve leave them by this share of their shorter side. */
const overflow = 0.1;

interface Layout {
  isLabelled?: (series: Series) => boolean;
  /** A chart of the same size and scales, whose axes and labels stay where they are. */
  like?: Chart;
}

interface Curve {
  pixels: Pixel[];
  /** Those that are enough to draw it. */
  corners: Pixel[];
  path: string;
  /** Those that get a dot: whole values with room about them, and any that stands alone. */
  dotted: Pixel[];
}

/** A curve is named where it is furthest from the others. */
function clearestFirst(line: Pixel[], others: Pixel[]): Pixel[] {
  const squared = ([x, y]: Pixel, [u, v]: Pixel) => (x - u) ** 2 + (y - v) ** 2;
  return sort(line, (at) => -(min(others, (other) => squared(at, other)) ?? 0));
}

/** Of a crowd, those that keep furthest from 0, as the weights that outlast a penalty do. */
const worthNaming = (series: Series[]): Series[] =>
  series.length > mostLabels
    ? sort(series, ({ ys }) => -sum(ys, Math.abs)).slice(0, labelsInCrowd)
    : series;

/** Laid out once for a size and some series, and then drawn at any number of steps. */
export class Chart {
  readonly axes: Axes;
  readonly #curves: Curve[];
  readonly #labels: unknown;

  constructor(
    readonly size: Size,
    readonly x: Scale,
    readonly y: Scale,
    readonly series: readonly Series[],
    { say, numbers }: Words,
    { isLabelled = () => true, like }: Layout = {},
  ) {
    this.axes = like?.axes ?? layOutAxes(size, x, y, numbers);
    const { plane } = this.axes;
    this.#curves = series.map(({ xs, ys }) => {
      const pixels = xs.map((value, place) => plane.pixel(x.place(value), y.place(ys[place])));
      const hasRoom = (place: number, side: number) =>
        Number.isNaN(ys[side] ?? NaN) ||
        (xs[side] - xs[place] === side - place && distance(pixels[place], pixels[side]) > dotGap);
      const isDotted = (at: Pixel, place: number) =>
        hasRoom(place, place + 1) && hasRoom(place, place - 1) && plane.contains(at);
      const corners = simplified(pixels);
      return {
        pixels,
        corners,
        path: polyline(corners, plane.box),
        dotted: pixels.filter(isDotted),
      };
    });
    if (like) this.#labels = like.#labels;
    if (like || series.length < 2 || !series.some(isLabelled)) return;
    const named = worthNaming(series.filter(isLabelled));
    const labels = new Labels();
    const lines = this.#curves.map(({ corners }) => samplesAlong(corners, plane.box));
    series.forEach((one, place) => {
      const line = lines[place];
      if (!named.includes(one)) return labels.avoidLine(line);
      const anchors = clearestFirst(line, lines.filter((other) => other !== line).flat());
      labels.addLine(one.name, `label series ${one.className}`, line, { tinted: true, anchors });
    });
    this.#labels = labels.render(
      { ...plane.box, bottom: plane.box.bottom - handleRoom },
      size.fontSize,
      say,
    );
  }

  at([x, y]: Point): Pixel {
    return this.axes.plane.pixel(this.x.place(x), this.y.place(y));
  }

  /** Whether other curves would stay on this chart, but for a little at an edge. */
  holds(series: readonly Series[]): boolean {
    const { plane } = this.axes;
    const slack = overflow * Math.min(plane.width, plane.height);
    const isOff = (at: Pixel) => distance(at, plane.clamp(at)) > slack;
    return !series.some(({ xs, ys }) => {
      const [lowest = NaN, highest = NaN] = extent(ys);
      return isOff(this.at([xs[0], lowest])) || isOff(this.at([xs.at(-1)!, highest]));
    });
  }

  /** Where a point is, if that is in view. */
  pixelOf(point: Point): Pixel | undefined {
    const at = this.at(point);
    return this.axes.plane.contains(at) ? at : undefined;
  }

  valuesAt(at: Pixel): { x: number; y: number } {
    const [x, y] = this.axes.plane.value(at);
    return { x: this.x.valueAt(x), y: this.y.valueAt(y) };
  }

  /** The x under a pixel, or at the nearer end. */
  xAt(at: Pixel): number {
    const { plane } = this.axes;
    return this.x.valueAt(plane.value(plane.clamp(at))[0]);
  }

  /** `marks` has a point for each series. Where x is time, what lies beyond it is drawn lighter. */
  render(marks: readonly Point[], isTime: boolean): unknown {
    const { plane, grid, frame } = this.axes;
    const curves = this.series.map(({ xs, className }, index) => {
      const { pixels, path, dotted } = this.#curves[index];
      const now = this.at(marks[index]);
      const past = () =>
        polyline(simplified([...pixels.slice(0, bisectLeft(xs, marks[index][0])), now]), plane.box);
      const spots = dots(isTime ? dotted.filter((at) => at[0] < now[0]) : dotted);
      return svg`<g class="series ${className}">
        ${isTime ? svg`<path class="curve ahead" d=${path} />` : ''}
        <path class="curve" part="curve" d=${isTime ? past() : path} />
        <path class="steps" d=${spots} />
        ${className.includes('test') ? svg`<path class="hollows" d=${spots} />` : ''}
        ${plane.contains(now) ? svg`<circle class="now" cx=${tenth(now[0])} cy=${tenth(now[1])} r="4.5" />` : ''}
      </g>`;
    });
    return svg`${grid}${frame}<g aria-hidden="true">${curves}${this.#labels}</g>`;
  }
}

export const chartStyles = css`
  .curve {
    stroke: var(--tint);
    stroke-width: 2.5;
    stroke-dasharray: var(--dash);
  }
  .ahead {
    stroke-width: 2;
    opacity: 0.75;
  }
  .steps {
    stroke: var(--tint);
    stroke-width: 6;
  }
  .now {
    fill: var(--tint);
    stroke: var(--paper);
    stroke-width: 1.5;
  }
  text.series {
    fill: var(--tint);
  }
  .fitted {
    --tint: var(--best);
  }
  /* Held-out points are hollow, and so are the marks of their loss. */
  .test:not(.raced) {
    --tint: var(--point);
    --dash: none;
  }
  .test .curve {
    stroke-width: 1.5;
  }
  .hollows {
    stroke: var(--paper);
    stroke-width: 3.5;
  }
  .test .now {
    fill: var(--paper);
    stroke: var(--tint);
    stroke-width: 2;
  }
`;

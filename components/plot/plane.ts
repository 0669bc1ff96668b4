import type { Range } from '../engine/types.js';

/** A position in CSS pixels from the plot's top left corner. */
export type Pixel = readonly [x: number, y: number];

export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const clamp = (value: number, lo: number, hi: number): number =>
  Math.min(Math.max(value, lo), hi);

export const span = (range: Range): number => range[1] - range[0];

/** The value a fraction of the way along a range. */
export const along = (range: Range, fraction: number): number => range[0] + fraction * span(range);

/**
 * Widens a side that the values have passed by more than `slack`, a share of the range, and leaves
 * `room` beyond them, a share of the whole.
 */
export function grown(range: Range, [lo, hi]: Range, slack: number, room: number): Range {
  const beyond = (Math.max(hi, range[1]) - Math.min(lo, range[0])) * room;
  const over = span(range) * slack;
  return [
    lo < range[0] - over ? lo - beyond : range[0],
    hi > range[1] + over ? hi + beyond : range[1],
  ];
}

/** `Math.hypot` takes ten times as long, and a plane's pixels are too small to overflow. */
export const distance = (a: Pixel, b: Pixel): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** The pixel a fraction of the way from one to another. */
export const between = (from: Pixel, to: Pixel, fraction: number): Pixel => [
  from[0] + (to[0] - from[0]) * fraction,
  from[1] + (to[1] - from[1]) * fraction,
];

/** The power of ten at or below `size`: the step of values that a reader can place by hand. */
export const roundStep = (size: number): number => 10 ** Math.floor(Math.log10(size));

/** Rounds to a multiple of `step`, without the binary dust of 0.1 × 3. */
export const snap = (value: number, step: number): number =>
  +(Math.round(value / step) * step).toPrecision(15);

/** A rectangle of values laid over a rectangle of pixels. */
export class Plane {
  readonly width: number;
  readonly height: number;

  constructor(
    readonly box: Box,
    readonly x: Range,
    readonly y: Range,
  ) {
    this.width = box.right - box.left;
    this.height = box.bottom - box.top;
  }

  /** Far-off values are pulled in to where arithmetic on them stays finite. */
  pixel(x: number, y: number): Pixel {
    return [
      this.box.left + clamp((x - this.x[0]) / span(this.x), -1e100, 1e100) * this.width,
      this.box.bottom - clamp((y - this.y[0]) / span(this.y), -1e100, 1e100) * this.height,
    ];
  }

  pixels(places: readonly (readonly [x: number, y: number])[]): Pixel[] {
    const pixels = [];
    for (const place of places) pixels.push(this.pixel(place[0], place[1]));
    return pixels;
  }

  value([x, y]: Pixel): [x: number, y: number] {
    return [
      along(this.x, (x - this.box.left) / this.width),
      along(this.y, (this.box.bottom - y) / this.height),
    ];
  }

  /** `value`, rounded to what a pixel can tell apart. */
  roundValue(at: Pixel): [x: number, y: number] {
    const [x, y] = this.value(at);
    return [
      snap(x, roundStep((2 * span(this.x)) / this.width)),
      snap(y, roundStep((2 * span(this.y)) / this.height)),
    ];
  }

  /** The nearest pixel that is at least `inset` inside the box. */
  clamp(at: Pixel, inset = 0): Pixel {
    const { left, right, top, bottom } = this.box;
    return [clamp(at[0], left + inset, right - inset), clamp(at[1], top + inset, bottom - inset)];
  }

  contains(at: Pixel): boolean {
    const { left, right, top, bottom } = this.box;
    return at[0] > left - 0.5 && at[0] < right + 0.5 && at[1] > top - 0.5 && at[1] < bottom + 0.5;
  }
}

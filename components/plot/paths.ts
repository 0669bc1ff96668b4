import { svg, type TemplateResult } from 'lit';
import { between, clamp, distance, type Box, type Pixel } from './plane.js';

// Shapes are clipped here rather than by SVG, whose renderers drop paths with huge coordinates.

/** A path whose name is both its class and its part. */
export const stroke = (name: string, d: string): TemplateResult =>
  svg`<path class=${name} part=${name} d=${d} />`;

/** No finer place can be seen, and one that stays the same costs the browser nothing. */
export const tenth = (pixels: number): number => Math.round(pixels * 10) / 10;

/** A pixel as path data. */
export const xy = (at: Pixel): string => `${tenth(at[0])} ${tenth(at[1])}`;

const isIn = (box: Box, at: Pixel): boolean =>
  at[0] >= box.left && at[0] <= box.right && at[1] >= box.top && at[1] <= box.bottom;

/** The part of a segment that lies within the box. */
export const clipSegment = (from: Pixel, to: Pixel, box: Box): [Pixel, Pixel] | undefined =>
  isIn(box, from) && isIn(box, to) ? [from, to] : liangBarsky(from, to, box);

function liangBarsky(from: Pixel, to: Pixel, box: Box): [Pixel, Pixel] | undefined {
  // Measured from the nearer end, since rounding at the far one can dwarf the whole box.
  if (Math.abs(from[0]) + Math.abs(from[1]) > Math.abs(to[0]) + Math.abs(to[1]) + 1e6) {
    return liangBarsky(to, from, box)?.reverse() as [Pixel, Pixel] | undefined;
  }
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  let enter = 0;
  let leave = 1;
  const narrow = (start: number, delta: number, lo: number, hi: number) => {
    if (delta === 0) {
      if (start < lo - 0.01 || start > hi + 0.01) leave = -1;
      return;
    }
    const a = (lo - start) / delta;
    const b = (hi - start) / delta;
    enter = Math.max(enter, Math.min(a, b));
    leave = Math.min(leave, Math.max(a, b));
  };
  narrow(from[0], dx, box.left, box.right);
  narrow(from[1], dy, box.top, box.bottom);
  if (!(enter <= leave)) return;
  const at = (t: number): Pixel => [
    clamp(from[0] + t * dx, box.left, box.right),
    clamp(from[1] + t * dy, box.top, box.bottom),
  ];
  return [enter ? at(enter) : from, leave < 1 ? at(leave) : to];
}

/** Straight segments through the pixels, broken where they leave the box or are undefined. */
export function polyline(pixels: readonly Pixel[], box: Box): string {
  let path = '';
  let pen: Pixel | undefined;
  for (let i = 1; i < pixels.length; i++) {
    const part = clipSegment(pixels[i - 1], pixels[i], box);
    if (!part) continue;
    path += `${part[0] === pen ? '' : `M${xy(part[0])}`}L${xy(part[1])}`;
    pen = part[1];
  }
  return path;
}

/** A curve may be drawn this many pixels too high or too low, which is within its coordinates' rounding. */
const leeway = 0.1;

/** A curve whose x only rises, without the pixels that a straight line between the others passes through. */
export function simplified(pixels: readonly Pixel[]): Pixel[] {
  const kept = pixels.slice(0, 1);
  // The slopes from the last one kept that pass through all since.
  let least = -Infinity;
  let most = Infinity;
  for (let i = 1; i < pixels.length; i++) {
    const from = kept[kept.length - 1];
    const across = pixels[i][0] - from[0];
    const rise = pixels[i][1] - from[1];
    if (from === pixels[i - 1] || (rise / across >= least && rise / across <= most)) {
      least = Math.max(least, (rise - leeway) / across);
      most = Math.min(most, (rise + leeway) / across);
    } else {
      kept.push(pixels[--i]);
      least = -Infinity;
      most = Infinity;
    }
  }
  if (pixels.length > 1) kept.push(pixels[pixels.length - 1]);
  return kept;
}

/** Pixels between two samples of a path: about a line of text, so that no gap for a label is missed. */
const sampleGap = 14;
/** Enough samples to cross a wide plot. A path that goes on for longer mostly retraces itself. */
const mostSamples = 150;

/** Evenly spaced pixels along the first stretch of a path that lies within the box. */
export function samplesAlong(pixels: readonly Pixel[], box: Box): Pixel[] {
  const samples: Pixel[] = [];
  let gone = 0;
  for (let i = 1; i < pixels.length && samples.length < mostSamples; i++) {
    const ends = clipSegment(pixels[i - 1], pixels[i], box);
    if (!ends) continue;
    const length = distance(ends[0], ends[1]);
    for (; gone < length; gone += sampleGap) samples.push(between(ends[0], ends[1], gone / length));
    gone -= length;
  }
  return samples;
}

/** A dot at each pixel, as wide as the path's round-capped stroke. */
export const dots = (pixels: readonly Pixel[]): string =>
  pixels.map((at) => `M${xy(at)}h.01`).join('');

/** A filled arrowhead whose tip is at `tip`, pointing towards `target`. */
export function arrowhead(tip: Pixel, target: Pixel, size = 9): string {
  const angle = Math.atan2(target[1] - tip[1], target[0] - tip[0]);
  const corner = (turn: number): string =>
    xy([tip[0] - size * Math.cos(angle + turn), tip[1] - size * Math.sin(angle + turn)]);
  return `M${xy(tip)}L${corner(0.5)}L${corner(-0.5)}Z`;
}

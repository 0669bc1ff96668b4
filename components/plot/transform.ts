import { html } from 'lit';
import { distance, type Pixel } from './plane.js';

/**
 * Three corners of a plot, whose places on screen give away every CSS transform above it.
 * `getScreenCTM` leaves those out in Safari and in older Firefox.
 */
export const corners = html`<i class="corner"></i><i class="corner right"></i
  ><i class="corner bottom"></i>`;

/** The top left corner on screen, and where one pixel right and one pixel down lead from it. */
function basisOf(plot: HTMLElement): [origin: Pixel, right: Pixel, down: Pixel] {
  const [origin, right, bottom] = [...plot.querySelectorAll('.corner')].map((corner) =>
    corner.getBoundingClientRect(),
  );
  const unit = ({ x, y }: DOMRect, length: number): Pixel => [
    (x - origin.x) / length,
    (y - origin.y) / length,
  ];
  return [[origin.x, origin.y], unit(right, plot.clientWidth), unit(bottom, plot.clientHeight)];
}

/** Where an event happened in a plot's own pixels, even when it is scaled, skewed or rotated. */
export function pixelOf({ clientX, clientY }: MouseEvent | Touch, plot: HTMLElement): Pixel {
  const [origin, [a, b], [c, d]] = basisOf(plot);
  const [x, y] = [clientX - origin[0], clientY - origin[1]];
  const determinant = a * d - b * c;
  return [(d * x - c * y) / determinant, (a * y - b * x) / determinant];
}

/** How many times larger than its layout the plot is shown, along the side that is stretched most. */
export function scaleOf(plot: HTMLElement): number {
  const [, ...sides] = basisOf(plot);
  return Math.max(...sides.map((side) => distance(side, [0, 0]))) || 1;
}

/** A plot's top left corner from its element's, in CSS pixels before any transform. */
export function plotCorner(host: HTMLElement, plot: HTMLElement): Pixel {
  const { paddingLeft, paddingTop } = getComputedStyle(host);
  return [
    host.clientLeft + (parseFloat(paddingLeft) || 0) + plot.offsetLeft,
    host.clientTop + (parseFloat(paddingTop) || 0) + plot.offsetTop,
  ];
}

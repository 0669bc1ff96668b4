import { html } from 'lit';

/** Red, green, blue and alpha, each from 0 to 255. */
export type Rgba = readonly [number, number, number, number];

const names = ['text', 'paper', 'point', 'low', 'high', 'contour'] as const;

/** The colours that a canvas needs as numbers. The object is replaced whenever one changes. */
export type Theme = Record<(typeof names)[number], Rgba>;

/**
 * One invisible element per colour. Each has a CSS transition, whose end tells the figure that the
 * colour changed, whether by a class, a media query or a custom property anywhere above it.
 */
export const swatches = (changed: () => void) =>
  html`<div class="swatches" @transitionend=${changed}>
    ${names.map((name) => html`<i class=${name}></i>`)}
  </div>`;

const known = new Map<string, Rgba>();
let pixel: CanvasRenderingContext2D | undefined;

/** A canvas understands every colour syntax that the browser does. */
function toRgba(color: string): Rgba {
  if (!known.has(color)) {
    pixel ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
    // Browsers that resist fingerprinting scramble what a canvas reads back, but not `fillStyle`.
    const hex = /^#(..)(..)(..)$/.exec(pixel.fillStyle);
    const [r, g, b, a = 255] =
      hex?.slice(1).map((pair) => parseInt(pair, 16)) ?? pixel.getImageData(0, 0, 1, 1).data;
    known.set(color, [r, g, b, a]);
  }
  return known.get(color)!;
}

export const colorOf = (element: Element): Rgba => toRgba(getComputedStyle(element).color);

/** Light text means a dark page, however the page came to be dark. */
export const isLight = ([r, g, b]: Rgba): boolean => 0.3 * r + 0.59 * g + 0.11 * b > 140;

export function readTheme(root: ParentNode): Theme {
  const colors = [...root.querySelectorAll('.swatches i')].map(colorOf);
  return Object.fromEntries(names.map((name, index) => [name, colors[index]])) as Theme;
}

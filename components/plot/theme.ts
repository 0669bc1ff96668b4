import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { equal } from '../scene/memo.js';

/** Red, green, blue and alpha, each from 0 to 255. */
export type Rgba = readonly [number, number, number, number];

const names = ['text', 'paper', 'point', 'low', 'high', 'contour'] as const;

/** The colours that a canvas needs as numbers. The object is replaced whenever one changes. */
export type Theme = Record<(typeof names)[number], Rgba>;

const known = new Map<string, Rgba>();
let pixel: CanvasRenderingContext2D | undefined;

/** A canvas understands every colour syntax that the browser does. */
export function toRgba(color: string): Rgba {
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

const colorOf = (element: Element): Rgba => toRgba(getComputedStyle(element).color);

/** Reads the colours that a figure has from its page, and notices when they change. */
export class ThemeWatcher {
  theme?: Theme;
  /** Light text means a dark page, however the page came to be dark. */
  dark = false;
  stale = true;

  constructor(private readonly changed: () => void) {}

  /**
   * One invisible element per colour. Each has a CSS transition, whose end tells that the colour
   * changed, whether by a class, a media query or a custom property anywhere above it.
   */
  render(): unknown {
    const ended = () => {
      this.stale = true;
      this.changed();
    };
    return guard(
      [],
      () =>
        html`<div class="swatches" @transitionend=${ended}>
          ${names.map((name) => html`<i class=${name}></i>`)}
        </div>`,
    );
  }

  /** Returns whether a colour changed. */
  read(figure: Element): boolean {
    // Outside the rendered tree it has no colours, and while it is hidden no change is reported.
    if (!this.stale || !getComputedStyle(figure).color) return false;
    this.stale = figure.checkVisibility?.() === false;
    const [r, g, b] = colorOf(figure);
    this.dark = figure.classList.toggle('dark', 0.3 * r + 0.59 * g + 0.11 * b > 140);
    const colors = [...figure.querySelectorAll('.swatches i')].map(colorOf);
    const theme = Object.fromEntries(names.map((name, index) => [name, colors[index]])) as Theme;
    if (equal(theme, this.theme)) return false;
    this.theme = theme;
    return true;
  }
}

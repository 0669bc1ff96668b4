import { html, type ReactiveController, type TemplateResult } from 'lit';
import { Memo } from '../scene/memo.js';
import { listenForGestures, type Gestures } from './gestures.js';
import { clamp, type Box, type Pixel } from './plane.js';
import { corners, plotCorner, scaleOf } from './transform.js';

export interface Size {
  width: number;
  height: number;
  /** In pixels: margins grow with the reader's text size. */
  fontSize: number;
}

/** Past this, a slide is being zoomed into rather than shown, and more pixels only cost time. */
const largestScale = 4;

export interface PlotHost extends HTMLElement {
  renderRoot: ParentNode;
  /** Device pixels per CSS pixel for the canvas, or 0 while nobody could see it. */
  readonly canvasRatio: number;
  addController(controller: ReactiveController): void;
  invalidate(): void;
}

/** An element's plot area: a canvas under an SVG, sized by CSS and measured here. */
export class Viewport implements ReactiveController {
  /** Zero until it has been laid out, and in a hidden tab. */
  size: Size = { width: 0, height: 0, fontSize: 12 };
  /** How much a CSS transform enlarges it, rounded up to a quarter. */
  scale = 1;
  #plot?: HTMLElement | null;
  /** The canvas of the size before. To resize one takes as long as all the rest of a frame. */
  #spare?: HTMLCanvasElement;
  #letGo?: () => void;
  #resizes?: ResizeObserver;
  readonly #placed = new Memo<void>();

  constructor(
    private readonly host: PlotHost,
    private readonly gestures?: Gestures,
  ) {
    host.addController(this);
  }

  render(description: unknown, content: unknown, cursor = ''): TemplateResult {
    const { width, height } = this.size;
    return html`<div class="plot ${cursor}" part="plot" dir="ltr">
      <canvas aria-hidden="true" width="0" height="0"></canvas>
      <svg
        role="group"
        aria-label=${description}
        viewBox="0 0 ${width} ${height}"
        preserveAspectRatio="none"
      >
        ${content}
      </svg>
      <div class="notes"></div>
      ${corners}<i class="em"></i>
    </div>`;
  }

  /** The size, once there is room to draw in. */
  get room(): Size | undefined {
    return this.size.width && this.size.height ? this.size : undefined;
  }

  /** The plot's box, once it is rendered. */
  get plot(): HTMLElement | undefined {
    return this.#plot ?? undefined;
  }

  /** The one on show first. */
  get canvases(): HTMLCanvasElement[] {
    return [this.#plot?.firstElementChild as HTMLCanvasElement, this.#spare].filter((one) => !!one);
  }

  /** A pixel of the plot, from its element's top left corner. */
  outward(at: Pixel | undefined): { left: number; top: number } | undefined {
    const corner = at && this.#corner();
    return corner && { left: corner[0] + at[0], top: corner[1] + at[1] };
  }

  /** The reverse of `outward`. */
  inward(left: number, top: number): Pixel | undefined {
    const corner = this.#corner();
    return corner && [left - corner[0], top - corner[1]];
  }

  #corner(): Pixel | undefined {
    return this.#plot ? plotCorner(this.host, this.#plot) : undefined;
  }

  /** Shows pixels stretched over a box of the plot; in percent, so that they scale in print. */
  showImage(image: ImageData | undefined, box: Box): void {
    if (!this.#plot) return;
    const { width = 0, height = 0 } = image ?? {};
    let [canvas] = this.canvases;
    if (canvas.width && (canvas.width !== width || canvas.height !== height)) {
      const spare = this.#spare ?? (canvas.cloneNode() as HTMLCanvasElement);
      canvas.replaceWith(spare);
      [canvas, this.#spare] = [spare, canvas];
    }
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    const { size } = this;
    this.#placed.get([canvas, size, ...Object.values(box)], () => {
      const across = (pixels: number) => `${(100 * pixels) / size.width}%`;
      const down = (pixels: number) => `${(100 * pixels) / size.height}%`;
      Object.assign(canvas.style, {
        left: across(box.left),
        top: down(box.top),
        width: across(box.right - box.left),
        height: down(box.bottom - box.top),
      });
    });
    if (image) canvas.getContext('2d')!.putImageData(image, 0, 0);
  }

  hostUpdated(): void {
    const plot = this.host.renderRoot.querySelector<HTMLElement>('.plot');
    if (plot === this.#plot) return;
    this.#plot = plot;
    this.hostConnected();
    if (plot && this.gestures) this.#letGo = listenForGestures(plot, this.gestures);
  }

  hostConnected(): void {
    this.hostDisconnected();
    const view = this.#plot?.ownerDocument.defaultView;
    if (!this.#plot || !view) return;
    // An observer only keeps time with its own window, and the element may have moved to another.
    this.#resizes = new view.ResizeObserver(() => this.read() && this.host.invalidate());
    // The one-em box reports a change of text size that leaves the plot's own size alone.
    for (const box of [this.#plot, this.#plot.lastElementChild!]) this.#resizes.observe(box);
  }

  hostDisconnected(): void {
    this.#resizes?.disconnect();
    this.#letGo?.();
  }

  /** Reads the size; returns whether it changed. */
  read(): boolean {
    const plot = this.#plot;
    if (!plot?.isConnected) return false;
    const { clientWidth: width, clientHeight: height } = plot;
    const fontSize = parseFloat(getComputedStyle(plot).fontSize) || 12;
    const last = this.size;
    const rescaled = this.readScale();
    if (width === last.width && height === last.height && fontSize === last.fontSize)
      return rescaled;
    this.size = { width, height, fontSize };
    return true;
  }

  /** Reads the scale; returns whether it changed. */
  readScale(): boolean {
    const last = this.scale;
    // The hundredth absorbs the rounding of the plot's own size to whole pixels.
    if (this.#plot?.clientHeight)
      this.scale = clamp(Math.ceil((scaleOf(this.#plot) - 0.01) * 4) / 4, 1, largestScale);
    return this.scale !== last;
  }
}

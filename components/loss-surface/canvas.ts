import type { Output } from '../element/output.js';
import { requestDraw } from '../plot/frames.js';
import type { Viewport } from '../plot/viewport.js';
import { equal, Memo } from '../scene/memo.js';
import { pictureInputs, type Drawing } from './drawing.js';
import { paintSurface } from './layers/surface-image.js';

/** At rest a 3-D outline is smoothed by painting at least this many pixels for each that is shown. */
const supersampling = 1.5;
/** A canvas of so many pixels for each CSS pixel is fine enough for motion, and quick enough. */
const [coarsest, finest] = [0.8, 1.25];
/** More than a large screen shows, and within every browser's limits for a canvas. */
const [mostPixels, longestSide] = [2 ** 23, 8192];

function sizeAt(sides: number[], wanted: number): number[] {
  const ratio = Math.min(
    wanted,
    Math.sqrt(mostPixels / sides[0] / sides[1]),
    longestSide / Math.max(...sides),
  );
  return sides.map((side) => Math.ceil(side * ratio));
}

/** Motion makes do with a canvas that there is, if it can. */
function sizeInMotion(sides: number[], canvases: HTMLCanvasElement[]): number[] {
  const suits = (pixels: number, axis: number) =>
    pixels > coarsest * sides[axis] && pixels < finest * sides[axis];
  const sizes = canvases.map(({ width, height }) => [width, height]);
  return sizes.find((size) => size.every(suits)) ?? sizeAt(sides, 1);
}

interface Host {
  readonly viewport: Viewport;
  readonly canvasRatio: number;
  readonly output?: Output;
}

/** Keeps the canvas up to date. A picture that changes is coarse until it rests; one that stays as it is stays sharp. */
export class SurfaceCanvas {
  #drawing?: Drawing;
  #isDue = false;
  readonly #painted = new Memo<{ size?: number[] }>();

  constructor(private readonly host: Host) {}

  show(drawing: Drawing | undefined): void {
    // The canvas for the picture at rest gets the next frame to itself.
    const isLanding = !!this.#drawing?.isMoving && !drawing?.isMoving && !this.host.output;
    this.#drawing = drawing;
    this.#paint(isLanding);
    this.#isDue = isLanding;
    if (isLanding) requestDraw(this);
  }

  /** Sharpens a picture that has just come to rest. */
  onFrame(): void {
    if (this.#isDue) this.#paint(false);
    this.#isDue = false;
  }

  #paint(isCoarse: boolean): void {
    const { viewport, canvasRatio, output } = this.host;
    const drawing = this.#drawing;
    if (!drawing?.projection || !drawing.shading || !viewport.plot || !canvasRatio) return;
    const { view, projection, grid, shading, isMoving } = drawing;
    const hasContours = !output?.isVector;
    const inputs = [...pictureInputs(drawing), viewport.plot, canvasRatio, hasContours];
    const painted = this.#painted.get(inputs, () => ({}));
    const { box, camera } = projection;
    const sides = [box.right - box.left, box.bottom - box.top];
    const size =
      isCoarse || isMoving
        ? (painted.size ?? sizeInMotion(sides, viewport.canvases))
        : sizeAt(sides, Math.max(canvasRatio, camera ? supersampling : 0));
    if (equal(size, painted.size)) return;
    if (grid) paintSurface(viewport, view, projection, grid, shading, size, hasContours);
    else viewport.showImage(undefined, box);
    painted.size = size;
  }
}

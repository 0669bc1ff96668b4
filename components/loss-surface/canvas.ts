import type { Output } from '../element/output.js';
import { requestDraw } from '../plot/frames.js';
import type { Viewport } from '../plot/viewport.js';
import { Memo } from '../scene/memo.js';
import { pictureInputs, type Drawing } from './drawing.js';
import { paintSurface } from './layers/surface-image.js';

/** At rest a 3-D outline is smoothed by painting at least this many pixels for each that is shown. */
const supersampling = 1.5;

interface Host {
  readonly viewport: Viewport;
  readonly canvasRatio: number;
  readonly output?: Output;
}

/** Keeps the canvas up to date. A picture that changes is coarse until it rests; one that stays as it is stays sharp. */
export class SurfaceCanvas {
  #drawing?: Drawing;
  #isDue = false;
  readonly #painted = new Memo<{ ratio: number }>();

  constructor(private readonly host: Host) {}

  show(drawing: Drawing | undefined): void {
    // A larger canvas takes as long as all the rest of a frame, so it gets the next to itself.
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
    if (!drawing?.projection || !drawing.shading || !viewport.canvas || !canvasRatio) return;
    const { view, projection, grid, shading, isMoving } = drawing;
    const hasContours = !output?.isVector;
    const inputs = [...pictureInputs(drawing), viewport.canvas, canvasRatio, hasContours];
    const painted = this.#painted.get(inputs, () => ({ ratio: 0 }));
    const ratio =
      isCoarse || isMoving
        ? Math.min(canvasRatio, 1)
        : Math.max(canvasRatio, projection.camera ? supersampling : 0);
    if (ratio <= painted.ratio) return;
    if (grid) paintSurface(viewport, view, projection, grid, shading, ratio, hasContours);
    else viewport.showImage(undefined, projection.box);
    painted.ratio = ratio;
  }
}

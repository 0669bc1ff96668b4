import { BLANK, INKS, MESH, RUNGS, TONES } from '../../assembly/paint/sizes.js';
import { limits, whole } from './checks.js';
import { coreOf } from './core/load.js';
import { Scope, type Block } from './core/memory.js';
import type { Engine } from './types.js';

/** Red, green, blue and alpha, each from 0 to 255. */
type Rgba = readonly [number, number, number, number];

/** A parallel projection from above. */
export interface Camera {
  /** About the vertical, in radians. */
  turn: number;
  /** Up from the horizon, in radians. */
  elevation: number;
  /** The ground's centre, in CSS pixels from the left. */
  x: number;
  /** The same, from the top. */
  y: number;
  /** The ground's side, in CSS pixels before foreshortening. */
  side: number;
  /** The height of `top`, likewise. */
  tall: number;
  /** The ground's length away from the eye, where that is not `side`. */
  depth?: number;
  /** Leaves out the walls that turn their outside to the eye, so that a bowl's inside shows. */
  cutaway?: boolean;
}

/** What to paint. */
export interface Picture {
  /** A sweep of at least 4 × 4 cells, which is interpolated to the picture's size. */
  losses: Float64Array;
  /** The sweep's width. */
  columns: number;
  /** Whether b runs across the picture and w up it. */
  swapped?: boolean;
  /** The loss at the low end of the colour ramp. */
  low: number;
  /** The loss at its high end. */
  top: number;
  /** The losses that get a contour, in rising order. */
  levels: readonly number[];
  /**
   * The ramp's ends, any colours evenly spaced between them, and the contours'. Each is red,
   * green, blue and alpha, from 0 to 255.
   */
  colors: { low: Rgba; between?: readonly Rgba[]; high: Rgba; contour: Rgba };
  /** In whole device pixels, up to 16,384. */
  width: number;
  /** Likewise. */
  height: number;
  /** Device pixels to a CSS pixel; 1 by default. */
  ratio?: number;
  /** Makes it a lit 3-D view, in place of a map. */
  camera?: Camera;
}

/**
 * Paints a picture and lends its RGBA pixels to `show`, whose result (`Shown`) it returns. They
 * are only valid during that call.
 */
export type Painter = <Shown>(
  picture: Picture,
  show: (pixels: Uint8ClampedArray<ArrayBuffer>) => Shown,
) => Shown;

/** In pixels. No browser's canvas is much larger. */
const longestSide = 16_384;
/** Pixels of ground for each straight piece of a 3-D surface. The light shows longer ones as facets. */
const pieceLength = 4;
/** A map is painted so many rows at a time, whose heights then stay in the processor's cache. */
const bandRows = 64;

/** Figures on one page share their colours as a rule, so the last palette is kept. */
let palette: { key: string; bytes: Uint8ClampedArray } | undefined;

/** The colour at a share of the way along the ramp. */
export function rampColor({ low, between = [], high }: Picture['colors'], share: number): number[] {
  const stops = [low, ...between, high];
  const place = share * (stops.length - 1);
  const first = Math.min(Math.floor(place), stops.length - 2);
  return stops[first].map((from, i) => from + (stops[first + 1][i] - from) * (place - first));
}

function paletteOf(colors: Picture['colors']): Uint32Array {
  const { low, between, high, contour } = colors;
  const key = [low, between, high, contour].join();
  if (palette?.key !== key) {
    const bytes = new Uint8ClampedArray(4 * INKS * (TONES + 1));
    for (let tone = 0, at = 0; tone <= TONES; tone++) {
      const under = rampColor(colors, tone / (TONES - 1));
      if (tone === TONES) under.splice(0, 4, contour[0], contour[1], contour[2], 0);
      for (let ink = 0; ink < INKS; ink++) {
        const share = (ink * contour[3]) / 255 / (INKS - 1);
        for (let i = 0; i < 4; i++)
          bytes[at++] = under[i] + ((i < 3 ? contour[i] : 255) - under[i]) * share;
      }
    }
    palette = { key, bytes };
  }
  return new Uint32Array(palette.bytes.buffer);
}

/** For each tone, the height of the level nearest to it; far away where there is none. */
function fillLevels(table: Float32Array, { levels, low, top }: Picture): void {
  table.fill(1e9);
  let before = -Infinity;
  for (const level of levels) {
    const height = (level - low) / (top - low);
    if (height < 0) continue;
    table.fill(height, Math.max((RUNGS * (before + height ** 0.25)) / 2, 0));
    before = height ** 0.25;
  }
}

/**
 * Contour maps and 3-D views of a sweep, on the engine's backend.
 *
 * @example
 * const losses = problem.sweep({ w: [0, 2], b: [-2, 3], width: 64, height: 64 });
 * createPainter(engine)(
 *   { losses, columns: 64, low: 0.2, top: 40, levels: [1, 5, 20], colors, width: 600, height: 450 },
 *   (pixels) => context.putImageData(new ImageData(pixels, 600), 0, 0),
 * );
 */
export const createPainter =
  (engine: Engine): Painter =>
  (picture, show) => {
    const { kernels, heap } = coreOf(engine);
    const { losses, columns, width, height, camera, colors, ratio = 1 } = picture;
    whole('columns', columns, 4, limits.cells);
    whole('losses.length / columns', losses.length / columns, 4, limits.cells);
    whole('width', width, 1, longestSide);
    whole('height', height, 1, longestSide);
    const scope = new Scope(heap);
    const floats = (length: number) => scope.allocate(Float32Array, length);
    let grid = floats(losses.length) as Block<Float32Array>;
    let length = columns;
    let rows = losses.length / columns;
    const transpose = () => {
      kernels.transpose(grid.pointer, length, rows, (grid = floats(length * rows)).pointer);
      [length, rows] = [rows, length];
    };
    /**
     * Gives any band of `count` new rows, into a target. The first and last lie `overhang` of their
     * spacing beyond the grid's ends.
     */
    const stretcher = (count: number, overhang: number, reversed?: boolean) => {
      const step = ((reversed ? -1 : 1) * (rows - 1)) / (count - 1 - 2 * overhang);
      const from = (reversed ? rows - 1 : 0) - overhang * step;
      return (target: Block<Float32Array>, first: number, band: number) =>
        kernels.stretch(
          grid.pointer,
          length,
          rows,
          target.pointer,
          band,
          from + first * step,
          step,
        );
    };
    const stretch = (count: number, overhang: number) => {
      const target = floats(length * count);
      stretcher(count, overhang)(target, 0, count);
      [grid, rows] = [target, count];
    };

    try {
      const { low, top } = picture;
      kernels.normalize(scope.copy(losses).pointer, losses.length, low, top, grid.pointer);
      if (!picture.swapped) transpose();
      stretch(camera ? MESH : width + 2, camera ? 0 : 0.5);
      transpose();

      const { turn = 0, elevation = 0, x = 0, y = 0, side = 0, tall = 0 } = camera ?? {};
      const [sine, cosine] = [Math.sin(elevation), Math.cos(elevation)];
      const band = camera ? height : bandRows;
      const heights = floats((width + 2) * (band + 2));
      if (camera) {
        stretch(MESH, 0);
        heights.view.fill(BLANK);
        kernels.raise(
          grid.pointer,
          heights.pointer,
          width + 2,
          height + 2,
          Math.sin(turn) || 1e-9,
          Math.cos(turn),
          x * ratio + 0.5,
          y * ratio + 0.5,
          side * ratio,
          (camera.depth ?? side) * ratio * sine,
          tall * ratio * cosine,
          1 / Math.min(Math.max((side * ratio) / pieceLength, MESH / 4), MESH),
          camera.cutaway ? 0 : Infinity,
        );
      }

      const levels = floats(RUNGS);
      const inks = scope.allocate(Uint32Array, INKS * (TONES + 1));
      const pixels = scope.allocate(Uint32Array, width * height);
      fillLevels(levels.view, picture);
      inks.view.set(paletteOf(colors));
      // Dark ink is shadow, and light ink is light.
      const [gloom, glare] =
        colors.contour[1] < rampColor(colors, 0.75)[1] ? [0.17, -0.26] : [0, 0.2];
      const [rowTones, rowInks] = [floats(width), floats(width)];
      const fillBand = camera ? undefined : stretcher(height + 2, 0.5, true);
      for (let row = 0; row < height; row += band) {
        const count = Math.min(band, height - row);
        fillBand?.(heights, row, count + 2);
        kernels.shade(
          heights.pointer,
          width,
          count,
          levels.pointer,
          inks.pointer,
          pixels.pointer,
          row,
          rowTones.pointer,
          rowInks.pointer,
          0.5 + 0.42 * ratio,
          tall * ratio,
          sine,
          cosine,
          gloom,
          glare,
        );
      }
      const { buffer, byteOffset, byteLength } = pixels.view;
      return show(new Uint8ClampedArray(buffer as ArrayBuffer, byteOffset, byteLength));
    } finally {
      scope.free();
    }
  };

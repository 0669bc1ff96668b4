/** How a figure is drawn for paper or a file, whether or not it is on screen. */
export interface Output {
  /** Pixels of its canvas for each CSS pixel. */
  ratio: number;
  /** Whether the canvas is to have the shading alone, with every line drawn as a shape. */
  isVector?: boolean;
}

/** The options of `exportImage`. */
export interface ImageOptions {
  /** `png` by default. */
  type?: 'png' | 'svg';
  /** Pixels for each CSS pixel: of a PNG, or of the shading in an SVG. 3 by default. */
  scale?: number;
}

import type { Camera } from '../../engine/painter.js';
import type { ParameterSet, Run } from '../../engine/types.js';
import { polyline } from '../../plot/paths.js';
import { along, span, type Box, type Pixel, type Plane } from '../../plot/plane.js';
import { lossAt, type LossGrid } from '../sampling/loss-grid.js';
import type { Cut } from '../section/cut.js';
import { perAxis, type Domain, type Spot } from '../section/section.js';
import { around, type View } from '../view.js';
import type { HeightAt } from './sight-lines.js';

/**
 * One of the three views, as the layers see it. They work with positions on a flat plane, and the
 * projection takes those to the screen, which only in 3-D is somewhere else.
 */
export interface Projection {
  domain: Domain;
  plane: Plane;
  /** Where the picture goes, and in 3-D how it is seen. */
  box: Box;
  camera?: Camera;
  /** What a slice shows. */
  cut?: Cut;
  /** Where labels may go, if that is not all of `box`. */
  labelBox?: Box;
  /** Axes, and whatever else this view alone draws. */
  frame: unknown;
  toPlane(spot: Spot): Pixel;
  /** Where a line is on the plane. A slice draws it at its `loss`, if it is on the cut. */
  positionOf(line: ParameterSet, loss?: number): Pixel;
  positionsOf(run: Run, steps: readonly number[]): Pixel[];
  /** Whether the loss that is drawn at a line's position is the line's own. */
  contains(line: ParameterSet): boolean;
  toScreen(position: Pixel): Pixel;
  /** Whether it is in the domain and not behind a hill. */
  isVisible(position: Pixel): boolean;
  /** In 3-D, whether it is on a near wall, which the eye sees through. */
  isGlass?(position: Pixel): boolean;
  /** Path data for what can be seen of some segments; in 3-D they follow the ground unless `taut`. */
  pathData(positions: Pixel[], taut?: boolean): string;
  /** Where on the plane a pixel of the screen shows, if anywhere: by choice `onGlass`, or else behind it. */
  fromScreen(at: Pixel, onGlass?: boolean): Pixel | undefined;
  /** The spot at a place on the plane, rounded to what a pixel can tell apart. */
  spotAt(position: Pixel): Spot;
  /** The line that the reader picks by pointing at a place on the plane. */
  lineAt(position: Pixel): ParameterSet;
}

/** A penalty's circle is round only where both its parameters have the same scale. */
export const hasEqualScale = ({ settings, shows, section }: View): boolean =>
  settings.equalScale ||
  (shows('constraint') &&
    !section.basis.axes.includes('b') &&
    !settings.wRange &&
    !settings.bRange);

/** The domain, widened until a unit is as long on both axes, where that is wanted. */
export function equalScaleDomain(view: View, ...pixels: [number, number]): Domain {
  const { domain } = view;
  if (!hasEqualScale(view)) return domain;
  const unit = Math.max(...perAxis((axis) => span(domain[axis]) / pixels[axis]));
  return perAxis((axis) => around(along(domain[axis], 0.5), (unit * pixels[axis]) / 2));
}

/** The line at a spot, or as near as a held axis lets the point come. */
export function reachableLine({ section, snapshot, axes }: View, spot: Spot): ParameterSet {
  const start = section.spotOf(snapshot.start);
  return section.lineAt(perAxis((axis) => (axes[axis].isHeld ? start : spot)[axis]));
}

export function flatProjection(
  view: View,
  domain: Domain,
  plane: Plane,
  frame: unknown,
): Projection {
  const { section } = view;
  const toPlane = (spot: Spot) => plane.pixel(spot[0], spot[1]);
  return {
    domain,
    plane,
    box: plane.box,
    frame,
    toPlane,
    positionOf: (line) => toPlane(section.spotOf(line)),
    positionsOf: (run, steps) => plane.pixels(section.spotsOf(run, steps)),
    contains: (line) => section.contains(line),
    toScreen: (position) => position,
    isVisible: (position) => plane.contains(position),
    pathData: (positions) => polyline(positions, plane.box),
    fromScreen: (at) => at,
    spotAt: (position) => plane.roundValue(position),
    lineAt: (position) => reachableLine(view, plane.roundValue(position)),
  };
}

/** The loss at a place on the plane, as a share of the way from the grid's bottom to its top. */
export function heightOn({ box, width, height }: Plane, grid: LossGrid | undefined): HeightAt {
  if (!grid) return () => 0;
  const { low, top } = grid;
  return (at) =>
    (lossAt(grid, (at[0] - box.left) / width, (box.bottom - at[1]) / height) - low) / (top - low);
}

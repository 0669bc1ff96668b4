import type { Camera } from '../../engine/painter.js';
import type { Line } from '../../engine/types.js';
import { polyline } from '../../plot/paths.js';
import { along, span, type Box, type Pixel, type Plane } from '../../plot/plane.js';
import { perParameter, type Parameter } from '../../scene/parameters.js';
import { lossAt, type LossGrid } from '../sampling/loss-grid.js';
import { around, type Domain, type View } from '../view.js';

/**
 * One of the three views, as the layers see it. They work with positions on a flat plane, and the
 * projection takes those to the screen, which only in 3-D is somewhere else.
 */
export interface Projection {
  domain: Domain;
  plane: Plane;
  /** The parameters along the plane's x and, but for a slice, its y. */
  axes: readonly Parameter[];
  /** Where the picture goes, and in 3-D how it is seen. */
  box: Box;
  camera?: Camera;
  /** Where labels may go, if that is not all of `box`. */
  labelBox?: Box;
  /** Axes, and whatever else this view alone draws. */
  frame: unknown;
  /** Where a scaled point is on the plane. */
  toPlane(point: Line & { loss?: number }): Pixel;
  toScreen(position: Pixel): Pixel;
  /** Whether it is in the domain and not behind a hill. */
  isVisible(position: Pixel): boolean;
  /** Path data for what can be seen of some segments; in 3-D they follow the ground unless `taut`. */
  pathData(positions: Pixel[], taut?: boolean): string;
  /** Where on the plane a pixel of the screen shows, if anywhere. */
  fromScreen(at: Pixel): Pixel | undefined;
  /** The scaled point at a place on the plane, rounded to what a pixel can tell apart. */
  fromPlane(position: Pixel): Line;
  /** In a slice, whether a scaled point is on the cut. */
  isOnCut?(point: Line): boolean;
  /** In a slice, the point of the cut that is level with a scaled one along the axis. */
  ontoCut?(point: Line): Line;
}

/** The domain, widened until a unit is as long on both axes, if the page asks for that. */
export function equalScaleDomain(
  { settings, domain, axes: [x] }: View,
  width: number,
  height: number,
): Domain {
  if (!settings.equalScale) return domain;
  const pixels = perParameter((name) => (name === x ? width : height));
  const unit = Math.max(span(domain.w) / pixels.w, span(domain.b) / pixels.b);
  return {
    ...domain,
    ...perParameter((name) => around(along(domain[name], 0.5), (unit * pixels[name]) / 2)),
  };
}

export function flatProjection(
  { axes }: View,
  domain: Domain,
  plane: Plane,
  frame: unknown,
): Projection {
  const { shear = 0 } = domain;
  const isW = axes[0] === 'w';
  return {
    domain,
    plane,
    axes,
    box: plane.box,
    frame,
    toPlane: ({ w, b }) => (isW ? plane.pixel(w, b + shear * w) : plane.pixel(b + shear * w, w)),
    toScreen: (position) => position,
    isVisible: (position) => plane.contains(position),
    pathData: (positions) => polyline(positions, plane.box),
    fromScreen: (at) => at,
    fromPlane(position) {
      const values = plane.roundValue(position);
      const [w, b] = isW ? values : values.reverse();
      return { w, b: b - shear * w };
    },
  };
}

/** The loss at a place on the plane, as a share of the way from the grid's bottom to its top. */
export function heightOn(
  { axes }: View,
  { box, width, height }: Plane,
  grid: LossGrid | undefined,
): (position: Pixel) => number {
  const isW = axes[0] === 'w';
  return (position) => {
    if (!grid) return 0;
    const x = (position[0] - box.left) / width;
    const y = (box.bottom - position[1]) / height;
    return (lossAt(grid, isW ? x : y, isW ? y : x) - grid.low) / (grid.top - grid.low);
  };
}

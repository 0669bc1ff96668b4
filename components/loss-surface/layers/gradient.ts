import { arrowhead, stroke, xy } from '../../plot/paths.js';
import { between, distance, span, type Pixel } from '../../plot/plane.js';
import { heightOn, type Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import { perAxis } from '../section/section.js';
import type { View } from '../view.js';
import { cased, lattice, slopeOf } from './shapes.js';

/** In pixels: well clear of the handle's halo. Half is tried where that would leave the view. */
const gradientLength = 52;
/** In pixels: a field of arrows that shows the flow, and leaves the contours readable. */
const [arrowGap, arrowLength] = [36, 13];

/** An arrow of a given length on the plane, along a direction there: its path data and its tip. */
function arrow(
  projection: Projection,
  from: Pixel,
  [dx, dy]: Pixel,
  length: number,
  head: number,
): [string, Pixel] | undefined {
  const scale = length / Math.hypot(dx, dy);
  const to: Pixel = [from[0] + dx * scale, from[1] + dy * scale];
  if (!projection.isVisible(from) || !projection.isVisible(to)) return;
  const [tail, tip] = [from, to].map(projection.toScreen);
  return [`M${xy(tail)}L${xy(tip)}${arrowhead(tip, between(tail, tip, 2), head)}`, tip];
}

/** The way that a step goes from the current point: against the gradient. */
export function gradientLayer(view: View, projection: Projection): unknown {
  const { shown, symbols } = view.snapshot;
  const here = view.section.spotOf(shown.parameters);
  const slope = view.section.shadowOf(shown.scaledGradient);
  const from = projection.toPlane(here);
  const to = projection.toPlane(perAxis((axis) => here[axis] - slope[axis]));
  const way: Pixel = [to[0] - from[0], to[1] - from[1]];
  const drawn =
    arrow(projection, from, way, gradientLength, 8) ??
    arrow(projection, from, way, gradientLength / 2, 8);
  // At the bottom what is left of the gradient is rounding, which points anywhere.
  if (!drawn || distance(from, to) < 1e-7) return '';
  view.labels.addPoint(`−∇${symbols.loss}`, '', drawn[1]);
  return cased('gradient', drawn[0]);
}

/** The way that descent goes from everywhere. */
export function gradientFieldLayer(view: View, projection: Projection, grid: LossGrid): unknown {
  const { plane } = projection;
  const heightAt = heightOn(plane, grid);
  // A step goes by the slope in the axes' own units, so their scales come in twice.
  const [across, down] = [plane.width / span(plane.x), plane.height / span(plane.y)].map(
    (scale, index) => (view.axes[index].isHeld ? 0 : scale ** 2),
  );
  const arrows = lattice(projection, arrowGap).map((at) => {
    const [x, y] = slopeOf(heightAt, at, [plane.width / 40, plane.height / 40]);
    return arrow(projection, at, [-x * across, -y * down], arrowLength, 4)?.[0];
  });
  return stroke('arrows', arrows.join(''));
}

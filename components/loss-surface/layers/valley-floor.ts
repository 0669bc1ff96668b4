import { range } from 'd3-array';
import type { Pixel } from '../../plot/plane.js';
import { heightOn, type Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import { isQuadratic } from '../sampling/loss-sampler.js';
import { spotIn } from '../section/section.js';
import type { View } from '../view.js';
import { cased, visibleSamples } from './shapes.js';

/** Straight pieces of a curved floor: a few pixels each. */
const pieces = 100;
/** A stretch of floor within this share of the plot's range of losses is as low as the minimum. */
const levelWithin = 1e-4;

/** For each value along the first axis, the lowest place along the second. An intercept always counts as second. */
function valleyFloor(view: View, projection: Projection, { losses, columns }: LossGrid): Pixel[] {
  const isTurned = view.axes[0].parameter === 'b';
  const [lines, cells] = isTurned
    ? [losses.length / columns, columns]
    : [columns, losses.length / columns];
  const isParabola = isQuadratic(view.snapshot);
  return range(0, 1.001, isParabola ? 1 : 1 / pieces).map((share) => {
    const line = Math.round(share * (lines - 1));
    const at = (cell: number) => losses[isTurned ? line * columns + cell : cell * columns + line];
    /** Of the parabola through three cells. */
    const vertex = (cell: number, gap: number) =>
      cell +
      (gap * (at(cell - gap) - at(cell + gap))) /
        (at(cell - gap) + at(cell + gap) - 2 * at(cell)) /
        2;
    const least = Math.min(...range(cells).map(at).filter(Number.isFinite));
    const lowest = range(cells).filter((cell) => at(cell) <= least + 1e-12 * Math.abs(least));
    // Where the bottom is flat, as it is for absolute errors, the floor is its middle.
    const middle = lowest[lowest.length >> 1];
    const half = (cells - 1) >> 1;
    const floor = isParabola ? vertex(half, half) : lowest.length > 1 ? middle : vertex(middle, 1);
    const [along, across] = [line / (lines - 1), floor / (cells - 1)];
    return projection.toPlane(
      spotIn(projection.domain, isTurned ? [across, along] : [along, across]),
    );
  });
}

/** The valley floor, with its pixels for a label. */
export function floorLayer(
  view: View,
  projection: Projection,
  grid: LossGrid,
): [shape: unknown, line: Pixel[]] {
  if (!view.shows('floor')) return ['', []];
  const floor = valleyFloor(view, projection, grid);
  return [cased('floor', projection.pathData(floor)), visibleSamples(projection, floor)];
}

/** A formula's lowest points may make up a whole curve, which is then a level stretch of the floor. */
export function levelMinimaLayer(view: View, projection: Projection, grid: LossGrid): unknown {
  const { snapshot, axes, shows } = view;
  const isHeld = axes.some((axis) => axis.isHeld);
  if (
    !snapshot.model.formula ||
    isHeld ||
    snapshot.names.length > 2 ||
    !shows('best') ||
    snapshot.best?.unique !== false
  )
    return '';
  const heightAt = heightOn(projection.plane, grid);
  const level = valleyFloor(view, projection, grid).map((at): Pixel =>
    heightAt(at) < levelWithin ? at : [NaN, NaN],
  );
  return cased('best', projection.pathData(level));
}

import { range } from 'd3-array';
import { stroke } from '../../plot/paths.js';
import { along, type Pixel } from '../../plot/plane.js';
import { heightOn, type Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { View } from '../view.js';
import { linesThrough, visibleSamples } from './shapes.js';

/** Straight pieces of a curved floor: a few pixels each. */
const pieces = 100;
/** A stretch of floor within this share of the plot's range of losses is as low as the minimum. */
const levelWithin = 1e-4;

/** For each w, the b with the least loss. */
function valleyFloor(view: View, projection: Projection, { losses, columns }: LossGrid): Pixel[] {
  const { problem } = view.snapshot;
  const { w, b } = projection.domain;
  const rows = losses.length / columns;
  return problem.quadratic
    ? linesThrough(view, projection, problem.summary.meanX, problem.summary.meanY)
    : range(pieces + 1).map((step) => {
        const column = Math.round((step / pieces) * (columns - 1));
        const at = (row: number) => losses[row * columns + column];
        // Where the bottom is flat, as it is for absolute errors, the floor is its middle.
        const least = Math.min(...range(rows).map(at).filter(Number.isFinite));
        const lowest = range(rows).filter((row) => at(row) <= least + 1e-12 * Math.abs(least));
        const row = lowest[lowest.length >> 1];
        // The vertex of the parabola through three cells.
        const shift = (at(row - 1) - at(row + 1)) / (at(row - 1) + at(row + 1) - 2 * at(row)) / 2;
        return projection.toPlane({
          w: along(w, column / (columns - 1)),
          b: along(b, (row + (lowest.length > 1 ? 0 : shift)) / (rows - 1)),
        });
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
  return [stroke('floor', projection.pathData(floor)), visibleSamples(projection, floor)];
}

/** A formula's lowest points may make up a whole curve, which is then a level stretch of the floor. */
export function levelMinimaLayer(view: View, projection: Projection, grid: LossGrid): unknown {
  const { snapshot, fixed, shows } = view;
  if (!snapshot.model.formula || fixed || !shows('best') || snapshot.best?.unique !== false)
    return '';
  const heightAt = heightOn(view, projection.plane, grid);
  const level = valleyFloor(view, projection, grid).map((at): Pixel =>
    heightAt(at) < levelWithin ? at : [NaN, NaN],
  );
  return stroke('best', projection.pathData(level));
}

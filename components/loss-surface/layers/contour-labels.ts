import type { Label } from '../../plot/labels.js';
import { distance, type Pixel } from '../../plot/plane.js';
import { heightOn, type Projection } from '../projections/projection.js';
import type { LossGrid } from '../sampling/loss-grid.js';
import type { View } from '../view.js';
import { lattice, slopeOf } from './shapes.js';

/** Pixels between the places tried, and from the plot's edge: a label's height, and half its width. */
const [searchGap, edgeGap] = [12, 20];
/** Pixels from which one Newton step lands on a contour. From further it would miss. */
const snapWithin = 4;
/** More labels would bury the map, and more places for each would only be worse ones. */
const [mostLabels, mostAnchors] = [16, 20];

/** Each of the page's own levels, with the places on its contour that have most room first. */
export function contourLabels(view: View, projection: Projection, grid: LossGrid): Label[] {
  const levels = view.settings.levels;
  if (!Array.isArray(levels) || !view.shows('contours') || view.snapshot.hidden.loss) return [];
  const heightAt = heightOn(projection.plane, grid);
  const places = lattice(projection, searchGap)
    .filter((at) => distance(at, projection.plane.clamp(at, edgeGap)) < 1)
    .map((at) => [...at, ...slopeOf(heightAt, at, [3, 3]), heightAt(at)])
    .sort((a, b) => Math.hypot(a[2], a[3]) - Math.hypot(b[2], b[3]));
  return levels.slice(0, mostLabels).map((level) => {
    const spots: Pixel[] = [];
    for (const [x, y, dx, dy, height] of places) {
      const way = ((level - grid.low) / (grid.top - grid.low) - height) / (dx * dx + dy * dy);
      if (way * way * (dx * dx + dy * dy) < snapWithin ** 2)
        spots.push([x + way * dx, y + way * dy]);
    }
    const anchors = spots
      .slice(0, mostAnchors)
      .filter(projection.isVisible)
      .map(projection.toScreen);
    return { text: view.numbers.short(level), className: 'level', anchors, inline: true };
  });
}

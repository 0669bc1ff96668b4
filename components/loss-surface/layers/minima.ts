import type { Best } from '../../engine/types.js';
import type { Labels } from '../../plot/labels.js';
import { stroke, xy } from '../../plot/paths.js';
import { distance, type Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import { nameOf, type Lowest } from '../sampling/lowest.js';
import type { View } from '../view.js';
import { edgeArrow, linesThrough, positionOf, visibleSamples } from './shapes.js';

/** A cross, which unlike a dot still shows under the point that reaches it. */
export function bestMark(labels: Labels, at: Pixel, text: string): unknown {
  const cross = `M${xy(at)}m-5 -5l10 10m0 -10l-10 10`;
  labels.addPoint(text, 'best-label', at);
  return [stroke('casing', cross), stroke('best', cross)];
}

/** Every minimum in view, with the lowest named, or pointed to if it is out of view. */
export function minimaLayer(
  view: View,
  projection: Projection,
  minima: Best[],
  lowest?: Lowest,
): unknown {
  const { snapshot, say, fixed, labels } = view;
  const { meanX, deviationX } = snapshot.problem.summary;
  // The search in view finds the lowest point again, a rounding error away.
  const isOther = (minimum: Best) =>
    distance(positionOf(view, projection, minimum), positionOf(view, projection, lowest!.point)) >
    1;
  return (lowest ? [lowest.point, ...minima.filter(isOther)] : minima).map((minimum) => {
    const position = positionOf(view, projection, minimum);
    if (!minimum.unique && !deviationX && !fixed && !snapshot.model.formula) {
      const ends = linesThrough(view, projection, meanX, minimum.w * meanX + minimum.b);
      labels.addLine(say('best-line'), 'best-label', visibleSamples(projection, ends));
      return stroke('best', projection.pathData(ends));
    }
    if (!projection.plane.contains(position)) return edgeArrow(projection, position, 'best-arrow');
    const text = minimum === lowest?.point ? nameOf(view, lowest) : '';
    return projection.isVisible(position)
      ? bestMark(labels, projection.toScreen(position), text)
      : '';
  });
}

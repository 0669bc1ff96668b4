import type { Best } from '../../engine/types.js';
import { boxAround } from '../../plot/collisions.js';
import type { Labels } from '../../plot/labels.js';
import { xy } from '../../plot/paths.js';
import { distance, type Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import type { Bottom } from '../sampling/loss-sampler.js';
import { nameOf, type Lowest } from '../sampling/lowest.js';
import { levelDirection } from '../section/scores.js';
import { isWithin, type Spot } from '../section/section.js';
import type { View } from '../view.js';
import { cased, edgeArrow, lineThrough, visibleSamples } from './shapes.js';

/** A cross, which unlike a dot still shows under the point that reaches it. */
export function bestMark(labels: Labels, at: Pixel, text: string): unknown {
  const cross = `M${xy(at)}m-5 -5l10 10m0 -10l-10 10`;
  labels.addPoint(text, 'best-label', at);
  return cased('best', cross);
}

/** A ring says that what it marks is above or below the picture, and not in it. */
export const ring = (name: string, at: Pixel, radius: number): unknown =>
  cased(
    name,
    `M${xy(at)}m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`,
  );

/** In pixels: the ring goes around the cross where the two meet. */
const ringRadius = 9;

/** The bottom of the picture: a cross, or a whole line where the data leave a direction open. */
function bottomMark(
  view: View,
  projection: Projection,
  spot: Spot,
  text: string,
  lineText?: string,
): unknown {
  const { snapshot, section, labels, axes } = view;
  const { best, model, settings } = snapshot;
  const mayBeLevel =
    best?.unique === false &&
    !model.formula &&
    !settings.penalty &&
    !axes.some(({ isHeld }) => isHeld);
  const level = mayBeLevel && levelDirection(snapshot, section);
  if (level) {
    const ends = lineThrough(projection, spot, level);
    labels.addLine(lineText ?? text, 'best-label', visibleSamples(projection, ends));
    return cased('best', projection.pathData(ends));
  }
  const position = projection.toPlane(spot);
  if (!projection.plane.contains(position)) return edgeArrow(projection, position, 'best-arrow');
  return projection.isVisible(position)
    ? bestMark(labels, projection.toScreen(position), text)
    : '';
}

/** The plane's own bottom, and the projection of a best fit that lies off it. */
function offPlane(view: View, projection: Projection, lowest: Lowest, bottom?: Bottom): unknown {
  const { say, axes, labels, snapshot } = view;
  const kind = axes.some(({ isHeld }) => isHeld)
    ? 'rail'
    : snapshot.model.formula
      ? 'view'
      : 'plane';
  // A formula may have lower valleys out of view, so only one that is in view can be named.
  const isNamed = bottom && (!snapshot.model.formula || isWithin(projection.domain, bottom.spot));
  const cross = isNamed ? bottomMark(view, projection, bottom.spot, say(`lowest-on-${kind}`)) : '';
  const position = projection.positionOf(lowest.point.parameters);
  // A formula's best may be in quite another valley than the run whose plane this is.
  if (!projection.isVisible(position) || (snapshot.model.formula && view.section.basis.shares))
    return cross;
  const at = projection.toScreen(position);
  labels.avoidBox(boxAround(at, ringRadius));
  labels.addPoint(nameOf(view, lowest), 'best-label', at);
  return [ring('best-off', at, ringRadius), cross];
}

/** Every minimum in view, with the lowest named, or pointed to if it is out of view. */
export function minimaLayer(
  view: View,
  projection: Projection,
  minima: Best[],
  lowest?: Lowest,
  bottom?: Bottom,
): unknown {
  if (lowest?.isOff) return offPlane(view, projection, lowest, bottom);
  const positionOf = ({ parameters }: Best) => projection.positionOf(parameters);
  // The search in view finds the lowest point again, a rounding error away.
  const isOther = (minimum: Best) => distance(positionOf(minimum), positionOf(lowest!.point)) > 1;
  return (lowest ? [lowest.point, ...minima.filter(isOther)] : minima).map((minimum) => {
    const text = minimum === lowest?.point ? nameOf(view, lowest) : '';
    return bottomMark(
      view,
      projection,
      view.section.spotOf(minimum.parameters),
      text,
      view.say('best-line'),
    );
  });
}

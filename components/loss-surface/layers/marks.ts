import type { ParameterSet } from '../../engine/types.js';
import { tooltip } from '../../plot/labels.js';
import { dots } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import type { View } from '../view.js';
import { ring } from './minima.js';
import { cased } from './shapes.js';

/** Where a setting is on the screen, unless it is out of sight or off the cut. */
function pixelIfShown(projection: Projection, line: ParameterSet): Pixel | undefined {
  const position = projection.positionOf(line);
  const isOffCut = projection.cut && !projection.contains(line);
  if (projection.isVisible(position) && !isOffCut) return projection.toScreen(position);
}

/** A labelled dot for each of the page's marks, which is hollow if the mark lies off the plane. */
export const marksLayer = (view: View, projection: Projection): unknown =>
  view.snapshot.marks.map((mark) => {
    const at = pixelIfShown(projection, mark.line);
    if (at) view.labels.addPoint(mark.label, 'mark-label', at);
    return (
      at && (projection.contains(mark.line) ? cased('mark', dots([at])) : ring('mark-off', at, 3.5))
    );
  });

/** The setting under the pointer, with its numbers. */
export function previewLayer(view: View, projection: Projection, em: number): unknown {
  const { preview, problem } = view.snapshot;
  const at = preview && pixelIfShown(projection, preview);
  if (!at) return '';
  const numbers = view.write(preview, problem.loss(preview));
  return [cased('probe', dots([at])), tooltip(numbers, 'probe-label', at, projection.box, em)];
}

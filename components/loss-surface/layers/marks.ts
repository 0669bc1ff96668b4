import type { Line } from '../../engine/types.js';
import { tooltip } from '../../plot/labels.js';
import { dots, stroke } from '../../plot/paths.js';
import type { Pixel } from '../../plot/plane.js';
import type { Projection } from '../projections/projection.js';
import type { View } from '../view.js';
import { positionOf } from './shapes.js';

/** Where a setting is on the screen, unless it is out of sight or off the cut. */
function pixelIfShown(view: View, projection: Projection, line: Line): Pixel | undefined {
  const position = positionOf(view, projection, line);
  const isOffCut = projection.isOnCut?.(view.snapshot.problem.toScaled(line)) === false;
  if (projection.isVisible(position) && !isOffCut) return projection.toScreen(position);
}

/** A labelled dot for each of the page's marks. */
export const marksLayer = (view: View, projection: Projection): unknown =>
  view.snapshot.marks.map((mark) => {
    const at = pixelIfShown(view, projection, mark.line);
    if (at) view.labels.addPoint(mark.label, 'mark-label', at);
    return at && stroke('mark', dots([at]));
  });

/** The setting under the pointer, with its numbers. */
export function previewLayer(view: View, projection: Projection, em: number): unknown {
  const { preview, problem } = view.snapshot;
  const at = preview && pixelIfShown(view, projection, preview);
  if (!at) return '';
  const numbers = view.write({ ...preview, loss: problem.loss(preview.w, preview.b) });
  return [stroke('probe', dots([at])), tooltip(numbers, 'probe-label', at, projection.box, em)];
}

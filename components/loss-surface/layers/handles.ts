import { svg } from 'lit';
import { handle } from '../../plot/handle.js';
import { dots, stroke } from '../../plot/paths.js';
import { Plane } from '../../plot/plane.js';
import { draggablePoints, handlePixel, nudge } from '../interaction/draggable-points.js';
import type { Projection } from '../projections/projection.js';
import type { View } from '../view.js';
import { edgeArrow, positionOf } from './shapes.js';

/** With one parameter held, the line that the point slides along. */
export function heldParameterLayer(view: View, projection: Projection): unknown {
  const { fixed, snapshot } = view;
  if (!fixed) return '';
  const held = snapshot.problem.toScaled(snapshot.start);
  const free = fixed === 'w' ? 'b' : 'w';
  const ends = projection.domain[free].map((end) => projection.toPlane({ ...held, [free]: end }));
  return stroke('rail', projection.pathData(ends));
}

export function handlesLayer(view: View, projection: Projection): unknown {
  return draggablePoints(view).map((draggable) => {
    const position = positionOf(view, projection, draggable.line);
    const spot = handlePixel(view, projection, draggable);
    const [x, y] = spot;
    view.labels.avoidHandle(spot);
    const isInside = projection.plane.contains(position);
    const classes = `${draggable.tint} ${isInside && !projection.isVisible(position) ? 'behind' : ''}`;
    if (view.settings.locked)
      return svg`<g class=${classes}>${isInside ? stroke('head', dots([spot])) : edgeArrow(projection, position, 'head-arrow')}</g>`;
    return svg`<g class=${classes}>${handle(
      new Plane({ left: x, right: x, top: y, bottom: y }, [0, 1], [0, 1]),
      {
        ...draggable,
        at: isInside ? spot : projection.toScreen(position),
        value: draggable.line[projection.axes[0]],
        valueText: view.write(draggable.line),
        onKey: (event) => nudge(view, projection, draggable, event),
      },
    )}</g>`;
  });
}

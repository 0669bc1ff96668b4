import { svg } from 'lit';
import { handle } from '../../plot/handle.js';
import { dots, stroke } from '../../plot/paths.js';
import { Plane } from '../../plot/plane.js';
import { draggablePoints, handlePixel, nudge } from '../interaction/draggable-points.js';
import type { Projection } from '../projections/projection.js';
import { perAxis } from '../section/section.js';
import type { View } from '../view.js';
import { edgeArrow, lineThrough } from './shapes.js';

/** With one axis held, the line that the point slides along. */
export function railLayer({ axes, section, snapshot }: View, projection: Projection): unknown {
  if (axes[0].isHeld === axes[1].isHeld) return '';
  const way = perAxis((axis) => +!axes[axis].isHeld);
  return stroke(
    'rail',
    projection.pathData(lineThrough(projection, section.spotOf(snapshot.start), way)),
  );
}

export function handlesLayer(view: View, projection: Projection): unknown {
  return draggablePoints(view).map((draggable) => {
    const position = projection.positionOf(draggable.line, draggable.loss);
    const spot = handlePixel(projection, draggable);
    const [x, y] = spot;
    view.labels.avoidHandle(spot);
    const isInside = projection.plane.contains(position);
    const isLeft = view.snapshot.descents.some((run) => run.player === draggable.owner && run.step);
    const classes = `${draggable.tint} ${isInside && !projection.isVisible(position) ? 'behind' : ''} ${isLeft ? 'left' : ''}`;
    if (view.isLocked)
      return svg`<g class=${classes}>${isInside ? stroke('head', dots([spot])) : edgeArrow(projection, position, 'head-arrow')}</g>`;
    return svg`<g class=${classes}>${handle(
      new Plane({ left: x, right: x, top: y, bottom: y }, [0, 1], [0, 1]),
      {
        ...draggable,
        at: isInside ? spot : projection.toScreen(position),
        value: view.coordinates(draggable.line)[projection.cut?.axis ?? 0],
        valueText: view.write(draggable.line, draggable.loss),
        onKey: (event) => nudge(view, projection, draggable, event),
      },
    )}</g>`;
  });
}

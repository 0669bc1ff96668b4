import type { ParameterSet } from '../../engine/types.js';
import { arrowSteps } from '../../plot/gestures.js';
import { roundStep, snap, span, type Pixel } from '../../plot/plane.js';
import { activate, moveLine, showPreview } from '../../scene/actions.js';
import { runClass, type Player } from '../../scene/descent.js';
import { reachableLine, type Projection } from '../projections/projection.js';
import { perAxis } from '../section/section.js';
import { runName, type View } from '../view.js';

/** A point that the reader can move: the problem's line, or one player's own start. */
export interface DraggablePoint {
  name: string;
  label: string;
  line: ParameterSet;
  loss?: number;
  tint: string;
  owner?: Player;
}

export function draggablePoints(view: View): DraggablePoint[] {
  const { snapshot, say } = view;
  const { descents, active } = snapshot;
  if (view.settings.noPoint) return [];
  const sharing = active?.ownStart ? descents.find(({ ownStart }) => !ownStart) : active;
  const shared = {
    name: 'point',
    label: say('current-point'),
    line: active?.ownStart ? snapshot.start : snapshot.shown.parameters,
    loss: active?.ownStart ? undefined : snapshot.shown.loss,
    tint: runClass(sharing?.index),
  };
  const starts = descents.flatMap(({ ownStart: line, index, player: owner, path }) => {
    const label = say('start-of', { run: runName(view, index) });
    // A run that the page wrote out has no start to move.
    return line && !path
      ? { name: `start-${index + 1}`, label, line, tint: runClass(index), owner }
      : [];
  });
  return active && !sharing ? starts : [shared, ...starts];
}

export function movePoint(
  { scene }: View,
  owner: Player | undefined,
  line: ParameterSet,
  committed: boolean,
): void {
  if (!owner) return moveLine(scene, line, committed);
  activate(scene, owner);
  showPreview(scene, undefined);
  owner.moveStart({ ...line });
}

/** Where a point's handle is on the screen; at the domain's edge if it is beyond. */
export const handlePixel = (projection: Projection, { line, loss }: DraggablePoint): Pixel =>
  projection.toScreen(
    projection.plane.clamp(
      projection.positionOf(line, loss).map((part) => part || 0) as [number, number],
    ),
  );

/** An arrow key moves a point by a round step, of between a 200th and a 20th of the view. */
export function nudge(
  view: View,
  projection: Projection,
  draggable: DraggablePoint,
  event: KeyboardEvent,
): void {
  const steps = arrowSteps(event);
  if (!steps) return;
  const { domain, cut } = projection;
  const from = view.section.spotOf(draggable.line);
  // With one way to move, any arrow moves it.
  const isLone = cut || view.axes.some(({ isHeld }) => isHeld);
  const to = perAxis((axis) => {
    const count = isLone ? steps[0] + steps[1] : steps[axis];
    const size = roundStep(span(domain[axis]) / 20);
    return count ? snap(from[axis] + count * size, size) : from[axis];
  });
  movePoint(view, draggable.owner, cut ? cut.lineAt(to[cut.axis]) : reachableLine(view, to), true);
}

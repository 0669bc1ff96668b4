import type { Line } from '../../engine/types.js';
import { arrowSteps } from '../../plot/gestures.js';
import { roundStep, snap, span, type Pixel } from '../../plot/plane.js';
import { activate, moveLine, showPreview } from '../../scene/actions.js';
import { runClass, type Player } from '../../scene/descent.js';
import { perParameter } from '../../scene/parameters.js';
import { positionOf } from '../layers/shapes.js';
import type { Projection } from '../projections/projection.js';
import { runName, type View } from '../view.js';

/** A point that the reader can move: the problem's line, or one player's own start. */
export interface DraggablePoint {
  name: string;
  label: string;
  line: Line;
  tint: string;
  owner?: Player;
}

export function draggablePoints(view: View): DraggablePoint[] {
  const { snapshot, say } = view;
  const { descents, active } = snapshot;
  const sharing = active?.ownStart ? descents.find(({ ownStart }) => !ownStart) : active;
  const shared = {
    name: 'point',
    label: say('current-point'),
    line: active?.ownStart ? snapshot.start : snapshot.shown,
    tint: runClass(sharing?.index),
  };
  const starts = descents.flatMap(({ ownStart: line, index, player: owner }) => {
    const label = say('start-of', { run: runName(view, index) });
    return line ? { name: `start-${index + 1}`, label, line, tint: runClass(index), owner } : [];
  });
  return active && !sharing ? starts : [shared, ...starts];
}

/** Takes a scaled point to the data's units. A held parameter stays where it is. */
export function unscaled({ snapshot: { problem, start }, fixed }: View, point: Line): Line {
  return problem.fromScaled(fixed ? { ...point, [fixed]: problem.toScaled(start)[fixed] } : point);
}

export function movePoint(
  { scene }: View,
  owner: Player | undefined,
  line: Line,
  committed: boolean,
): void {
  if (!owner) return moveLine(scene, line, committed);
  activate(scene, owner);
  showPreview(scene, undefined);
  owner.moveStart({ ...line });
}

/** Where a point's handle is on the screen; at the domain's edge if it is beyond. */
export const handlePixel = (view: View, projection: Projection, { line }: DraggablePoint): Pixel =>
  projection.toScreen(
    projection.plane.clamp(
      positionOf(view, projection, line).map((part) => part || 0) as [number, number],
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
  const { axes, domain } = projection;
  const from = view.snapshot.problem.toScaled(draggable.line);
  // With one parameter to move, any arrow moves it.
  const free = axes.filter((name) => name !== view.fixed);
  const to = perParameter((name) => {
    const count =
      free.length > 1 ? steps[axes.indexOf(name)] : name === free[0] ? steps[0] + steps[1] : 0;
    const size = roundStep(span(domain[name]) / 20);
    return count ? snap(from[name] + count * size, size) : from[name];
  });
  movePoint(view, draggable.owner, unscaled(view, projection.ontoCut?.(to) ?? to), true);
}
